# All that the build needs, without root. See docs/install.md.
name: accthreadlint
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clangdev=22
  - llvmdev=22
  - clang-tools=22
  - cxx-compiler
  - cmake
  - ninja
  - nlohmann_json
  # LLVM's CMake package asks for these.
  - libxml2-devel
  - zlib
  - zstd
