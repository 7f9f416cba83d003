"""Compares the files that the walk finds with git's, under random ignore rules."""

import json
import os
import random
import subprocess
from pathlib import Path

FOLDERS = ["a", "b", "a b"]
FILES = ["x.c", "y.c", "#z.c", "!w.c"]
GLOBS = ["*", "**", "?", "[a-b]", "[!x].c", "[[:alpha:]].c", "*.c", "x**",
         "\\#z.c", "\\!w.c", "a\\ b"]
dice = random.Random(1)


def rule() -> str:
    parts = dice.choices(FOLDERS + FILES + GLOBS, k=dice.choice([1, 1, 2, 2, 3]))
    # Some versions of git let the stars of `x**/` span folders.
    parts[:-1] = [part.replace("x**", "x*") for part in parts[:-1]]
    return (dice.choice(["", "", "!"]) + dice.choice(["", "", "/"]) + "/".join(parts)
            + dice.choice(["", "", "/", " ", "\r"]))


def fill(folder: Path, depth: int) -> None:
    folder.mkdir()
    (folder / ".gitignore").write_text("".join(rule() + "\n" for _ in range(dice.randrange(5))))
    (folder / dice.choice(FILES)).touch()
    for name in dice.sample(FOLDERS, 2) if depth else []:
        fill(folder / name, depth - 1)


def output(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


for number in range(20):
    fill(Path(f"tree{number}"), 2)
output("git", "init", "-q", "--template=")
listed = output("git", "-c", f"core.excludesFile={os.devnull}", "ls-files", "-oz",
                "--exclude-standard")
kept = {path for path in listed.split("\0") if path.endswith(".c")}
report = json.loads(output("accthreadlint", "--format=json", "."))
found = {file["file"] for file in report["files"]}
assert 0 < len(kept) < len(list(Path().rglob("*.c")))
assert found == kept, sorted(found ^ kept)
