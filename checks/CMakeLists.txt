add_layer(checks SOURCES Registry.cpp USES model)
