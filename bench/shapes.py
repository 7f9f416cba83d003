"""Generates programs of any size in the shapes that strain a whole-program analysis.

Each has one fault, a thread that never chooses a device, which the analyses reach only by
going through the whole shape.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

Files = dict[str, str]

HEADERS = "#include <openacc.h>\n#include <pthread.h>\n"
QUEUED = """#pragma acc parallel loop copy(a[0:n]) async(1)
  for (int i = 0; i < n; ++i)
    a[i] += 1;
"""
KERNEL = QUEUED + "#pragma acc wait(1)\n"
OPTIONS = "extern int *options;\n"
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


def repeat(count: int, text: str) -> str:
    """The text count times, with `@` as 0 to count - 1 and `@+` as one more."""
    return "".join(text.replace("@+", str(at + 1)).replace("@", str(at)) for at in range(count))


def in_c(start: str, body: str) -> Files:
    """Declarations, and the body of the function that the thread calls."""
    return {"main.c": MAIN, "shape.c": "#include <stdlib.h>\n" + start + function(0, body, [])}


def in_cpp(start: str, body: str) -> Files:
    """The same in C++."""
    return {"main.c": MAIN, "shape.cpp": f'{start}extern "C" {function(0, body, [])}'}


def chain_globals(size: int) -> Files:
    """A call chain in which each function uses a global array of its own."""
    link = """double *b@;
void g@+(int n) {
#pragma acc parallel loop present(b@[0:n])
  for (int i = 0; i < n; ++i)
    b@[i] = 0;
  g@(n);
}
"""
    allocate = "  b@ = malloc(n * sizeof *a);\n#pragma acc enter data create(b@[0:n])\n"
    return in_c("void g0(int n) {}\n" + repeat(size, link), repeat(size, allocate) + f"g{size}(n);")


def dense_cycle(size: int) -> Files:
    """One cycle whose functions each leave work queued, and pass each other's arrays on."""
    functions = [repeat(size, "double *b@;\n"), declarations(range(size))]
    for n in range(size):
        jump = f"  if (n > 2)\n    f{(7 * n + 3) % size}(b{(3 * n + 1) % size}, n - 2);\n"
        functions.append(function(n, f"  b{n} = a;\n{QUEUED}{jump}", [(n + 1) % size]))
    return {"main.c": MAIN, "shape.c": "".join(functions)}


def sharing(programs: int, functions: int) -> Files:
    """Programs that share a library, whose kernels find their data present."""
    kernel = KERNEL.replace("copy(", "present(")
    kernels = [function(number, kernel, []) for number in range(1, functions + 1)]
    library = "".join(kernels) + function(0, repeat(functions, "  f@+(a, n);\n"), [])
    return {"library.c": library, **{f"tests/test{number}.c": MAIN for number in range(programs)}}


def mains(size: int) -> Files:
    """More programs share the same library."""
    return sharing(size, 2000)


def mains_and_library(size: int) -> Files:
    """The library grows with the number of programs."""
    return sharing(size, 20 * size)


def vector_returns(size: int) -> Files:
    """Vectors in one scope, each followed by an early return."""
    step = "  std::vector<double> v@(n);\n  if (options[@])\n    return;\n"
    return in_cpp("#include <vector>\n" + OPTIONS, repeat(size, step) + KERNEL)


def early_returns(size: int) -> Files:
    """The same with a destructor of the program's own."""
    guard = "struct Guard { int *p; Guard(); ~Guard() { delete p; } };\n"
    step = "  Guard g@;\n  if (options[@])\n    return;\n"
    # A kernel comes first too, since the unseen constructor might choose a device.
    return in_cpp(guard + OPTIONS, KERNEL + repeat(size, step) + KERNEL)


def nested_structs(size: int) -> Files:
    """Classes that each hold two of the one before, so the object doubles with each."""
    leaf = """struct S0 {
  double *p;
  S0() {
    p = new double[8];
#pragma acc enter data create(p[0:8])
  }
  ~S0() {
#pragma acc exit data delete(p[0:8])
    delete[] p;
  }
};
"""
    return in_cpp(leaf + repeat(size, "struct S@+ { S@ l, r; };\n"), f"  delete new S{size};\n")


def many_queues(size: int) -> Files:
    """Kernels on a queue each, in one time loop."""
    kernel = """#pragma acc parallel loop present(b@[0:n]) async(@)
    for (int i = 0; i < n; ++i)
      b@[i] += 1;
"""
    loop = f"  for (int t = 0; t < n; ++t) {{\n{repeat(size, kernel)}#pragma acc wait\n  }}\n"
    return in_c(repeat(size, "double *b@;\n"), loop)


def switch_loop(size: int) -> Files:
    """A switch in a loop, whose cases each allocate and leave work queued."""
    case = """    case @:
      b@ = malloc(n * sizeof *a);
#pragma acc update device(b@[0:n]) async(1)
      break;
"""
    loop = f"  for (;;)\n    switch (*options++) {{\n{repeat(size, case)}    default: return;\n}}\n"
    return in_c(OPTIONS, repeat(size, "  double *b@ = a;\n") + loop)


def nvtx_branches(size: int) -> Files:
    """Ranges in one function, each pushed and popped under a condition of its own."""
    step = f'  if (options[@])\n    nvtxRangePushA("@");\n{KERNEL}'
    step += "  if (options[@])\n    nvtxRangePop();\n"
    return in_c("#include <nvToolsExt.h>\n" + OPTIONS, repeat(size, step))


def virtuals(size: int) -> Files:
    """Subclasses that call each other through their base."""
    run = "void run(double *a, int n)"
    classes = f"struct B {{ B *next; virtual {run} = 0; }};\n" + repeat(
        size, f"struct D@ : B {{ {run} override {{\n{KERNEL}  next->run(a, n);\n}} }};\n"
    )
    choices = repeat(size, "  if (k == @)\n    return new D@;\n")
    return in_cpp(f"{classes}B *make(int k) {{\n{choices}  return 0;\n}}\n", "make(n)->run(a, n);")


def gotos(size: int) -> Files:
    """Backward jumps in one function, each to an allocation."""
    target = "l@:\n  b@ = malloc(n * sizeof *a);\n#pragma acc enter data create(b@[0:n])\n"
    jump = "  if (options[@])\n    goto l@;\n"
    return in_c(OPTIONS, "".join(repeat(size, part) for part in ("double *b@;\n", target, jump)))


def cursors(size: int) -> Files:
    """Optional appends to one string, each of which moves its end by an unknown length."""
    append = """static void append(char **end, const char *text) {
  char *at = *end;
  while (*text)
    *at++ = *text++;
  *at = 0;
  *end = at;
}
"""
    step = '  if (options[@])\n    append(&end, "@");\n'
    return in_c(OPTIONS + append, "  char line[4096], *end = line;\n" + repeat(size, step) + KERNEL)


def one_line(size: int) -> Files:
    """Functions with a further finding each, all on one line."""
    faulty = (
        "void z@(int n) { double *a = acc_malloc(n); "
        '_Pragma("acc parallel loop present(a[0:n])") for (int i = 0; i < n; ++i) a[i] = 0; } '
    )
    return in_c(HEADERS + repeat(size, faulty) + "\n", KERNEL)


class Shape(NamedTuple):
    """A generator, and the two sizes to compare."""

    generate: Callable[[int], Files]
    size: int
    growth: int = 10


SHAPES = {
    "many-files": Shape(many_files, 300),
    "long-function": Shape(long_function, 5000),
    "deep-chain": Shape(deep_chain, 1000),
    "recursion": Shape(recursion, 1000),
    "fan-in": Shape(fan_in, 1000),
    "chain-globals": Shape(chain_globals, 1000),
    "dense-cycle": Shape(dense_cycle, 200),
    "mains": Shape(mains, 5),
    "mains-and-library": Shape(mains_and_library, 20),
    "vector-returns": Shape(vector_returns, 100),
    "early-returns": Shape(early_returns, 100),
    "nested-structs": Shape(nested_structs, 10, growth=2),
    "many-queues": Shape(many_queues, 200),
    "switch-loop": Shape(switch_loop, 200),
    "nvtx-branches": Shape(nvtx_branches, 500),
    "virtuals": Shape(virtuals, 200),
    "gotos": Shape(gotos, 500),
    "cursors": Shape(cursors, 500),
    "one-line": Shape(one_line, 500),
}
