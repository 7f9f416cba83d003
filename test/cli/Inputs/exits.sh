#!/bin/sh
# Usage: exits.sh STATUS COMMAND...   Passes if the command exits with STATUS.
expected=$1
shift
"$@"
actual=$?
[ "$actual" -eq "$expected" ] && exit 0
echo "expected exit status $expected, got $actual" >&2
exit 1
