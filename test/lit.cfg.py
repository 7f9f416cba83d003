"""Configures lit. Run it on the `test` folder of a build."""

import os

import lit.formats

config = globals()["config"]

config.name = "accthreadlint"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".c", ".cpp", ".cu", ".test"]
config.excludes = ["Inputs", "gpu", "unit", "fuzz"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(config.build_dir, "test")

config.environment["PATH"] = os.pathsep.join(
    [os.path.join(config.build_dir, "bin"), config.llvm_tools_dir, os.environ["PATH"]]
)
# Tests leave the user's cache alone.
config.environment["XDG_CACHE_HOME"] = os.path.join(config.test_exec_root, "cache")

config.substitutions += [
    # `%exits N COMMAND` passes if the command's exit status is N.
    ("%exits", "sh " + os.path.join(config.test_source_root, "cli", "Inputs", "exits.sh")),
    # Small programs with one finding each, or none.
    ("%{samples}", os.path.join(config.test_source_root, "cli", "Inputs", "samples")),
    ("%python", config.python),
    ("%root", os.path.dirname(config.test_source_root)),
    ("%build", config.build_dir),
]
