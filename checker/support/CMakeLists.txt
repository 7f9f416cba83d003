add_layer(support SOURCES Name.cpp Text.cpp)
