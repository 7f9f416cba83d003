"""Tests how the runs of a case become its outcome."""

from __future__ import annotations

import time

from runner.results import ERROR, NOT_REPRODUCED, REPRODUCED, SKIPPED
from runner.suite import run_trials
from runner.trial import LOGICAL_DEVICES

from .fakes import ABORT, PASS, CorpusTest

ON_HOST = "echo 'verdict: ran on the host'; exit 1"


def expecting(kind: str, pattern: str = "", tolerated: str = "") -> dict[str, object]:
    return {"gcc": {"expect": {kind: pattern}, "tolerated": tolerated}}


def tracing(*lines: str) -> str:
    return "; ".join([PASS, *(f"echo 'nvtx: {line}'" for line in lines)])


class FailureTest(CorpusTest):
    def test_abort_is_recorded_in_its_own_words(self) -> None:
        record = self.trial(self.case(), f"echo starting; {ABORT}").run()
        self.assertEqual((record.outcome, record.text), (REPRODUCED, "runtime: not present"))
        self.assertEqual((record.failures, record.runs, record.twin_passes), (2, 2, 2))

    def test_signal(self) -> None:
        case = self.case(compilers=expecting("signal", "SIGSEGV"))
        self.assertEqual(self.trial(case, "kill -SEGV $$").run().outcome, REPRODUCED)
        self.assertEqual(self.trial(case, "kill -TERM $$").run().outcome, ERROR)

    def test_wrong_result(self) -> None:
        case = self.case(compilers=expecting("wrong result"))
        record = self.trial(case, "echo 'verdict: wrong result: 0 for 1'; exit 1").run()
        self.assertEqual((record.outcome, record.text), (REPRODUCED, "0 for 1"))

    def test_refusal_needs_the_stated_diagnostic(self) -> None:
        case = self.case(compilers=expecting("refusal", "not captured"))
        record = self.trial(case, refusal="In lambda:\nerror: not captured").run()
        self.assertEqual((record.outcome, record.text), (REPRODUCED, "error: not captured"))
        self.assertEqual(self.trial(case, refusal="error: no such file").run().outcome, ERROR)

    def test_another_failure_is_an_error(self) -> None:
        record = self.trial(self.case(), "echo 'out of memory'; exit 1").run()
        self.assertEqual(record.outcome, ERROR)
        self.assertIn("out of memory", record.reason)

    def test_race_counts_its_failures(self) -> None:
        every_other = f"if rm mark; then {PASS}; else touch mark; {ABORT}; fi"
        record = self.trial(self.case(runs=5), every_other).run()
        self.assertEqual((record.outcome, record.failures, record.runs), (REPRODUCED, 3, 5))

    def test_no_failure_is_as_stated_only_if_tolerated(self) -> None:
        for why in ("", "The runtime forgives it."):
            trial = self.trial(self.case(compilers=expecting("abort", tolerated=why)), PASS)
            record = trial.run()
            self.assertEqual(record.outcome, NOT_REPRODUCED)
            self.assertEqual(trial.is_as_stated(record), bool(why))

    def test_twin_must_pass_every_run(self) -> None:
        only_once = f"if [ -e mark ]; then {ABORT}; else touch mark; {PASS}; fi"
        record = self.trial(self.case(), fixed=only_once).run()
        self.assertEqual(record.outcome, ERROR)
        self.assertIn("the twin failed", record.reason)


class TimeLimitTest(CorpusTest):
    def test_hang_is_cut_short(self) -> None:
        case = self.case(compilers=expecting("hang"), time_limit=1, runs=1)
        started = time.monotonic()
        record = self.trial(case, "sleep 60; exit 0").run()
        self.assertLess(time.monotonic() - started, 30)
        self.assertEqual((record.outcome, record.text), (REPRODUCED, "still running after 1 s"))

    def test_unexpected_hang_is_an_error(self) -> None:
        record = self.trial(self.case(time_limit=1, runs=1), "sleep 60").run()
        self.assertEqual(record.outcome, ERROR)
        self.assertIn("hang", record.reason)


class HostFallBackTest(CorpusTest):
    def test_in_the_twin(self) -> None:
        record = self.trial(self.case(), fixed=ON_HOST).run()
        self.assertEqual(record.outcome, ERROR)
        self.assertIn("fell back to the host", record.reason)

    def test_is_never_the_expected_failure(self) -> None:
        case = self.case(compilers=expecting("abort"))
        self.assertEqual(self.trial(case, ON_HOST).run().outcome, ERROR)

    def test_silent_success_is_no_pass(self) -> None:
        self.assertIn("without a verdict", self.trial(self.case(), fixed="true").run().reason)


class TraceTest(CorpusTest):
    RIGHT = tracing("start 1 step", "category 1 7", "end 1", "recorded")

    def text_for(self, faulty: str) -> str:
        case = self.case(compilers=expecting("wrong trace"), trace={"step (category 7)": 1})
        record = self.trial(case, faulty, self.RIGHT).run()
        return f"{record.outcome}: {record.describe()}"

    def test_right_trace(self) -> None:
        self.assertRegex(self.text_for(self.RIGHT), "^not reproduced")

    def test_garbled_name(self) -> None:
        text = self.text_for(tracing("start 1 s??p", "end 1", "recorded"))
        self.assertRegex(text, r'^reproduced.*recorded 1 of "s\?\?p"')

    def test_open_range(self) -> None:
        text = self.text_for(tracing("start 1 step", "category 1 7", "recorded"))
        self.assertRegex(text, "^reproduced.*never closed")

    def test_absent_recorder_is_no_wrong_trace(self) -> None:
        self.assertRegex(self.text_for(PASS), "^error.*recorder did not run")


class NeedsTest(CorpusTest):
    def test_unmet_need_is_skipped_with_the_reason(self) -> None:
        record = self.trial(self.case(), skipped="needs CUPTI").run()
        self.assertEqual((record.outcome, record.reason, record.runs), (SKIPPED, "needs CUPTI", 0))

    def test_shim_stands_in_only_for_a_missing_gpu(self) -> None:
        case = self.case(devices=2)
        if_shimmed = f'case "$LD_LIBRARY_PATH" in */shim:*) {ABORT};; esac; {PASS}'
        one, two = (self.trial(case, if_shimmed, gpus=gpus).run() for gpus in (1, 2))
        self.assertEqual((one.outcome, one.devices), (REPRODUCED, LOGICAL_DEVICES))
        self.assertEqual((two.outcome, two.devices), (NOT_REPRODUCED, "two real devices"))

    def test_nvhpc_cannot_use_the_shim(self) -> None:
        case = self.case(devices=2, compilers={"nvhpc": {"expect": {"hang": ""}}})
        record = self.trial(case, family="nvhpc").run()
        self.assertEqual((record.outcome, record.reason), (SKIPPED, "needs two real GPUs"))

    def test_sources_edited_after_the_build(self) -> None:
        trial = self.trial(self.case())
        (trial.case.folder / "fixed.c").write_text("int C;\n")
        self.assertIn("changed since the build", trial.run().reason)


class LitTest(CorpusTest):
    def test_every_record_comes_back(self) -> None:
        trials = [self.trial(self.case("fails")), self.trial(self.case("passes"), PASS),
                  self.trial(self.case("skips"), skipped="needs CUPTI"),
                  self.trial(self.case("breaks"), error="syntax error")]
        records = run_trials(trials, jobs=1, quiet=True)
        self.assertEqual(
            {name: record.outcome for name, record in records.items()},
            {"fails": REPRODUCED, "passes": NOT_REPRODUCED, "skips": SKIPPED, "breaks": ERROR})
