"""Tests the grades and how they are written into the manual."""

from __future__ import annotations

from runner import CorpusError
from runner.evidence import grade_case, headline, outdated_pages
from runner.results import NOT_REPRODUCED, REPRODUCED, SKIPPED

from .fakes import CorpusTest, run_of

PAGE = "before\n<!-- evidence -->\nold\n<!-- /evidence -->\nafter\n"


class GradeTest(CorpusTest):
    def test_grades(self) -> None:
        for report, outcomes, grade in [
            ("", [NOT_REPRODUCED, REPRODUCED], "reproduced"),
            ("It hangs.", [SKIPPED, REPRODUCED], "reproduced"),
            ("It hangs.", [SKIPPED], "reported"),
            ("It hangs.", [SKIPPED, NOT_REPRODUCED], "not reproduced"),
            ("", [SKIPPED], "not reproduced"),
        ]:
            with self.subTest(report=report, outcomes=outcomes):
                case = self.case(report=report)
                runs = [run_of(case, outcome) for outcome in outcomes]
                self.assertEqual(grade_case(case, runs).grade, grade)

    def test_headline_names_the_form_that_did_not_fail(self) -> None:
        strong, weak = self.case("strong"), self.case("weak", form="one device")
        runs = [run_of(strong, REPRODUCED), run_of(weak, NOT_REPRODUCED)]
        self.assertEqual(headline([grade_case(case, runs) for case in (weak, strong)]),
                         "reproduced (not for one device)")


class PageTest(CorpusTest):
    def setUp(self) -> None:
        super().setUp()
        self.page = self.root / "docs" / "checks" / "acc-sample.md"
        self.page.parent.mkdir(parents=True)
        self.page.write_text(PAGE)
        (self.root / "docs" / "gpu-corpus.md").write_text(PAGE)
        (self.root / "README.md").write_text(PAGE)
        self.cases = [self.case()]
        self.runs = [run_of(self.cases[0], REPRODUCED, kind="abort", text=r"a|b\x01")]

    def test_only_the_block_changes_and_only_once(self) -> None:
        pages = outdated_pages(self.cases, self.runs, self.root)
        self.assertRegex(pages[self.page], r"(?s)^before\n<!-- evidence -->\nEvidence: reproduced"
                         r"\n\n- `sample`, reproduced: .*`a\|b\\x01`\.\n<!-- /evidence -->\nafter")
        self.assertIn(r"`a\|b\x01`", pages[self.root / "docs" / "gpu-corpus.md"])
        self.assertRegex(pages[self.root / "README.md"], r"acc-sample.md\) \|.*\| reproduced \|")
        for page, text in pages.items():
            page.write_text(text)
        self.assertEqual(outdated_pages(self.cases, self.runs, self.root), {})

    def test_page_needs_its_markers(self) -> None:
        self.page.write_text("no markers\n")
        with self.assertRaisesRegex(CorpusError, "needs one pair"):
            outdated_pages(self.cases, self.runs, self.root)

    def test_stale_result_is_no_evidence(self) -> None:
        with self.assertRaisesRegex(CorpusError, "stale"):
            outdated_pages([self.case(runs=9)], self.runs, self.root)
