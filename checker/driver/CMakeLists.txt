add_executable(accthreadlint Main.cpp Options.cpp)
target_link_libraries(accthreadlint PRIVATE config reading with_clang)
