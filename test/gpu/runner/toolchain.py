"""Finds OpenACC compilers and the CUDA toolkit, and knows the flags that each takes."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Sequence

from . import CorpusError
from .cases import product_name

_C_DRIVERS = {"nvc++": "nvc", "pgc++": "pgcc", "g++": "gcc"}
_GCC_NAMES = ["g++"] + [f"g++-{major}" for major in range(16, 11, -1)]


@dataclass(frozen=True)
class Toolkit:
    """A CUDA toolkit. Older ones keep CUPTI apart, under extras."""

    root: Path

    def _existing(self, name: str) -> list[Path]:
        folders = [self.root / name, self.root / "extras" / "CUPTI" / name]
        return [folder for folder in folders if folder.is_dir()]

    @property
    def includes(self) -> list[Path]:
        return self._existing("include")

    @property
    def libraries(self) -> list[Path]:
        return self._existing("lib64")

    @property
    def has_cupti(self) -> bool:
        return any((folder / "cupti.h").exists() for folder in self.includes)

    def has_library(self, name: str) -> bool:
        return any((folder / f"lib{name}.so").exists() for folder in self.libraries)


def find_toolkit(chosen: Path | None) -> Toolkit | None:
    nvcc = shutil.which("nvcc")
    guesses = [os.environ.get("CUDA_HOME"), nvcc and Path(nvcc).resolve().parent.parent,
               "/usr/local/cuda"]
    for root in [chosen] if chosen else [Path(guess) for guess in guesses if guess]:
        if (root / "include" / "cuda_runtime.h").exists():
            return Toolkit(root.resolve())
    if chosen:
        raise CorpusError(f"{chosen}: not a CUDA toolkit, as it has no include/cuda_runtime.h")
    return None


@dataclass(frozen=True)
class Compiler:
    family: str
    version: str
    cxx: str
    cc: str
    gpu_arch: str = ""

    @property
    def title(self) -> str:
        return f"{product_name(self.family, self.version)} {self.version}"

    def compile_flags(self, source: Path, openmp: bool) -> list[str]:
        """The driver and its flags for one source file."""
        driver = [self.cc, "-c11" if self.family == "nvhpc" else "-std=c11"]
        if source.suffix == ".cpp":
            driver = [self.cxx, "-std=c++14"]
        if self.family == "nvhpc":
            return [*driver, "-O2", "-acc", *(["-mp"] if openmp else [])]
        # GCC 12 cannot link code offloaded under both models, so a file gets one of them.
        model = ["-fopenmp", "-foffload=disable"] if openmp else self._gcc_offload()
        return [*driver, "-O2", "-fno-pie", *model]

    def link_flags(self, openmp: bool, toolkit: Toolkit | None) -> list[str]:
        """What follows the object files on the link line."""
        if self.family == "nvhpc":
            return ["-acc", *(["-mp"] if openmp else []), *(["-cuda"] if toolkit else []),
                    "-lpthread", "-ldl"]
        cuda = [*(f"-L{folder}" for folder in toolkit.libraries), "-lcudart"] if toolkit else []
        return ["-O2", "-no-pie", *self._gcc_offload(), *cuda, "-pthread", "-ldl"]

    def _gcc_offload(self) -> list[str]:
        # Distributions turn on hardening that the nvptx back end does not have.
        return ["-fopenacc", "-foffload=nvptx-none",
                f"-foffload-options=nvptx-none=-march={self.gpu_arch}",
                "-fcf-protection=none", "-fno-stack-protector"]


def output_of(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True, timeout=60).stdout.strip()


def _gcc_can_offload(cxx: str) -> bool:
    # Debian's GCC lists the nvptx target whether or not its package is installed.
    tool = output_of(cxx, "-print-prog-name=accel/nvptx-none/mkoffload")
    return os.path.isabs(tool)


def identify(name: str, gpu_arch: str) -> Compiler | None:
    """The compiler behind a C++ driver, if it is installed and can offload to NVIDIA GPUs."""
    cxx = shutil.which(name)
    if not cxx:
        return None
    path = Path(cxx).absolute()
    driver = next((known for known in _C_DRIVERS if known in path.name), None)
    if not driver:
        return None
    cc = str(path.with_name(path.name.replace(driver, _C_DRIVERS[driver])))
    if driver != "g++":
        version = re.search(r"\b\d+\.\d+", output_of(cxx, "--version"))
        return Compiler("nvhpc", version.group(), str(path), cc) if version else None
    if not _gcc_can_offload(cxx):
        return None
    return Compiler("gcc", output_of(cxx, "-dumpfullversion"), str(path), cc, gpu_arch)


def find_compilers(chosen: Sequence[str], gpu_arch: str) -> list[Compiler]:
    """The chosen compilers, or else the first of each family on the path."""
    compilers = []
    for names in [[name] for name in chosen] or [_GCC_NAMES, ["nvc++", "pgc++"]]:
        compiler = next(filter(None, (identify(name, gpu_arch) for name in names)), None)
        if compiler:
            compilers.append(compiler)
        elif chosen:
            raise CorpusError(f"{names[0]}: not nvc++, pgc++ or a g++ with nvptx offloading")
    if not compilers:
        raise CorpusError("no OpenACC compiler: put nvc++ on the path, or install GCC's nvptx "
                          "offloading (Debian: gcc-12-offload-nvptx libgomp-plugin-nvptx1)")
    return compilers
