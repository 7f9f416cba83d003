"""Runs a command on a pseudo-terminal and prints what it wrote, with ESC for each escape."""

import os
import pty
import sys

written = bytearray()
child, terminal = pty.fork()
if child == 0:
    os.execvp(sys.argv[1], sys.argv[1:])
try:
    while chunk := os.read(terminal, 4096):
        written += chunk
except OSError:  # Linux reports the end of a terminal's output as an error.
    pass
os.waitpid(child, 0)
sys.stdout.buffer.write(written.replace(b"\x1b", b"ESC").replace(b"\r", b""))
