"""Generates programs of any size in the shapes that strain a whole-program analysis.

Each has one fault, a thread that never chooses a device, which the analyses reach only by
going through the whole shape.
"""

from collections.abc import Callable, Iterable

Files = dict[str, str]

HEADERS = "#include <openacc.h>\n#include <pthread.h>\n"
KERNEL = """#pragma acc parallel loop copy(a[0:n]) async(1)
  for (int i = 0; i < n; ++i)
    a[i] += 1;
#pragma acc wait(1)
"""
MAIN = f"""{HEADERS}void f0(double *a, int n);
extern double *cells;
extern int count;
static void *worker(void *unused) {{
  f0(cells, count);
  return unused;
}}
int main(void) {{
  acc_set_device_num(1, acc_device_nvidia);
  pthread_t thread;
  pthread_create(&thread, 0, worker, 0);
  pthread_join(thread, 0);
}}
"""


def function(number: int, body: str, calls: list[int]) -> str:
    """A function with a body and then calls of other functions."""
    called = "".join(f"  if (n > 1)\n    f{callee}(a, n - 1);\n" for callee in calls)
    return f"void f{number}(double *a, int n) {{\n{body}{called}}}\n"


def declarations(numbers: Iterable[int]) -> str:
    """The prototypes of these functions."""
    return "".join(f"void f{number}(double *a, int n);\n" for number in numbers)


def one_file(functions: list[str]) -> Files:
    """The functions in one file beside main."""
    return {"main.c": MAIN, "shape.c": declarations(range(len(functions))) + "".join(functions)}


def many_files(size: int) -> Files:
    """A call tree with one function in each file."""
    files = {"main.c": MAIN}
    for number in range(size):
        calls = [child for child in (2 * number + 1, 2 * number + 2) if child < size]
        text = HEADERS + declarations(calls) + function(number, KERNEL, calls)
        files[f"part{number // 100}/f{number}.c"] = text
    return files


def long_function(size: int) -> Files:
    """One function of this many lines."""
    step = "  if (n > {0}) {{\n    double *p{0} = a + {0};\n    *p{0} = n;\n  }}\n"
    step += "  for (int t = 0; t < n; ++t) {{\n" + KERNEL + "  }}\n"
    body = "".join(step.format(number) for number in range(size // step.count("\n")))
    return one_file([function(0, body, [])])


def deep_chain(size: int) -> Files:
    """Each function calls the next, and only the last uses the device."""
    chain = [function(number, "", [number + 1]) for number in range(size)]
    return one_file([*chain, function(size, KERNEL, [])])


def recursion(size: int) -> Files:
    """All functions are in one cycle, with short cuts across it."""
    return one_file(
        [
            function(n, KERNEL if n % 10 == 9 else "", [(n + 1) % size, n // 2])
            for n in range(size)
        ]
    )


def fan_in(size: int) -> Files:
    """Many functions call the one that uses the device."""
    callers = [function(number, "", [size]) for number in range(1, size)]
    return one_file([function(0, "", list(range(1, size))), *callers, function(size, KERNEL, [])])


# Each shape with its size at 1x.
SHAPES: dict[str, tuple[Callable[[int], Files], int]] = {
    "many-files": (many_files, 300),
    "long-function": (long_function, 5000),
    "deep-chain": (deep_chain, 1000),
    "recursion": (recursion, 1000),
    "fan-in": (fan_in, 1000),
}
