find_package(GTest REQUIRED)

add_executable(
  unit-tests FixTest.cpp FlagsTest.cpp JoinTest.cpp ModelTest.cpp PersistentMapTest.cpp
             PragmaTest.cpp ReadingTest.cpp SurveyTest.cpp TermDigestTest.cpp
             VerifierTest.cpp WholeFileTest.cpp)
target_link_libraries(unit-tests PRIVATE checks input view with_clang GTest::gtest_main)
add_test(NAME unit COMMAND unit-tests)
