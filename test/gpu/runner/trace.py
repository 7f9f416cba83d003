"""Compares the NVTX ranges that support/nvtx_recorder.c printed with those a case expects."""

from __future__ import annotations

import re
from collections import Counter
from typing import Mapping

_RANGES_SHOWN = 3


def was_recorded(output: str) -> bool:
    return "nvtx: recorded" in output.splitlines()


def recorded_ranges(output: str) -> Counter[str]:
    """Counts ranges by name, followed by their category and by whether they were left open."""
    ended = set(re.findall(r"^nvtx: end (\d+)$", output, re.M))
    categories = dict(re.findall(r"^nvtx: category (\d+) ([1-9]\d*)$", output, re.M))
    ranges: Counter[str] = Counter()
    for number, name in re.findall(r"^nvtx: start (\d+) (.*)$", output, re.M):
        category = f" (category {categories[number]})" if number in categories else ""
        ranges[name + category + ("" if number in ended else " (never closed)")] += 1
    return ranges


def _describe(ranges: Mapping[str, int]) -> str:
    parts = [f'{count} of "{name}"' for name, count in sorted(ranges.items())]
    if len(parts) > _RANGES_SHOWN:
        parts[_RANGES_SHOWN:] = [f"{len(parts) - _RANGES_SHOWN} more"]
    return ", ".join(parts) or "no range"


def difference(output: str, expected: Mapping[str, int]) -> str:
    """Says how the trace is wrong, or nothing if it is right."""
    ranges = recorded_ranges(output)
    if dict(ranges) == dict(expected):
        return ""
    return f"recorded {_describe(ranges)}; expected {_describe(expected)}"
