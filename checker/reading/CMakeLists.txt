# Flags for any compiler's build. It uses nothing of Clang's.
add_layer(flags SOURCES Compilers.cpp Flags.cpp Installation.cpp SourceText.cpp
          USES model)
set_source_files_properties(
  Installation.cpp
  PROPERTIES COMPILE_DEFINITIONS
             "ACCTHREADLINT_LLVM_LIBRARY_DIR=\"${LLVM_LIBRARY_DIR}\"")

add_layer(
  reading
  SOURCES Cache.cpp Condition.cpp Database.cpp Faults.cpp Inputs.cpp
          Invocation.cpp Missed.cpp Outline.cpp Parse.cpp Plan.cpp Preamble.cpp
          PreambleGuard.cpp Reading.cpp Remedies.cpp Reveal.cpp Schedule.cpp
          Sharing.cpp Survey.cpp Trace.cpp Tree.cpp Workers.cpp
  USES flags frontend)

# The program looks for the fallback headers in ../share.
file(GLOB_RECURSE fallbacks CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
     "${PROJECT_SOURCE_DIR}/share/*.h")
foreach(header IN LISTS fallbacks)
  configure_file("${PROJECT_SOURCE_DIR}/${header}"
                 "${PROJECT_BINARY_DIR}/${header}" COPYONLY)
endforeach()
