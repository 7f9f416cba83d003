#!/bin/bash
# Usage: copy-source.sh FOLDER   Copies what a build without tests needs.
set -euo pipefail
mkdir -p "$1"
cd "$(dirname "$0")/../../.."
cp -r .pre-commit-hooks.yaml CMakeLists.txt LICENSE checker checks clang-tidy-plugin cmake docs \
  packaging share "$1"
