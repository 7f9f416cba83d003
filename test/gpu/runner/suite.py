"""Runs trials as a lit suite, which schedules them and reports their progress."""

from __future__ import annotations

import importlib
import importlib.util
import os
import pickle
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Iterator, Sequence

from . import ROOT, CorpusError
from .results import NOT_REPRODUCED, SKIPPED, Record
from .trial import Trial

_CONFIG = """\
from runner.suite import TrialFormat
config.name = "gpu-corpus"
config.test_format = TrialFormat()
"""


def find_lit() -> Path:
    """The folder of lit's Python package: a bundle's own, an installed one, or LLVM's."""
    installed = importlib.util.find_spec("lit")
    candidates = [ROOT / "lit"]
    if installed and installed.origin:
        candidates.append(Path(installed.origin).parent)
    for pattern in ("llvm-*/utils/lit/lit", "llvm-*/build/utils/lit/lit"):
        candidates += sorted(Path("/usr/lib").glob(pattern), reverse=True)
    for folder in candidates:
        if (folder / "main.py").exists():
            return folder
    raise CorpusError("lit is missing: install llvm-22-tools, or run 'pip install lit'")


class TrialFormat:
    """lit's test format for a folder of pickled trials; it leaves a record beside each."""

    def getTestsInDirectory(self, suite: Any, path: tuple[str, ...], _lit_config: Any,
                            config: Any) -> Iterator[Any]:
        tests = importlib.import_module("lit.Test")
        for trial in sorted(Path(suite.getSourcePath(path)).glob("*.trial")):
            yield tests.Test(suite, (*path, trial.name), config)

    def execute(self, test: Any, _lit_config: Any) -> Any:
        tests = importlib.import_module("lit.Test")
        path = Path(test.getSourcePath())
        trial: Trial = pickle.loads(path.read_bytes())
        record = trial.run()
        path.with_suffix(".record").write_bytes(pickle.dumps(record))
        codes = {SKIPPED: tests.UNSUPPORTED, NOT_REPRODUCED: tests.XFAIL}
        code = codes.get(record.outcome, tests.PASS) if trial.is_as_stated(record) else tests.FAIL
        return tests.Result(code, record.describe())


def run_trials(trials: Sequence[Trial], jobs: int, quiet: bool = False) -> dict[str, Record]:
    search = os.pathsep.join([str(ROOT), str(find_lit().parent)])
    with tempfile.TemporaryDirectory() as scratch:
        suite = Path(scratch)
        (suite / "lit.cfg").write_text(_CONFIG)
        for trial in trials:
            (suite / f"{trial.case.name}.trial").write_bytes(pickle.dumps(trial))
        subprocess.run(
            [sys.executable, "-c", "from lit.main import main; main()", "--verbose",
             f"--workers={jobs}", scratch],
            cwd=scratch, env={**os.environ, "PYTHONPATH": search}, capture_output=quiet)
        records = {}
        for trial in trials:
            path = suite / f"{trial.case.name}.record"
            if not path.exists():
                raise CorpusError(f"lit did not finish {trial.case.name}")
            records[trial.case.name] = pickle.loads(path.read_bytes())
        return records
