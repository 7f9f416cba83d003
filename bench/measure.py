"""Runs a command and reports what it cost."""

import os
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

BUILD = Path(__file__).resolve().parent.parent / "build"


@dataclass(frozen=True)
class Cost:
    """What a command and its child processes used, and what it printed."""

    cpu: float
    # Of the largest process.
    megabytes: float
    stdout: str
    stderr: str
    status: int

    def phase(self, name: str) -> float:
        """The CPU seconds that --timing gave for a phase."""
        prefix = ["accthreadlint:", "time:", name]
        lines = (line.split() for line in self.stderr.splitlines())
        return next(float(words[-3]) for words in lines if words[:3] == prefix)


def run(command: Sequence[str | Path], folder: Path) -> Cost:
    """Runs the command in the folder."""
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err:
        with subprocess.Popen(command, cwd=folder, stdout=out, stderr=err) as process:
            _, status, usage = os.wait4(process.pid, 0)
        out.seek(0)
        err.seek(0)
        return Cost(
            usage.ru_utime + usage.ru_stime,
            usage.ru_maxrss / 1024,
            out.read(),
            err.read(),
            os.waitstatus_to_exitcode(status),
        )


def lint(tool: Path, arguments: Sequence[str | Path], folder: Path) -> Cost:
    """Runs accthreadlint, and stops the benchmark if it could not do the job."""
    cost = run([tool.resolve(), "--timing", "--format=json", *arguments], folder)
    if cost.status not in (0, 1):
        raise SystemExit(cost.stderr)
    return cost
