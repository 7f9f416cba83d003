#!/usr/bin/env python3
"""Compares accthreadlint's CPU time on a project with that of `clang -fsyntax-only`.

Compiler flags go after `--`. The project is copied first, since one file is changed.
"""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from measure import BUILD, Cost, lint, run

SUFFIXES = (".c", ".cc", ".cpp", ".cxx")


def compare(options: argparse.Namespace, flags: list[str], scratch: Path) -> None:
    """Prints one row for each kind of run."""
    project = scratch / "project"
    shutil.copytree(options.project, project, symlinks=True)
    files = sorted(path for path in project.glob(options.files) if path.suffix in SUFFIXES)
    if not files:
        raise SystemExit(f"no source in {options.project} matches {options.files}")

    # Clang gets the same stand-ins and macros, or it would stop at openacc.h.
    fallbacks = options.tool.resolve().parent.parent / "share/accthreadlint/include"
    clang = [options.clang, "-fsyntax-only", "-D_OPENACC=201711", "-D_OPENMP=201811", *flags]
    clang += ["-idirafter", str(fallbacks)]
    baseline = [run([*clang, file], project) for file in files]
    total = sum(cost.cpu for cost in baseline)
    print(f"{len(files)} files; {options.clang} -fsyntax-only takes {total:.2f} s of CPU\n")
    print(f"{'run':<20}{'CPU s':>8}{'ratio':>8}{'checks s':>10}{'peak MB':>9}")

    def row(title: str, *arguments: str) -> Cost:
        command = [f"--sdk={options.sdk}", *arguments, *map(str, files), "--", *flags]
        cost = lint(options.tool, command, project)
        print(
            f"{title:<20}{cost.cpu:8.2f}{cost.cpu / total:8.3f}"
            f"{cost.phase('checks'):10.2f}{cost.megabytes:9.0f}"
        )
        return cost

    cache = f"--cache-dir={scratch / 'cache'}"
    runs = [row("no cache, -j1", "--no-cache", "-j1"), row("cold", cache), row("warm", cache)]
    with max(files, key=lambda path: path.stat().st_size).open("a") as largest:
        largest.write("\nvoid added_by_the_benchmark(void) {}\n")
    runs.append(row("largest file changed", cache))
    if len({cost.stdout for cost in runs}) != 1:
        raise SystemExit("the runs gave different results")


def main() -> None:
    """Reads the command line."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path)
    parser.add_argument("--files", default="**/*", help="a pattern inside the project")
    parser.add_argument("--tool", type=Path, default=BUILD / "bin/accthreadlint")
    parser.add_argument("--clang", default="clang-22")
    parser.add_argument("--sdk", default="none", help="passed to accthreadlint")
    end = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    with tempfile.TemporaryDirectory() as scratch:
        compare(parser.parse_args(sys.argv[1:end]), sys.argv[end + 1:], Path(scratch))


if __name__ == "__main__":
    main()
