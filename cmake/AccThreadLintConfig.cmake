# What find_package(AccThreadLint) gives a project. See docs/integrations.md.

if(CMAKE_VERSION VERSION_LESS 3.20)
  set(AccThreadLint_FOUND FALSE)
  set(AccThreadLint_NOT_FOUND_MESSAGE "AccThreadLint needs CMake 3.20 or later")
  return()
endif()
cmake_policy(VERSION 3.20...3.25)

include("${CMAKE_CURRENT_LIST_DIR}/AccThreadLintTargets.cmake")
if(TARGET AccThreadLint::accthreadlint-tidy)
  get_target_property(AccThreadLint_TIDY AccThreadLint::accthreadlint-tidy
                      LOCATION)
endif()

# accthreadlint_add_target(NAME [ALL] [TARGETS target...] [PATHS path...]
#                          [OPTIONS option...])
function(accthreadlint_add_target name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "ALL" "" "TARGETS;PATHS;OPTIONS")
  if(arg_UNPARSED_ARGUMENTS OR NOT (arg_TARGETS OR arg_PATHS))
    message(FATAL_ERROR "usage: accthreadlint_add_target(NAME [ALL] "
                        "TARGETS target... | PATHS path... [OPTIONS option...])")
  endif()

  set(inputs ${arg_PATHS})
  foreach(target IN LISTS arg_TARGETS)
    set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS ON)
    get_target_property(folder ${target} SOURCE_DIR)
    get_target_property(built ${target} BINARY_DIR)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.(c|cc|cp|cpp|cxx|c\\+\\+|C|CPP|cu)$")
    foreach(source IN LISTS sources)
      cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${folder}"
                 OUTPUT_VARIABLE path)
      if(NOT EXISTS "${path}")
        cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${built}"
                   OUTPUT_VARIABLE path)
      endif()
      list(APPEND inputs "${path}")
    endforeach()
  endforeach()

  # Only these generators write a compilation database.
  set(database)
  if((arg_TARGETS OR CMAKE_EXPORT_COMPILE_COMMANDS)
     AND CMAKE_GENERATOR MATCHES "Ninja|Makefiles")
    set(database -p "${CMAKE_BINARY_DIR}")
  endif()
  set(all)
  if(arg_ALL)
    set(all ALL)
  endif()
  add_custom_target(
    ${name} ${all}
    COMMAND AccThreadLint::accthreadlint ${database} ${inputs} ${arg_OPTIONS}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Running accthreadlint"
    USES_TERMINAL VERBATIM)
endfunction()
