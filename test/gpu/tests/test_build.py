"""Tests the choice of compilers, the reasons to skip a case, and bundles."""

from __future__ import annotations

import os
import subprocess
import sys
from unittest import mock

from runner import CorpusError
from runner.build import unmet_need
from runner.bundle import prebuilt, write_bundle
from runner.cases import load_cases
from runner.results import REPRODUCED, SKIPPED
from runner.toolchain import Compiler, Toolkit, find_compilers
from runner.trial import Trial

from .fakes import CorpusTest, write_script

GCC = Compiler("gcc", "12.2.0", "g++", "gcc")


class ToolchainTest(CorpusTest):
    def test_nvhpc_is_known_by_its_banner(self) -> None:
        cxx = write_script(self.root / "nvc++", "echo; echo 'nvc++ 24.11-0 64-bit target'")
        [compiler] = find_compilers([cxx], "sm_80")
        self.assertEqual((compiler.title, compiler.cc), ("NVHPC 24.11", str(self.root / "nvc")))

    def test_gcc_without_offloading_is_refused(self) -> None:
        cxx = write_script(self.root / "g++", "echo accel/nvptx-none/mkoffload")
        with self.assertRaisesRegex(CorpusError, "nvptx offloading"):
            find_compilers([cxx], "sm_80")

    def test_version_range(self) -> None:
        case = self.case(
            compilers={"nvhpc": {"versions": ["21.11", "25.3"], "expect": {"hang": ""}}})
        need = "needs NVHPC 21.11 to 25.3"
        self.assertEqual(unmet_need(case, GCC, None), need)
        for version, reason in {"21.9": need, "21.11": "", "25.3": "", "25.11": need}.items():
            self.assertEqual(unmet_need(case, Compiler("nvhpc", version, "", ""), None), reason)

    def test_versions_before_nvhpc_are_called_pgi(self) -> None:
        case = self.case(
            compilers={"nvhpc": {"versions": ["17.4", "17.4"], "expect": {"hang": ""}}})
        self.assertEqual(unmet_need(case, GCC, None), "needs PGI 17.4")
        titles = [Compiler("nvhpc", version, "", "").title for version in ("20.4", "20.5")]
        self.assertEqual(titles, ["PGI 20.4", "NVHPC 20.5"])

    def test_library_of_the_toolkit(self) -> None:
        case, toolkit = self.case(cuda=True, libraries=["cublas"]), Toolkit(self.root)
        self.assertEqual(unmet_need(case, GCC, toolkit), "needs libcublas in the CUDA toolkit")
        write_script(self.root / "lib64/libcublas.so", "")
        self.assertEqual(unmet_need(case, GCC, toolkit), "")

    def test_toolkit_and_cupti(self) -> None:
        case = self.case(cuda=True, trace={"step": 1})
        self.assertEqual(unmet_need(case, GCC, None), "needs a CUDA toolkit")
        self.assertEqual(unmet_need(case, GCC, Toolkit(self.root)), "needs CUPTI")
        write_script(self.root / "extras/CUPTI/include/cupti.h", "")
        self.assertEqual(unmet_need(case, GCC, Toolkit(self.root)), "")


class BundleTest(CorpusTest):
    def test_bundle_stands_alone(self) -> None:
        trial, moved = self.trial(self.case()), self.root / "moved"
        write_bundle([trial.case], [trial.build], self.root / "bundle")
        (self.root / "bundle").rename(moved)
        [case], [build] = load_cases([moved / "cases"]), prebuilt(moved)
        self.assertEqual(Trial(case, build, trial.machine).run().outcome, REPRODUCED)
        script = "import corpus, lit.main; print(lit.main.__file__)"
        found = subprocess.check_output([sys.executable, "-ESc", script], cwd=moved, text=True)
        self.assertIn("moved/lit/main.py", found)

    def test_library_that_the_node_lacks(self) -> None:
        trial = self.trial(self.case(libraries=["cublas"]))
        path = f"{self.root / 'bin'}{os.pathsep}{os.environ['PATH']}"
        for place, outcome in {"not found": SKIPPED, "/lib/libcublas.so.13": REPRODUCED}.items():
            write_script(self.root / "bin/ldd", f"echo 'libcublas.so.13 => {place}'")
            with mock.patch.dict(os.environ, PATH=path):
                self.assertEqual(trial.run().outcome, outcome)

    def test_only_an_earlier_bundle_is_replaced(self) -> None:
        trial, target = self.trial(self.case()), self.root / "bundle"
        with self.assertRaisesRegex(CorpusError, "not an earlier bundle"):
            write_bundle([trial.case], [trial.build], self.root)
        write_bundle([trial.case], [trial.build], target)
        (target / "results").mkdir()
        write_bundle([], [trial.build], target)
        self.assertFalse((target / "cases" / "sample").exists())
        self.assertTrue((target / "results").exists())
