#!/bin/sh
# Usage: stall.sh FILE COMMAND...
# Makes FILE an empty response file whose first reader waits while COMMAND runs.
file=$1
shift
mkfifo "$file"
# shellcheck disable=SC2016 # The inner shell expands them.
timeout 60 sh -c 'exec 3> "$0"; "$@"; rm "$0"; : > "$0"' "$file" "$@" > /dev/null 2>&1 &
