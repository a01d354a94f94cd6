"""The configuration of an expanded lit suite.

`toolchain.json` names the tools. `lit --param opt=PATH --param filecheck=PATH` runs others.
"""

import json
import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import lit.formats

if TYPE_CHECKING:  # lit binds both
    config: Any = None
    lit_config: Any = None

here = Path(__file__).resolve().parent
toolchain = json.loads((here / "toolchain.json").read_bytes()) | lit_config.params
guard = [sys.executable, "-E", str(here / "guard.py")]
filecheck = [toolchain["filecheck"]] if toolchain["filecheck"] else [*guard, "check"]

config.name = "mlir-conformance"
config.test_format = lit.formats.ShTest()
config.test_source_root = str(here)
config.suffixes = [".mlir"]
config.excludes = ["Inputs", "support"]

config.environment.pop("FILECHECK_OPTS", None)  # it could switch checks off
config.environment.update(toolchain["env"], LLVM_DISABLE_SYMBOLIZATION="1")
config.substitutions += [
    (r"(?<!\S)mlir-opt(?= \")", shlex.join([toolchain["opt"], *toolchain["flags"]])),
    (r"(?<=\| )FileCheck(?= \")", shlex.join(filecheck)),
    (r"%\{guard\}", shlex.join([*guard[:2], "-S", guard[2]])),
]
