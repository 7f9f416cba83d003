add_layer(support SOURCES Name.cpp Paths.cpp Text.cpp WholeFile.cpp)
