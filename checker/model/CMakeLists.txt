add_layer(model SOURCES Build.cpp Expr.cpp Json.cpp Library.cpp Unit.cpp
          USES directives nlohmann_json::nlohmann_json)
