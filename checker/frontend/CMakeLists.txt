add_layer(frontend SOURCES Branches.cpp Calls.cpp ClauseNames.cpp
  DataClauses.cpp Declarations.cpp DroppedCode.cpp Expressions.cpp
  FlowBuilder.cpp Frontend.cpp Functions.cpp Lambdas.cpp Memory.cpp Objects.cpp
  OpenAcc.cpp OpenMp.cpp PragmaLog.cpp Sources.cpp StandardLibrary.cpp
  Statements.cpp UnitLowering.cpp  USES model)
