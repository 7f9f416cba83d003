add_layer(
  link
  SOURCES Containment.cpp Effects.cpp Idioms.cpp Linker.cpp NextRead.cpp
          Procedure.cpp Programs.cpp Relevance.cpp
  USES api)
