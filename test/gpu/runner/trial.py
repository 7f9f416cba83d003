"""Tries one case on the GPU and decides its outcome."""

from __future__ import annotations

import os
import re
import subprocess
import tempfile
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from .build import Build
from .cases import FAULTY, FIXED, Case
from .machine import Machine
from .observe import PASSED, Observation, observe
from .results import ERROR, NOT_REPRODUCED, REPRODUCED, SKIPPED, Record

LOGICAL_DEVICES = "two logical devices on one card"


@dataclass(frozen=True)
class Trial:
    case: Case
    build: Build
    machine: Machine

    @property
    def _needs_shim(self) -> bool:
        return self.case.devices > self.machine.devices

    def run(self) -> Record:
        case, built = self.case, self.build.cases.get(self.case.name)
        record = Record(case.check, case.fingerprint(), ERROR)
        if not built or built.fingerprint != record.hash:
            return replace(record, reason="the sources have changed since the build")
        if built.skipped:
            return replace(record, outcome=SKIPPED, reason=built.skipped)
        if built.error:
            return replace(record, reason=f"does not build: {built.error}")
        # The shim covers the entry points that libgomp uses, and no others.
        if self._needs_shim and self.build.family != "gcc":
            return replace(record, outcome=SKIPPED, reason="needs two real GPUs")

        real = "two real devices" if case.devices > 1 else "one device"
        record = replace(record, devices=LOGICAL_DEVICES if self._needs_shim else real)
        with tempfile.TemporaryDirectory() as scratch:
            environment = self._environment(Path(scratch))
            missing = self._missing_library(environment)
            if missing:
                return replace(record, outcome=SKIPPED, reason=f"needs {missing} on the node")
            # The twin goes first: if it fails, so would the faulty program, for no fault.
            for _ in range(case.runs):
                seen = self._observe(FIXED, environment)
                if seen.kind != PASSED:
                    return replace(record, reason=f"the twin failed: {seen.kind}: {seen.text}")
            record = replace(record, twin_passes=case.runs)
            if built.refusal:
                return self._judge(record, [Observation("refusal", built.refusal)])
            return self._judge(
                record, [self._observe(FAULTY, environment) for _ in range(case.runs)])

    def _missing_library(self, environment: dict[str, str]) -> str:
        """One of the case's libraries that the loader cannot find, or nothing."""
        if not self.case.libraries:
            return ""
        listing = subprocess.run(
            ["ldd", str(self.build.case_folder(self.case.name) / FIXED)], env=environment,
            capture_output=True, text=True, timeout=self.case.time_limit).stdout
        names = "|".join(map(re.escape, self.case.libraries))
        missing = re.search(rf"(lib(?:{names})\.so\S*) => not found", listing)
        return missing.group(1) if missing else ""

    def _observe(self, variant: str, environment: dict[str, str]) -> Observation:
        program = self.build.case_folder(self.case.name) / variant
        return observe(program, environment, self.case.time_limit, self.case.trace)

    def _environment(self, scratch: Path) -> dict[str, str]:
        # A site's default device or thread limit would change what the programs do.
        environment = {name: value for name, value in os.environ.items()
                       if not name.startswith(("ACC_", "OMP_", "GOMP_", "NVTX_"))}
        search = [str(self.build.libraries), environment.get("LD_LIBRARY_PATH", "")]
        if self._needs_shim:
            (scratch / "libcuda-driver.so").symlink_to(self.machine.driver_library)
            search = [str(self.build.shim.parent), str(scratch), *search]
        if self.case.trace:
            environment["NVTX_INJECTION64_PATH"] = str(self.build.recorder)
        return {**environment, "ACC_DEVICE_TYPE": "nvidia", "LC_ALL": "C",
                "LD_LIBRARY_PATH": os.pathsep.join(filter(None, search))}

    def _judge(self, record: Record, runs: list[Observation]) -> Record:
        wanted = self.case.compilers[self.build.family]
        record = replace(record, runs=len(runs))
        failures = []
        for seen in runs:
            if seen.kind == PASSED:
                continue
            line = seen.matching_line(wanted.expect)
            if line is None:
                return replace(record, reason=f"not the stated failure: {seen.kind}: {seen.text}")
            failures.append((seen.kind, line))
        if not failures:
            return replace(record, outcome=NOT_REPRODUCED)
        (kind, text), _ = Counter(failures).most_common(1)[0]
        return replace(record, outcome=REPRODUCED, failures=len(failures), kind=kind, text=text)

    def is_as_stated(self, record: Record) -> bool:
        """A faulty program may pass only where its case says that the runtime tolerates it."""
        if record.outcome == NOT_REPRODUCED:
            return bool(self.case.compilers[self.build.family].tolerated)
        return record.outcome != ERROR
