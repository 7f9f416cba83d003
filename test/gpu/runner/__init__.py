"""Builds, runs and grades the GPU corpus; corpus.py is its command line."""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CASES = ROOT / "cases"
SUPPORT = ROOT / "support"
RESULTS = ROOT / "results"


class CorpusError(Exception):
    """The job could not be done, for a reason that the user can act on."""
