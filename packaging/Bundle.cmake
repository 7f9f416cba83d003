# Run by CPack. Adds to the tarball what the .deb gets from its dependencies:
# clang-tidy, Clang's headers, and every library but the C library's own.

if(NOT CPACK_GENERATOR STREQUAL "TGZ")
  return()
endif()

set(prefix "${CPACK_TEMPORARY_DIRECTORY}")
set(bundle "${prefix}/lib/accthreadlint")
file(GLOB programs "${prefix}/bin/*")

set(tidy)
if(EXISTS "${prefix}/bin/accthreadlint-tidy")
  set(tidy "${CPACK_LLVM_TOOLS_DIR}/clang-tidy")
  file(COPY "${tidy}" DESTINATION "${bundle}/bin" FOLLOW_SYMLINK_CHAIN)
endif()
file(REAL_PATH "${CPACK_LLVM_LIBRARY_DIR}/clang/${CPACK_LLVM_MAJOR}/include"
     headers)
file(COPY "${headers}/"
     DESTINATION "${bundle}/lib/clang/${CPACK_LLVM_MAJOR}/include")

# ldd, since CMake's own search refuses a library that two folders hold.
execute_process(COMMAND ldd ${programs} ${tidy} OUTPUT_VARIABLE listing
                COMMAND_ERROR_IS_FATAL ANY)
if(listing MATCHES "([^\t]+) => not found")
  message(FATAL_ERROR "Cannot find ${CMAKE_MATCH_1} for the tarball")
endif()
string(REGEX MATCHALL "=> [^\n]+ \\(0x" libraries "${listing}")
list(TRANSFORM libraries REPLACE "^=> (.*) \\(0x$" "\\1")
list(REMOVE_DUPLICATES libraries)
list(FILTER libraries EXCLUDE REGEX
     "/(ld-linux[^/]*|lib(c|m|dl|rt|pthread|resolv|util))\\.so[^/]*$")

find_program(dpkg_query dpkg-query)
foreach(library IN LISTS libraries)
  cmake_path(GET library FILENAME name)
  file(REAL_PATH "${library}" real)
  configure_file("${real}" "${bundle}/lib/${name}" COPYONLY)
  if(dpkg_query)
    # Debian keeps each package's licence in a known place.
    cmake_path(GET real FILENAME file)
    execute_process(COMMAND "${dpkg_query}" --search "*/${file}"
                    OUTPUT_VARIABLE owners ERROR_QUIET)
    string(REGEX MATCH "^[^:,]+" owner "${owners}")
    if(EXISTS "/usr/share/doc/${owner}/copyright")
      configure_file("/usr/share/doc/${owner}/copyright"
                     "${bundle}/licenses/${owner}" COPYONLY)
    endif()
  endif()
endforeach()
