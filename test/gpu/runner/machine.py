"""Asks the NVIDIA driver which GPUs this machine has."""

from __future__ import annotations

import ctypes
import re
from dataclasses import dataclass
from pathlib import Path

from . import CorpusError


@dataclass(frozen=True)
class Machine:
    gpu: str
    devices: int
    driver: str
    driver_library: Path


def probe() -> Machine:
    advice = "use 'bundle' to build here and run elsewhere"
    try:
        cuda = ctypes.CDLL("libcuda.so.1")
    except OSError as error:
        raise CorpusError(f"no NVIDIA driver ({error}); {advice}") from error
    count, first, release = ctypes.c_int(), ctypes.c_int(), ctypes.c_int()
    name = ctypes.create_string_buffer(256)
    status = (cuda.cuInit(0)
              or cuda.cuDeviceGetCount(ctypes.byref(count))
              or cuda.cuDeviceGet(ctypes.byref(first), 0)
              or cuda.cuDeviceGetName(name, len(name), first)
              or cuda.cuDriverGetVersion(ctypes.byref(release)))
    if status:
        raise CorpusError(f"no usable GPU (CUDA error {status}); {advice}")

    # The driver API tells neither its own file nor its version; the file's name holds that.
    loaded = re.search(r" (/.*/libcuda\.so[.\d]*)$", Path("/proc/self/maps").read_text(), re.M)
    if not loaded:
        raise CorpusError("cannot tell which file libcuda.so.1 was loaded from")
    library = Path(loaded.group(1))
    version = re.search(r"\d+(\.\d+)+$", library.name)
    supports = f"CUDA {release.value // 1000}.{release.value % 1000 // 10}"
    driver = f"{version.group()} ({supports})" if version else supports
    return Machine(name.value.decode(), count.value, driver, library)
