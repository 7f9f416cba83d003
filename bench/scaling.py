#!/usr/bin/env python3
"""Shows how accthreadlint's time and memory grow from 1x to 10x on generated programs."""

import argparse
import json
import tempfile
from pathlib import Path

from measure import BUILD, lint
from shapes import SHAPES


def measure(tool: Path, shape: str, size: int, folder: Path) -> None:
    """Generates the program in the folder and prints its row."""
    for name, text in SHAPES[shape][0](size).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    cost = lint(tool, ["--no-cache", "."], folder)
    report = json.loads(cost.stdout)
    found = any(each["check"] == "acc-unbound-thread" for each in report["findings"])
    complete = all(each["status"] == "complete" for each in report["files"])
    print(
        f"{shape:<15}{size:>7}{cost.phase('reading'):11.2f}{cost.phase('checks'):10.2f}"
        f"{cost.megabytes:9.0f}  {'found' if found else 'MISSED'}{'' if complete else ', partial'}",
        flush=True,
    )


def main() -> None:
    """Reads the command line."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shape", action="append", choices=SHAPES, help="default: all")
    parser.add_argument("--tool", type=Path, default=BUILD / "bin/accthreadlint")
    parser.add_argument("--keep", type=Path, help="write the programs here, and leave them")
    options = parser.parse_args()
    print(f"{'shape':<15}{'size':>7}{'reading s':>11}{'checks s':>10}{'peak MB':>9}  fault")
    with tempfile.TemporaryDirectory() as scratch:
        for shape in options.shape or SHAPES:
            for size in (SHAPES[shape][1], 10 * SHAPES[shape][1]):
                measure(options.tool, shape, size, Path(options.keep or scratch, f"{shape}-{size}"))


if __name__ == "__main__":
    main()
