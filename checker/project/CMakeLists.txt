add_layer(project
          SOURCES Abridging.cpp CachedChecks.cpp Definitions.cpp Extent.cpp Inputs.cpp
                  Project.cpp Request.cpp Scope.cpp Walk.cpp
                  analyst/Analyst.cpp analyst/Answering.cpp
                  analyst/LineShift.cpp analyst/Query.cpp
                  analyst/SharedAnswers.cpp analyst/Stamps.cpp
          USES checks config input report view)
