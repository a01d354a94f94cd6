"""Many modules through one opt process. A module that fails or crashes costs only itself."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate

from mlir_conformance.execute.printed import Module
from mlir_conformance.process import Finished, run_process
from mlir_conformance.toolchains.build import Build

_MARKER = "// -----"
# Up to MLIR 21 a location names the chunk's first line; from 22 on, the line itself.
_ERROR = re.compile(r"^(?:within split at )?<stdin>:(\d+)[^\n]*?: error: (.*)", re.MULTILINE)


@dataclass(frozen=True)
class Failure:
    cause: str


def run_opt(
    build: Build, flags: Sequence[str], modules: Iterable[Module], timeout: float
) -> dict[Module, str | Failure]:
    pending = list(dict.fromkeys(modules))
    if not pending:
        return {}
    chunks = [f"{module.text(f'@chunk{number} ')}\n{_MARKER}\n" for number, module in enumerate(pending)]
    argv = [str(build.opt), *build.flags, "--mlir-disable-threading", "--split-input-file", *flags]
    source = "".join(chunks).removesuffix(f"{_MARKER}\n")
    finished = run_process(argv, source, timeout * (1 + len(pending) // 16), build.env)

    if finished.ending not in ("exit", "missing") and len(pending) > 1:
        half = len(pending) // 2
        first = run_opt(build, flags, pending[:half], timeout)
        return first | run_opt(build, flags, pending[half:], timeout)

    answers: dict[Module, str | Failure] = {}
    for output in finished.stdout.split(_MARKER) if finished.ending == "exit" else ():
        if named := re.search(r'(?:^module @|sym_name = ")chunk(\d+)\b', output, re.MULTILINE):
            answers[pending[int(named[1])]] = output
    starts = list(accumulate((chunk.count("\n") for chunk in chunks[:-1]), initial=0))
    for line, message in _ERROR.findall(finished.stderr):
        answers.setdefault(pending[bisect_right(starts, int(line)) - 1], Failure(message))
    return {module: answers.get(module) or Failure(describe_failure("opt", finished)) for module in pending}


def describe_failure(tool: str, finished: Finished) -> str:
    if finished.ending == "signal":
        return f"{tool} crashes"
    if finished.ending == "timeout":
        return f"{tool} does not finish in time"
    lines = [line for line in finished.stderr.splitlines() if line.strip() and not _ERROR.match(line)]
    if finished.ending == "flood":
        return f"{tool} was {lines[-1]}"
    told = next((line for line in lines if "error" in line.lower()), lines[0] if lines else "no message")
    return f"{tool} fails: {told.rpartition('error: ')[2].strip()[:200]}"
