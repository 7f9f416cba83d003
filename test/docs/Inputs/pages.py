#!/usr/bin/env python3
"""Lints the examples on the checks' pages.

    pages.py PAGES SCRATCH

The code under "Example" must get the page's check on each line that ends in `// <- SEVERITY`, and
nothing else. The code under "Use instead" must get nothing; if that section has none, the cure is
in its flags. A section gives those on a line of the form: Compiler flags: `-flag`
"""

import json
import re
import shlex
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

WIDTH = 100


class PageError(Exception):
    """A page lacks a part, or its example cannot be linted."""


@dataclass(frozen=True)
class Example:
    suffix: str
    code: str
    flags: list[str]

    def marks(self) -> list[tuple[int, str]]:
        return [(number, mark[1]) for number, line in enumerate(self.code.splitlines(), 1)
                if (mark := re.search(r"// <- (error|warning)$", line))]


def example(page: str, heading: str, otherwise: Example | None = None) -> Example:
    section = re.search(rf"^## {heading}\n(.*?)^## ", page, re.M | re.S)
    if not section:
        raise PageError(f"no section '{heading}'")
    given = re.search(r"^Compiler flags: `(.*)`$", section[1], re.M)
    flags = shlex.split(given[1]) if given else []
    blocks = re.findall(r"^```(c|cpp)\n(.*?)^```$", section[1], re.M | re.S)
    if not blocks and otherwise:
        return Example(otherwise.suffix, otherwise.code, flags)
    if len(blocks) != 1:
        raise PageError(f"'{heading}' needs one block of c or cpp")
    return Example(blocks[0][0], blocks[0][1], flags)


def lint(sample: Example, stem: Path) -> list[tuple[int, str, str]]:
    source = stem.with_suffix(f".{sample.suffix}")
    source.write_text(sample.code, encoding="utf-8")
    run = subprocess.run(["accthreadlint", "--format=json", str(source), "--", *sample.flags],
                         capture_output=True, text=True, check=False)
    if run.returncode not in (0, 1):
        raise PageError(f"{source}: exit status {run.returncode}: {run.stderr}")
    report = json.loads(run.stdout)
    if [entry["status"] for entry in report["files"]] != ["complete"]:
        raise PageError(f"{source} is not complete: {report['files']}")
    return [(item["line"], item["severity"], item["check"]) for item in report["findings"]]


def faults(path: Path, scratch: Path) -> list[str]:
    page, check = path.read_text(encoding="utf-8"), path.stem
    # The evidence is generated, and its first line cannot be wrapped.
    prose = page.partition("<!-- evidence -->")[0]
    wrong = [f"line {number} is wider than {WIDTH} columns"
             for number, line in enumerate(prose.splitlines(), 1) if len(line) > WIDTH]
    bad = example(page, "Example")
    good = example(page, "Use instead", bad)
    wanted = [(line, severity, check) for line, severity in bad.marks()]
    if not wanted:
        raise PageError("the example marks no line")
    for sample, name, expected in [(bad, "bad", wanted), (good, "good", [])]:
        found = lint(sample, scratch / f"{check}-{name}")
        if found != expected:
            wrong.append(f"the {name} example gets {found}, not {expected}")
    return wrong


def main(folder: Path, scratch: Path) -> int:
    scratch.mkdir(parents=True, exist_ok=True)
    listing = subprocess.check_output(["accthreadlint", "--list-checks"], text=True)
    checks = {line.split()[0] for line in listing.splitlines()}
    pages = {path.stem: path for path in folder.glob("*.md")}
    wrong = [f"{check}: has no page" for check in sorted(checks - pages.keys())]
    for name, path in sorted(pages.items()):
        try:
            found = faults(path, scratch) if name in checks else ["there is no such check"]
        except PageError as error:
            found = [str(error)]
        wrong += [f"{path}: {fault}" for fault in found]
    print("\n".join(wrong))
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), Path(sys.argv[2])))
