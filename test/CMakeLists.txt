find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_program(ACCTHREADLINT_LIT NAMES lit lit.py REQUIRED
             HINTS "${LLVM_TOOLS_BINARY_DIR}"
                   "${LLVM_TOOLS_BINARY_DIR}/../build/utils/lit")

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
add_test(NAME lit COMMAND "${ACCTHREADLINT_LIT}" -sv
                          "${CMAKE_CURRENT_BINARY_DIR}")
add_test(NAME gpu-runner
         COMMAND Python3::Interpreter -m unittest discover -s test/gpu
         WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")

add_subdirectory(unit)
add_subdirectory(fuzz)
