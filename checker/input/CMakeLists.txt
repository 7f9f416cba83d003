# Flags for any compiler's build. It uses nothing of Clang's.
add_layer(flags SOURCES SourceText.cpp flags/Compilers.cpp flags/Flags.cpp
                        flags/Installation.cpp
          USES ir)
set_source_files_properties(
  flags/Installation.cpp
  PROPERTIES COMPILE_DEFINITIONS
             "ACCTHREADLINT_LLVM_LIBRARY_DIR=\"${LLVM_LIBRARY_DIR}\"")

add_layer(
  input
  SOURCES DefinedNames.cpp
          Plan.cpp Reading.cpp
          cache/Cache.cpp cache/Inputs.cpp
          flags/Database.cpp
          headers/DirectiveScan.cpp headers/HeaderTemplate.cpp
          headers/IncludeGraph.cpp headers/Tree.cpp
          macros/BuildHints.cpp macros/Condition.cpp macros/MacroInference.cpp
          macros/Missed.cpp macros/PreprocessorSimulation.cpp
          macros/SystemMacros.cpp
          placeholders/Erasure.cpp placeholders/Inference.cpp
          placeholders/Phrases.cpp placeholders/Placeholders.cpp
          placeholders/Scopes.cpp placeholders/TokenLog.cpp
          placeholders/Unknowns.cpp
          preamble/Preamble.cpp preamble/PreambleGroups.cpp preamble/PreambleGuard.cpp
          preamble/Prelude.cpp preamble/PreludeGuard.cpp preamble/ProjectUses.cpp
          workers/Faults.cpp workers/Invocation.cpp workers/Parse.cpp
          workers/Remedies.cpp workers/Schedule.cpp workers/Workers.cpp
  USES flags frontend)

# The program looks for the fallback headers in ../share.
file(GLOB_RECURSE fallbacks CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
     "${PROJECT_SOURCE_DIR}/share/*.h" "${PROJECT_SOURCE_DIR}/share/*.hpp")
foreach(header IN LISTS fallbacks)
  configure_file("${PROJECT_SOURCE_DIR}/${header}"
                 "${PROJECT_BINARY_DIR}/${header}" COPYONLY)
endforeach()
