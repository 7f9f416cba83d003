"""Makes cases and builds whose programs are shell scripts."""

from __future__ import annotations

import json
import tempfile
import unittest
from pathlib import Path
from typing import Any

from runner.build import Build, Built
from runner.cases import Case, load_case
from runner.machine import Machine
from runner.results import Record, Run
from runner.trial import Trial

PASS = "echo 'verdict: passed on the GPU'"
ABORT = "echo 'runtime: not present'; exit 1"


def write_script(path: Path, body: str) -> str:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return str(path)


def run_of(case: Case, outcome: str, **fields: Any) -> Run:
    record = Record(case.check, case.fingerprint(), outcome, **fields)
    return Run("2026-01-01", "Fake GPU", 1, "1.0", "GCC 12.2.0", "gcc", {case.name: record})


class CorpusTest(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.root = Path(scratch.name)

    def case(self, name: str = "sample", **settings: Any) -> Case:
        folder = self.root / "cases" / name
        folder.mkdir(parents=True, exist_ok=True)
        settings = {"check": "acc-sample", "summary": "a fault", "runs": 2,
                    "compilers": {"gcc": {"expect": {"abort": "not present"}}}, **settings}
        (folder / "case.json").write_text(json.dumps(settings))
        (folder / "faulty.c").write_text(f"int A;\nint B; // BUG: {settings['check']}\n")
        (folder / "fixed.c").write_text("int A;\n")
        return load_case(folder)

    def trial(self, case: Case, faulty: str = ABORT, fixed: str = PASS, family: str = "gcc",
              gpus: int = 1, **built: str) -> Trial:
        build = Build(self.root / "build", family, "Fake 1.0",
                      {case.name: Built(case.fingerprint(), **built)})
        write_script(build.case_folder(case.name) / "faulty", faulty)
        write_script(build.case_folder(case.name) / "fixed", fixed)
        return Trial(case, build, Machine("Fake GPU", gpus, "1.0", self.root / "driver"))
