add_layer(
  runtime
  SOURCES Machine.cpp NvtxAttributes.cpp NvtxStack.cpp Observations.cpp Witness.cpp
          async/Batches.cpp async/Messages.cpp async/Queues.cpp async/Streams.cpp
          data/Absence.cpp
          data/Bounds.cpp
          data/Claims.cpp
          data/DataActions.cpp data/Freshness.cpp data/History.cpp data/Intent.cpp
          data/KernelData.cpp
          data/Kernels.cpp
          data/PresentTable.cpp data/Reads.cpp
          data/Shutdown.cpp
          data/Sight.cpp
          data/StaleMappings.cpp
          kernels/Collisions.cpp kernels/Conflicts.cpp kernels/Iterations.cpp
          kernels/Nests.cpp kernels/PrivateCopies.cpp kernels/Sharing.cpp
          kernels/Variation.cpp
          memory/Contents.cpp memory/Lifetimes.cpp memory/Pointers.cpp
          memory/Releases.cpp
          threads/Binding.cpp threads/Devices.cpp threads/Events.cpp threads/Order.cpp
          threads/Ownership.cpp threads/Races.cpp threads/SharedData.cpp threads/Threads.cpp
          threads/Unbound.cpp
  USES domain link)
target_precompile_headers(runtime PRIVATE Machine.h <llvm/ADT/STLExtras.h>)
