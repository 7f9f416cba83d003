add_layer(
  engine
  SOURCES Blocks.cpp Calls.cpp Data.cpp Dispatchers.cpp Dispatching.cpp
          Dump.cpp Engine.cpp Expressions.cpp Loops.cpp Memo.cpp
          Inductions.cpp NumberSources.cpp Operations.cpp Pools.cpp ProgramRun.cpp Sharing.cpp
          Stretches.cpp Summary.cpp Teams.cpp Threads.cpp
          Twins.cpp
          UnseenCalls.cpp
          legs/Agenda.cpp legs/Archive.cpp legs/Codec.cpp legs/Digests.cpp legs/Leg.cpp
          Surveying.cpp survey/ClauseEffects.cpp survey/LoopLog.cpp survey/Namer.cpp
          survey/Snapshot.cpp survey/Spelling.cpp survey/Stations.cpp survey/Surveyor.cpp
          survey/TransferList.cpp
  USES runtime)
target_precompile_headers(engine REUSE_FROM runtime)
