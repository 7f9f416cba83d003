"""Runs a program once, under a time limit, and says how it ended."""

from __future__ import annotations

import os
import re
import resource
import signal
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Mapping

from . import trace

PASSED = "passed"
# A run of this kind shows nothing about the fault, so no case can expect it.
INVALID = "invalid run"
_LINES_KEPT = 20


@dataclass(frozen=True)
class Observation:
    """`kind` is PASSED, INVALID or one of a case's failure kinds."""

    kind: str
    text: str = ""

    def matching_line(self, expect: Mapping[str, str]) -> str | None:
        """The line of the failure that shows it to be an expected one."""
        if self.kind not in expect:
            return None
        lines = self.text.splitlines()
        return next((line for line in lines if re.search(expect[self.kind], line)), None)


def classify(status: int, output: str, expected_trace: Mapping[str, int]) -> Observation:
    """Reads an exit status and the words of support/corpus.h."""
    lines = [line.strip() for line in output.splitlines() if line.strip()]
    if "verdict: ran on the host" in lines:
        return Observation(INVALID, "fell back to the host")
    if status < 0 and status != -signal.SIGABRT:
        return Observation("signal", signal.Signals(-status).name)
    wrong = re.search(r"^verdict: wrong result: (.*)$", output, re.M)
    if wrong:
        return Observation("wrong result", wrong.group(1))
    if status:
        said = [line for line in lines if not re.match(r"nvtx: (?!cannot)", line)]
        return Observation("abort", "\n".join(said[-_LINES_KEPT:]) or f"exit status {status}")
    if "verdict: passed on the GPU" not in lines:
        return Observation(INVALID, "ended without a verdict")
    if not expected_trace:
        return Observation(PASSED)
    if not trace.was_recorded(output):
        return Observation(INVALID, "the NVTX recorder did not run")
    difference = trace.difference(output, expected_trace)
    return Observation("wrong trace", difference) if difference else Observation(PASSED)


def observe(program: Path, environment: Mapping[str, str], time_limit: float,
            expected_trace: Mapping[str, int]) -> Observation:
    # Crashing is the job of these programs, and each core file would hold a CUDA context.
    resource.setrlimit(resource.RLIMIT_CORE, (0, resource.getrlimit(resource.RLIMIT_CORE)[1]))
    try:
        process = subprocess.Popen(
            [f"./{program.name}"], cwd=program.parent, env=environment, start_new_session=True,
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
            text=True, errors="backslashreplace")
    except OSError as error:
        return Observation(INVALID, f"cannot start: {error.strerror}")
    with process:
        try:
            output, _ = process.communicate(timeout=time_limit)
        except subprocess.TimeoutExpired:
            return Observation("hang", f"still running after {time_limit:g} s")
        finally:
            # The program has its own session, so an interrupt at the terminal misses it too.
            if process.returncode is None:
                os.killpg(process.pid, signal.SIGKILL)
    return classify(process.wait(), output, expected_trace)
