# Writes each of PAGES to OUTPUT as a pair of C++ strings: name and text.

set(rows "")
foreach(page IN LISTS PAGES)
  cmake_path(GET page STEM name)
  file(READ "${page}" text)
  string(APPEND rows "{\"${name}\", R\"markdown(${text})markdown\"},\n")
endforeach()
file(WRITE "${OUTPUT}" "${rows}")
