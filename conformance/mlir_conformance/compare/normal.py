"""Printed IR in a form that does not depend on how values and aliases happen to be named."""

import hashlib
import re
from collections import Counter
from typing import NamedTuple

from ..checks.printed import Line, Name, read_lines

_CONSTANT = re.compile(r"%[\w$.-]+ = (?:arith\.constant |index\.constant |llvm\.mlir\.constant)(.*)")
_LONGEST_INLINED = 200


class NormalLine(NamedTuple):
    op: str
    text: str


def normalise(ir: str) -> list[NormalLine]:
    """Aliases and constants stand where they are used. Other values are named after their op."""
    spellings: dict[Name, str] = {}
    made: Counter[str] = Counter()
    normal: list[NormalLine] = []
    for line in read_lines(ir):
        if line.op.endswith("func"):  # so that a difference in one function renames nothing in the next
            made.clear()
        introduced = [name for name in dict.fromkeys(line.names) if name.line == line.number]
        if line.is_alias or _CONSTANT.fullmatch(line.text):
            spellings[introduced[0]] = _inlined(line, spellings)
            continue
        for name in introduced:
            stem = line.op.rpartition(".")[2] if name.is_result else "arg"
            spellings[name] = f"%{stem}{made[stem]}"
            made[stem] += 1
        op = line.op or (normal[-1].op if normal and line.text[0] not in "}^" else "")
        normal.append(NormalLine("func.return" if op == "return" else op, _spelled(line, spellings)))
    return normal


def _spelled(line: Line, spellings: dict[Name, str]) -> str:
    return "".join(
        part if isinstance(part, str) else spellings.get(part, part.spelling) for part in line.parts
    )


def _inlined(line: Line, spellings: dict[Name, str]) -> str:
    text = _spelled(line, spellings)
    constant = _CONSTANT.fullmatch(text)
    value = f"({constant[1].strip('()')})" if constant else text.partition(" = ")[2]
    value = re.sub(r"^\((-?\d+) : index\)$", r"\1", value)
    if len(value) <= _LONGEST_INLINED:
        return value
    return f"{value[:40]}...{hashlib.blake2b(value.encode(), digest_size=6).hexdigest()}"
