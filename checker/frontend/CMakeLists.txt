add_layer(frontend SOURCES Frontend.cpp Sources.cpp USES model)
