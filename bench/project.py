#!/usr/bin/env python3
"""Compares accthreadlint's CPU time on a project with that of `clang -fsyntax-only`.

Compiler flags go after `--`. The project is copied first, since one file is changed.
"""

import argparse
import shutil
import sys
import tempfile
from operator import attrgetter
from pathlib import Path

from measure import BUILD, Cost, lint, run

SUFFIXES = (".c", ".cc", ".cpp", ".cxx")
TITLES = ("no cache, -j1", "cold", "warm", "largest file changed")


def compare(options: argparse.Namespace, flags: list[str], scratch: Path) -> None:
    """Prints one row for each kind of run."""
    project = scratch / "project"
    shutil.copytree(options.project, project, symlinks=True)
    files = sorted({path for pattern in options.files for path in project.glob(pattern)
                    if path.suffix in SUFFIXES})
    if not files:
        raise SystemExit(f"no source in {options.project} matches {' '.join(options.files)}")

    # Clang gets the same stand-ins and macros, or it would stop at openacc.h.
    fallbacks = options.tool.resolve().parent.parent / "share/accthreadlint/include"
    clang = [options.clang, "-fsyntax-only", "-D_OPENACC=201711", "-D_OPENMP=201811", *flags]
    clang += ["-idirafter", str(fallbacks)]

    def check(*arguments: str) -> Cost:
        command = [f"--sdk={options.sdk}", *arguments, *map(str, files), "--", *flags]
        return lint(options.tool, command, project)

    baselines = []
    rounds = []
    for turn in range(options.repeat):
        baselines.append(sum(run([*clang, file], project).cpu for file in files))
        cache = f"--cache-dir={scratch / f'cache{turn}'}"
        rounds.append([check("--no-cache", "-j1"), check(cache), check(cache)])
        with max(files, key=lambda path: path.stat().st_size).open("a") as largest:
            largest.write(f"\nvoid added_by_the_benchmark_{turn}(void) {{}}\n")
        rounds[-1].append(check(cache))
    if len({cost.stdout for costs in rounds for cost in costs}) != 1:
        raise SystemExit("the runs gave different results")

    total = min(baselines)
    print(f"{len(files)} files; {options.clang} -fsyntax-only takes {total:.2f} s of CPU\n")
    print(f"{'run':<20}{'CPU s':>8}{'ratio':>8}{'checks s':>10}{'peak MB':>9}")
    for title, costs in zip(TITLES, zip(*rounds)):
        cost = min(costs, key=attrgetter("cpu"))
        print(
            f"{title:<20}{cost.cpu:8.2f}{cost.cpu / total:8.3f}"
            f"{cost.phase('checks'):10.2f}{cost.megabytes:9.0f}"
        )


def main() -> None:
    """Reads the command line."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path)
    parser.add_argument("--files", nargs="+", default=["**/*"],
                        help="patterns inside the project")
    parser.add_argument("--repeat", type=int, default=1,
                        help="take the quickest of this many of each run, and of Clang's")
    parser.add_argument("--tool", type=Path, default=BUILD / "bin/accthreadlint")
    parser.add_argument("--clang", default="clang-22")
    parser.add_argument("--sdk", default="none", help="passed to accthreadlint")
    end = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    with tempfile.TemporaryDirectory() as scratch:
        compare(parser.parse_args(sys.argv[1:end]), sys.argv[end + 1:], Path(scratch))


if __name__ == "__main__":
    main()
