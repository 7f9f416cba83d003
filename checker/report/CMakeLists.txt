add_layer(report SOURCES Coverage.cpp Globs.cpp JsonFormat.cpp Notes.cpp Paths.cpp
                         SourceFiles.cpp TextFormat.cpp USES model)
