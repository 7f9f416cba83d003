# Finds LLVM, Clang and nlohmann/json, and says how our libraries are built.

set(ACCTHREADLINT_LLVM 22 CACHE STRING "The major version of LLVM to build on")

find_package(LLVM "${ACCTHREADLINT_LLVM}.1" REQUIRED CONFIG
             HINTS "/usr/lib/llvm-${ACCTHREADLINT_LLVM}")
find_library(ACCTHREADLINT_CLANG_LIBRARY NAMES clang-cpp REQUIRED
             PATHS "${LLVM_LIBRARY_DIR}" NO_DEFAULT_PATH)
find_package(nlohmann_json 3.9 REQUIRED)

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER env "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}"
                                  CCACHE_SLOPPINESS=pch_defines,time_macros
                                  "${CCACHE_PROGRAM}")
endif()

add_library(common INTERFACE)
target_include_directories(common INTERFACE "${PROJECT_SOURCE_DIR}")
target_include_directories(common SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_compile_options(
  common INTERFACE -Wall -Wextra -Wno-missing-field-initializers -fno-exceptions
                   $<$<BOOL:${ACCTHREADLINT_WERROR}>:-Werror>
                   $<$<NOT:$<BOOL:${LLVM_ENABLE_RTTI}>>:-fno-rtti>)
# Those in LLVM's inline code change no layout. Our own are always on.
if(ACCTHREADLINT_LLVM_ASSERTIONS)
  target_compile_options(common INTERFACE -UNDEBUG)
endif()
# So that ccache can keep what is compiled with a precompiled header.
target_compile_options(
  common INTERFACE "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
# clang-tidy and clangd bring their own LLVM, so only programs link to it.
add_library(with_clang INTERFACE)
target_link_libraries(with_clang INTERFACE "${ACCTHREADLINT_CLANG_LIBRARY}" LLVM)

# add_layer(NAME SOURCES file... [USES layer...])
function(add_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES")
  add_library(${name} STATIC ${arg_SOURCES})
  target_link_libraries(${name} PUBLIC common ${arg_USES})
endfunction()
