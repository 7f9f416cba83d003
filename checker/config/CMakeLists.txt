add_layer(config SOURCES Selection.cpp USES checks report)
