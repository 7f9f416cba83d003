#!/bin/bash
# Usage: try.sh PREFIX   Uses each part of an installation, in the current folder.
set -euxo pipefail
prefix=$1
tests=$(dirname "$0")/../..
PATH=$prefix/bin:$PATH

# Passes if the command prints the text, whatever its status.
prints() {
  grep -F -- "$1" <<<"$("${@:2}" 2>&1)"
}

cp "$tests"/cli/Inputs/samples/{error,sound}.c .
echo '#include <vector>' >standard.cpp
"$prefix/bin/accthreadlint" --strict sound.c standard.cpp
prints '[acc-present-device-pointer]' accthreadlint error.c
if [[ -e $prefix/bin/accthreadlint-tidy ]]; then
  accthreadlint-tidy -checks='-*,acc-*' error.c standard.cpp -- -acc >tidy.log
  grep -F '[acc-present-device-pointer]' tidy.log
fi
if [[ -e $prefix/bin/accthreadlint-clangd ]]; then
  prints acc-present-device-pointer python3 "$tests/lsp.py" error.c
fi
test -s "$prefix/share/man/man1/accthreadlint.1"
for check in $(accthreadlint --list-checks | grep -o '^ *acc-[a-z-]*'); do
  test -s "$prefix/share/doc/accthreadlint/docs/checks/$check.md"
done
test -s "$prefix/share/bash-completion/completions/accthreadlint"
