"""Compiles the corpus into a folder that also holds the libraries its programs load."""

from __future__ import annotations

import hashlib
import json
import os
import re
import shutil
import subprocess
import tempfile
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Sequence

from . import SUPPORT, CorpusError
from .cases import FAULTY, FIXED, Case
from .toolchain import Compiler, Toolkit, output_of

# The C library and the driver must be the compute node's own. cuBLAS is too large to carry.
_NODE_LIBRARIES = re.compile(
    r"(libc|libm|libdl|librt|libutil|libpthread|libcuda)\.so|libnvidia-|libcublas")
_TIME_LIMIT = 600


@dataclass(frozen=True)
class Built:
    """What became of one case. At most one of the last three fields is set."""

    fingerprint: str
    recipe: str = ""
    skipped: str = ""
    error: str = ""
    refusal: str = ""


@dataclass(frozen=True)
class Build:
    """One compiler's output folder."""

    folder: Path
    family: str
    compiler: str
    cases: dict[str, Built]

    @property
    def libraries(self) -> Path:
        return self.folder / "lib"

    @property
    def shim(self) -> Path:
        return self.folder / "shim" / "libcuda.so.1"

    @property
    def recorder(self) -> Path:
        return self.libraries / "libnvtx-recorder.so"

    def case_folder(self, name: str) -> Path:
        return self.folder / "cases" / name

    def save(self) -> None:
        manifest = {"family": self.family, "compiler": self.compiler,
                    "cases": {name: asdict(built) for name, built in self.cases.items()}}
        self.folder.mkdir(parents=True, exist_ok=True)
        (self.folder / "manifest.json").write_text(json.dumps(manifest, indent=2) + "\n")


def load_build(folder: Path) -> Build:
    manifest = json.loads((folder / "manifest.json").read_text())
    cases = {name: Built(**built) for name, built in manifest["cases"].items()}
    return Build(folder, manifest["family"], manifest["compiler"], cases)


def unmet_need(case: Case, compiler: Compiler, toolkit: Toolkit | None) -> str:
    wanted = case.compilers.get(compiler.family)
    if not wanted or not wanted.covers(compiler.version):
        return f"needs {case.compilers_needed()}"
    if (case.cuda or case.trace) and not toolkit:
        return "needs a CUDA toolkit"
    if case.trace and toolkit and not toolkit.has_cupti:
        return "needs CUPTI"
    for name in case.libraries:
        if compiler.family == "gcc" and not (toolkit and toolkit.has_library(name)):
            return f"needs lib{name} in the CUDA toolkit"
    return ""


def _run_all(commands: Sequence[Sequence[str]], cwd: Path) -> str:
    """Runs commands until one fails. Returns its complaint, or nothing."""
    for command in commands:
        try:
            done = subprocess.run(
                command, cwd=cwd, env={**os.environ, "LC_ALL": "C"}, timeout=_TIME_LIMIT,
                stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace")
        except (OSError, subprocess.TimeoutExpired) as error:
            return str(error)
        if done.returncode:
            return done.stdout.strip() or f"{command[0]}: exit status {done.returncode}"
    return ""


def _include_flags(toolkit: Toolkit | None) -> list[str]:
    folders = toolkit.includes if toolkit else []
    return [flag for folder in folders for flag in ("-isystem", str(folder))]


def _commands(case: Case, variant: str, compiler: Compiler, toolkit: Toolkit | None,
              output: Path) -> list[list[str]]:
    """To be run in the case's folder, so that diagnostics hold no path of this machine."""
    toolkit = toolkit if case.cuda else None
    extra = case.flags.get(variant, [])
    # nvc++ supplies the headers of the toolkit that it links.
    includes = _include_flags(toolkit) if compiler.family == "gcc" else ["-cuda"] * bool(toolkit)
    objects = {source: str(output / f"{source.stem}.o") for source in case.sources(variant)}
    commands = [
        [*compiler.compile_flags(source, source.name in case.openmp_sources), f"-I{SUPPORT}",
         *includes, *extra, "-c", source.name, "-o", target]
        for source, target in objects.items()
    ]
    link = compiler.link_flags(bool(case.openmp_sources), toolkit)
    # NVHPC keeps the maths libraries outside the toolkit, and finds them by name.
    link += [f"-l{name}" if compiler.family == "gcc" else f"-cudalib={name}"
             for name in case.libraries]
    return [*commands, [compiler.cxx, *objects.values(), *link, *extra, "-o",
                        str(output / variant)]]


def _build_case(case: Case, compiler: Compiler, toolkit: Toolkit | None, output: Path,
                earlier: Built | None) -> Built:
    fingerprint = case.fingerprint()
    need = unmet_need(case, compiler, toolkit)
    if need:
        return Built(fingerprint, skipped=need)
    fixed, faulty = (_commands(case, one, compiler, toolkit, output) for one in (FIXED, FAULTY))
    recipe = hashlib.sha256(json.dumps([fingerprint, fixed, faulty]).encode()).hexdigest()
    if earlier and earlier.recipe == recipe and (output / FIXED).exists():
        return earlier

    shutil.rmtree(output, ignore_errors=True)
    output.mkdir(parents=True)
    complaint = _run_all(fixed, case.folder)
    if complaint:
        return Built(fingerprint, error=complaint)
    complaint = _run_all(faulty, case.folder)
    if complaint and "refusal" not in case.compilers[compiler.family].expect:
        return Built(fingerprint, error=complaint)
    for leftover in output.glob("*.o"):
        leftover.unlink()
    return Built(fingerprint, recipe, refusal=complaint)


def _build_library(source: Path, target: Path, flags: Sequence[str]) -> None:
    target.parent.mkdir(exist_ok=True)
    command = ["cc", "-O2", "-Wall", "-Wextra", "-Werror", "-shared", "-fPIC",
               f"-Wl,-soname,{target.name}", str(source), "-o", str(target), *flags]
    complaint = _run_all([command], target.parent)
    if complaint:
        raise CorpusError(f"cannot build {source.name}:\n{complaint}")


def _build_shim(build: Build) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        # An empty stand-in lends its name, which is linked to the real driver at run time.
        empty, stand_in = Path(scratch, "empty.c"), Path(scratch, "libcuda-driver.so")
        empty.touch()
        _build_library(empty, stand_in, [])
        _build_library(SUPPORT / "two_devices.c", build.shim,
                       ["-Wl,--no-as-needed", str(stand_in), "-pthread", "-ldl"])


def _copy_libraries(build: Build, compiler: Compiler, toolkit: Toolkit | None) -> None:
    programs = [build.recorder, *build.folder.glob(f"cases/*/{FIXED}"),
                *build.folder.glob(f"cases/*/{FAULTY}")]
    search = [*map(str, toolkit.libraries if toolkit else []), os.environ.get("LD_LIBRARY_PATH")]
    listing = subprocess.run(
        ["ldd", *(str(program) for program in programs if program.exists())],
        env={**os.environ, "LD_LIBRARY_PATH": os.pathsep.join(filter(None, search))},
        capture_output=True, text=True, timeout=_TIME_LIMIT).stdout
    libraries = dict(re.findall(r"(\S+) => (/.+) \(0x", listing))
    if compiler.family == "gcc":
        # libgomp opens its plugin by name, so ldd does not see it.
        plugin = "libgomp-plugin-nvptx.so.1"
        libraries[plugin] = output_of(compiler.cc, f"-print-file-name={plugin}")
        if not os.path.isabs(libraries[plugin]):
            raise CorpusError(f"{plugin} is missing (Debian: libgomp-plugin-nvptx1)")
    for name, path in libraries.items():
        if not _NODE_LIBRARIES.match(name):
            shutil.copyfile(path, build.libraries / name)


def build_corpus(cases: Sequence[Case], compiler: Compiler, toolkit: Toolkit | None,
                 root: Path) -> Build:
    """Builds the cases that changed since the last build, printing a line for each case."""
    folder = root.resolve() / f"{compiler.family}-{compiler.version}"
    earlier = load_build(folder).cases if (folder / "manifest.json").exists() else {}
    build = Build(folder, compiler.family, compiler.title, dict(earlier))
    build.libraries.mkdir(parents=True, exist_ok=True)
    if compiler.family == "gcc":
        _build_shim(build)
    if toolkit and toolkit.has_cupti:
        _build_library(SUPPORT / "nvtx_recorder.c", build.recorder,
                       [*_include_flags(toolkit), *(f"-L{one}" for one in toolkit.libraries),
                        "-lcupti"])
    for case in cases:
        built = _build_case(case, compiler, toolkit, build.case_folder(case.name),
                            earlier.get(case.name))
        build.cases[case.name] = built
        build.save()
        state = "built"
        if built.skipped:
            state = f"skipped, {built.skipped}"
        elif built.error:
            state = f"FAILED\n{built.error}"
        print(f"{compiler.title}: {case.name}: {state}", flush=True)
    _copy_libraries(build, compiler, toolkit)
    return build
