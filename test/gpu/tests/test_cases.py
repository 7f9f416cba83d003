"""Tests the reading of case folders and the detection of stale results."""

from __future__ import annotations

from typing import Any

from runner import CorpusError
from runner.cases import load_case, load_cases
from runner.results import ERROR, REPRODUCED, load_runs, result_problems

from .fakes import CorpusTest, run_of


class LoadTest(CorpusTest):
    def test_bad_settings_are_refused(self) -> None:
        mistakes: list[dict[str, Any]] = [
            {"device": 2}, {"devices": 3}, {"runs": 0}, {"compilers": {}}, {"compilers": []},
            {"compilers": {"icc": {"expect": {"hang": ""}}}},
            {"compilers": {"gcc": {"expect": {"explosion": ""}}}},
            {"compilers": {"gcc": {"expect": {"abort": "("}}}},
            {"compilers": {"gcc": {"expect": {"hang": ""}, "versions": ["12.1"]}}},
        ]
        for settings in mistakes:
            with self.subTest(settings), self.assertRaisesRegex(CorpusError, "case.json"):
                self.case(**settings)

    def test_flagged_line(self) -> None:
        case = self.case()
        self.assertEqual(case.flagged_line(), 2)
        (case.folder / "faulty.c").write_text("int B; // BUG: acc-other\n")
        with self.assertRaisesRegex(CorpusError, "exactly one line"):
            load_case(case.folder)

    def test_names_are_unique_across_folders(self) -> None:
        folder = self.case().folder.parent
        with self.assertRaisesRegex(CorpusError, "same name"):
            load_cases([folder, folder])


class StaleTest(CorpusTest):
    def test_saved_results_are_current(self) -> None:
        case = self.case()
        run_of(case, REPRODUCED).save(self.root / "results")
        runs = load_runs(self.root / "results")
        self.assertEqual(runs, [run_of(case, REPRODUCED)])
        self.assertEqual(result_problems([case], runs), [])

    def test_any_source_makes_them_stale(self) -> None:
        for name in ("faulty.c", "fixed.c", "shared.h"):
            case = self.case()
            run = run_of(case, REPRODUCED)
            with (case.folder / name).open("a") as source:
                source.write("int C;\n")
            self.assertRegex("".join(result_problems([case], [run])), "stale")

    def test_expectation_makes_them_stale_but_prose_does_not(self) -> None:
        run = run_of(self.case(), REPRODUCED)
        reworded = self.case(summary="reworded", lint_options=["--verbose"])
        self.assertEqual(result_problems([reworded], [run]), [])
        changed = self.case(compilers={"gcc": {"expect": {"hang": ""}}})
        self.assertRegex("".join(result_problems([changed], [run])), "stale")

    def test_missing_orphaned_and_failed_results(self) -> None:
        case = self.case()
        self.assertRegex("".join(result_problems([case], [])), "has no result")
        self.assertRegex("".join(result_problems([], [run_of(case, REPRODUCED)])), "no such case")
        self.assertRegex("".join(result_problems([case], [run_of(case, ERROR)])), "an error")
