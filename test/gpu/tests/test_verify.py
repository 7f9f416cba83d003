"""Tests the comparison of a linter's findings with the cases."""

from __future__ import annotations

import json
from typing import Any, Sequence

from runner.verify import coverage_problems, lint_problems

from .fakes import CorpusTest, write_script


def finding(line: int, check: str = "acc-sample", file: str = "dir/faulty.c",
            notes: Sequence[Any] = ()) -> dict[str, Any]:
    return {"check": check, "message": "bad", "file": file, "line": line, "notes": notes}


class VerifyTest(CorpusTest):
    def problems(self, faulty: Sequence[Any], fixed: Sequence[Any] = (),
                 status: str = "complete") -> str:
        files = [{"file": "any.c", "status": status, "reasons": ["missing header"]}]
        first, second = (json.dumps({"findings": one, "files": files}) for one in (faulty, fixed))
        linter = write_script(
            self.root / "linter",
            f"case \"$*\" in *faulty.c*) echo '{first}'; exit 1;; esac; echo '{second}'")
        return "\n".join(lint_problems(linter, self.case(), None))

    def test_finding_or_note_on_the_flagged_line(self) -> None:
        self.assertEqual(self.problems([finding(2)]), "")
        self.assertEqual(self.problems([finding(1, notes=[finding(2)])]), "")

    def test_missing_or_misplaced_finding(self) -> None:
        self.assertIn("no acc-sample on line 2", self.problems([]))
        for wrong in (finding(1), finding(2, file="team.c"), finding(2, "acc-other")):
            self.assertIn("no acc-sample on line 2", self.problems([wrong]))

    def test_second_fault(self) -> None:
        self.assertIn("unexpected acc-other in the faulty program",
                      self.problems([finding(2), finding(1, "acc-other")]))

    def test_finding_in_the_twin(self) -> None:
        self.assertIn("in the twin", self.problems([finding(2)], [finding(1)]))

    def test_partly_analysed_file(self) -> None:
        self.assertIn("missing header", self.problems([finding(2)], status="partial"))

    def test_failing_linter(self) -> None:
        linter = write_script(self.root / "linter", "echo broken >&2; exit 2")
        self.assertIn("exit status 2: broken", "".join(lint_problems(linter, self.case(), None)))

    def test_every_check_needs_a_case(self) -> None:
        linter = write_script(self.root / "linter", "echo 'acc-sample  on'; echo 'acc-new  on'")
        self.assertEqual(coverage_problems(linter, [self.case()]), ["acc-new: has no case"])
