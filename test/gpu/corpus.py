#!/usr/bin/env python3
"""Shows, on a GPU, the failure behind each of accthreadlint's warnings."""

from __future__ import annotations

import argparse
import datetime
import fnmatch
import sys
from pathlib import Path

from runner import CASES, RESULTS, ROOT, CorpusError
from runner.build import Build, build_corpus
from runner.bundle import prebuilt, write_bundle
from runner.cases import Case, load_cases
from runner.evidence import outdated_pages
from runner.machine import probe
from runner.results import SKIPPED, Run, load_runs, result_problems
from runner.suite import run_trials
from runner.toolchain import find_compilers, find_toolkit
from runner.trial import Trial
from runner.verify import coverage_problems, lint_problems, write_mended

PROJECT = ROOT.parent.parent


def chosen_cases(options: argparse.Namespace) -> list[Case]:
    cases = load_cases([CASES, *options.extra_cases])
    chosen: set[str] = set()
    for pattern in options.only or ["*"]:
        names = {case.name for case in cases
                 if fnmatch.filter([case.name, case.check], pattern)}
        if not names:
            raise CorpusError(f"no case or check matches '{pattern}'")
        chosen |= names
    return [case for case in cases if case.name in chosen]


def build_all(cases: list[Case], options: argparse.Namespace) -> list[Build]:
    toolkit = find_toolkit(options.cuda)
    return [build_corpus(cases, compiler, toolkit, options.build_dir)
            for compiler in find_compilers(options.compiler, options.gpu_arch)]


def all_built(cases: list[Case], builds: list[Build]) -> bool:
    return not any(one.cases[case.name].error for one in builds for case in cases)


def build(options: argparse.Namespace) -> bool:
    cases = chosen_cases(options)
    return all_built(cases, build_all(cases, options))


def bundle(options: argparse.Namespace) -> bool:
    cases = chosen_cases(options)
    builds = build_all(cases, options)
    if not all_built(cases, builds):
        return False
    write_bundle(cases, builds, options.folder)
    print(f"On the GPU node: python3 {options.folder / 'corpus.py'} run")
    return True


def run(options: argparse.Namespace) -> bool:
    cases, machine = chosen_cases(options), probe()
    # Some other set of cases must not replace the results of the corpus unasked.
    results = options.results or (None if options.only or options.extra_cases else RESULTS)
    today = datetime.datetime.now(datetime.timezone.utc).date().isoformat()
    as_stated, ran_any = True, False
    for one in prebuilt() or build_all(cases, options):
        trials = [Trial(case, one, machine) for case in cases]
        records = run_trials(trials, options.jobs)
        outcome = Run(today, machine.gpu, machine.devices, machine.driver, one.compiler,
                      one.family, records)
        print(f"\n{outcome.table()}", flush=True)
        if results:
            print(f"Wrote {outcome.save(results)}", flush=True)
        as_stated &= all(trial.is_as_stated(records[trial.case.name]) for trial in trials)
        ran_any |= any(record.outcome != SKIPPED for record in records.values())
    if not ran_any:
        raise CorpusError("every case was skipped")
    return as_stated


def verify(options: argparse.Namespace) -> bool:
    toolkit = find_toolkit(options.cuda)
    problems = []
    if not options.only:
        problems += coverage_problems(options.linter, chosen_cases(options))
        problems += result_problems(load_cases([CASES]), load_runs(RESULTS))
    cases = chosen_cases(options)
    for case in cases:
        problems += lint_problems(options.linter, case, toolkit)
    print("\n".join([*problems, f"cases linted: {len(cases)}, problems: {len(problems)}"]))
    return not problems


def mend(options: argparse.Namespace) -> bool:
    toolkit = find_toolkit(options.cuda)
    made = [name for case in chosen_cases(options)
            if (name := write_mended(options.linter, case, toolkit, options.folder))]
    print("\n".join([*made, f"cases mended: {len(made)}"]))
    return bool(made)


def evidence(options: argparse.Namespace) -> bool:
    pages = outdated_pages(load_cases([CASES]), load_runs(RESULTS), PROJECT)
    for page, text in pages.items():
        if options.check:
            print(f"{page.relative_to(PROJECT)}: out of date; run 'test/gpu/corpus.py evidence'")
        else:
            page.write_text(text, encoding="utf-8")
            print(f"Wrote {page.relative_to(PROJECT)}")
    return not (options.check and pages)


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def make_parser() -> argparse.ArgumentParser:
    choosing = argparse.ArgumentParser(add_help=False)
    choosing.add_argument("--only", action="append", default=[], metavar="GLOB",
                          help="take only the cases with this name or check; may be repeated")
    choosing.add_argument("--extra-cases", action="append", default=[], type=Path, metavar="DIR",
                          help="also take the cases in this folder; may be repeated")
    choosing.add_argument("--cuda", type=Path, metavar="DIR",
                          help="the CUDA toolkit (default: $CUDA_HOME, nvcc's, /usr/local/cuda)")
    building = argparse.ArgumentParser(add_help=False, parents=[choosing])
    building.add_argument("--compiler", action="append", default=[], metavar="CXX",
                          help="an nvc++, pgc++ or g++; may be repeated (default: those found)")
    building.add_argument("--gpu-arch", default="sm_80", metavar="ARCH",
                          help="the oldest GPU that GCC builds for (default: %(default)s)")
    building.add_argument("--build-dir", type=Path, default=PROJECT / "build" / "gpu-corpus",
                          metavar="DIR", help="where to build (default: build/gpu-corpus)")

    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)

    command = commands.add_parser("run", parents=[building],
                                  help="build, run on this machine's GPU and record the results")
    command.add_argument("--jobs", type=positive, default=1, metavar="N",
                         help="cases to run at once (default: %(default)s)")
    command.add_argument("--results", type=Path, metavar="DIR",
                         help="where to write results (default: results/ beside this script, "
                              "and nowhere with --only or --extra-cases)")
    command.set_defaults(action=run)

    command = commands.add_parser("bundle", parents=[building],
                                  help="build a folder that runs with only a driver and python3")
    command.add_argument("folder", type=Path, metavar="DIR")
    command.set_defaults(action=bundle)

    command = commands.add_parser("build", parents=[building], help="compile only; needs no GPU")
    command.set_defaults(action=build)

    command = commands.add_parser("verify", parents=[choosing],
                                  help="lint the cases and look for stale results; needs no GPU")
    command.add_argument("--linter", required=True, metavar="PATH", help="accthreadlint")
    command.set_defaults(action=verify)

    command = commands.add_parser("mend", parents=[choosing],
                                  help="write cases whose twin is what the linter's --fix makes")
    command.add_argument("--linter", required=True, metavar="PATH", help="accthreadlint")
    command.add_argument("folder", type=Path, metavar="DIR")
    command.set_defaults(action=mend)

    command = commands.add_parser("evidence", help="write the grades into the manual")
    command.add_argument("--check", action="store_true",
                         help="write nothing, and fail if a page is out of date")
    command.set_defaults(action=evidence)
    return parser


def main() -> int:
    options = make_parser().parse_args()
    try:
        return 0 if options.action(options) else 1
    except (CorpusError, OSError) as error:
        print(f"corpus.py: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
