# Built on request: ninja pragma-fuzzer. It compiles the parser again, with the
# instruments that the fuzzer steers by.
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  file(GLOB parser "${PROJECT_SOURCE_DIR}/checker/directives/*.cpp")
  add_executable(pragma-fuzzer EXCLUDE_FROM_ALL PragmaFuzzer.cpp ${parser})
  set(instruments -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
  target_compile_options(pragma-fuzzer PRIVATE -g -O1 ${instruments})
  target_link_options(pragma-fuzzer PRIVATE ${instruments})
  target_link_libraries(pragma-fuzzer PRIVATE support LLVM)
endif()
