"""Packs the built corpus, the runner and lit for a node that has only a driver and python3."""

from __future__ import annotations

import shutil
from dataclasses import replace
from pathlib import Path
from typing import Sequence

from . import ROOT, CorpusError
from .build import Build, load_build
from .cases import Case
from .suite import find_lit

_PREBUILT = "prebuilt"


def prebuilt(root: Path = ROOT) -> list[Build]:
    """The builds that came with a bundle; none if `root` is not a bundle."""
    return [load_build(path.parent) for path in sorted(root.glob(f"{_PREBUILT}/*/manifest.json"))]


def _copy(source: Path, target: Path) -> None:
    if source.exists():
        shutil.copytree(source, target, ignore=shutil.ignore_patterns("__pycache__"))


def write_bundle(cases: Sequence[Case], builds: Sequence[Build], target: Path) -> None:
    lit = find_lit()
    if target.exists() and any(target.iterdir()):
        if not prebuilt(target):
            raise CorpusError(f"{target}: not empty, and not an earlier bundle")
        # An earlier bundle's results may be the only copy, so they stay.
        for name in ("runner", "support", "lit", "cases", _PREBUILT):
            shutil.rmtree(target / name, ignore_errors=True)
    for folder in (ROOT / "runner", ROOT / "support", lit):
        _copy(folder, target / folder.name)
    shutil.copy(ROOT / "corpus.py", target)
    for case in cases:
        _copy(case.folder, target / "cases" / case.name)
    for build in builds:
        packed = replace(build, folder=target / _PREBUILT / build.folder.name,
                         cases={case.name: build.cases[case.name] for case in cases})
        _copy(build.libraries, packed.libraries)
        _copy(build.shim.parent, packed.shim.parent)
        for case in cases:
            _copy(build.case_folder(case.name), packed.case_folder(case.name))
        packed.save()
