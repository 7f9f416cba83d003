# Installation and packages. The programs find their parts at fixed places
# around their own file, so only the prefix can be chosen.

set(programs accthreadlint)
set(pages "${CMAKE_CURRENT_BINARY_DIR}/accthreadlint.1")
add_custom_command(
  OUTPUT "${pages}"
  COMMAND "${CMAKE_COMMAND}" "-DPROGRAM=$<TARGET_FILE:accthreadlint>"
          "-DVERSION=${PROJECT_VERSION}" "-DOUTPUT=${pages}"
          -P "${CMAKE_CURRENT_SOURCE_DIR}/ManPage.cmake"
  DEPENDS accthreadlint accthreadlint.1.in ManPage.cmake
  COMMENT "Writing the man page"
  VERBATIM)
add_custom_target(man-page ALL DEPENDS "${pages}")

foreach(program accthreadlint-tidy accthreadlint-clangd)
  if(TARGET ${program})
    list(APPEND programs ${program})
    list(APPEND pages "${CMAKE_CURRENT_BINARY_DIR}/${program}.1")
    file(CONFIGURE OUTPUT ${program}.1 CONTENT ".so man1/accthreadlint.1\n")
  endif()
endforeach()

# The first folder exists only in the tarball. An RPATH, unlike a RUNPATH, also
# finds what those libraries need.
foreach(program IN LISTS programs)
  set_property(TARGET ${program} PROPERTY INSTALL_RPATH
               "$ORIGIN/../lib/accthreadlint/lib" "${LLVM_LIBRARY_DIR}")
  set_property(TARGET ${program} APPEND
               PROPERTY LINK_OPTIONS LINKER:--disable-new-dtags)
endforeach()

install(TARGETS ${programs} EXPORT programs RUNTIME DESTINATION bin)
if(TARGET AccThreadLintTidy)
  install(TARGETS AccThreadLintTidy LIBRARY DESTINATION lib)
endif()
install(DIRECTORY ../share/accthreadlint DESTINATION share)
install(FILES ${pages} DESTINATION share/man/man1)
install(FILES accthreadlint.bash DESTINATION share/bash-completion/completions
        RENAME accthreadlint)
install(DIRECTORY ../docs DESTINATION share/doc/accthreadlint)
install(FILES ../README.md DESTINATION share/doc/accthreadlint OPTIONAL)
install(FILES ../LICENSE DESTINATION share/doc/accthreadlint RENAME copyright)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(AccThreadLintConfigVersion.cmake
                                 COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(EXPORT programs NAMESPACE AccThreadLint::
        DESTINATION lib/cmake/AccThreadLint FILE AccThreadLintTargets.cmake)
install(FILES ../cmake/AccThreadLintConfig.cmake
              "${CMAKE_CURRENT_BINARY_DIR}/AccThreadLintConfigVersion.cmake"
        DESTINATION lib/cmake/AccThreadLint)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The accthreadlint developers")
set(CPACK_PACKAGE_DESCRIPTION
    "A static checker for C and C++, with a clang-tidy plugin and a clangd.")
set(CPACK_PACKAGE_FILE_NAME
    "accthreadlint-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_SOURCE_DIR}/Bundle.cmake")
set(CPACK_LLVM_MAJOR "${LLVM_VERSION_MAJOR}")
set(CPACK_LLVM_LIBRARY_DIR "${LLVM_LIBRARY_DIR}")
set(CPACK_LLVM_TOOLS_DIR "${LLVM_TOOLS_BINARY_DIR}")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What dpkg-shlibdeps does not find: libLLVM, and Clang's and the standard
# library's headers.
string(JOIN ", " CPACK_DEBIAN_PACKAGE_DEPENDS "libllvm${LLVM_VERSION_MAJOR}"
       "libclang-common-${LLVM_VERSION_MAJOR}-dev" "g++ | libstdc++-dev")
if(TARGET accthreadlint-tidy)
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS
         ", clang-tidy-${LLVM_VERSION_MAJOR}")
endif()
include(CPack)
