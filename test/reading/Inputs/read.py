"""Runs accthreadlint and prints how it read each file, one fact to a line."""

import json
import subprocess
import sys


def main() -> None:
    """Passes its arguments on."""
    command = ["accthreadlint", "--format=json", "--timing", *sys.argv[1:]]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    said = [line.removeprefix("accthreadlint: ") for line in run.stderr.splitlines()]
    for line in said:
        if line.startswith(("using ", "assuming ", "error: ")):
            print(line)
    report = json.loads(run.stdout or '{"files": [], "findings": []}')
    for file in report["files"]:
        print(f"{file['file']}: {file['status']}, {file['directives']} analysed")
        for reason in file["reasons"]:
            print(f"  {reason}")
    for found in report["findings"]:
        print(f"{found['file']}:{found['line']}:{found['column']}: {found['check']}")
    print(f"exit {run.returncode}")
    for line in said:
        if "from the cache" in line:
            print(line)


if __name__ == "__main__":
    main()
