"""The attributes of transform ops in generic form, where those that an op declares stand in `<{...}>`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .lexer import closing, mask, outermost, strip_comments

_GENERIC_OP = re.compile(r'"(transform(?:\.\w+)+)"\(')
_NEXT_PART = re.compile(r">?\s*(<\{|[({])")
_DICTIONARY = re.compile(
    r'\{\s*(?!transform\.(?:readonly|consumed|with_named_sequence|yield)\s*\})(?:[A-Za-z_][\w$.-]*|"[^"\n]*")\s*[=,}]'
)


class Attribute(NamedTuple):
    op: str
    name: str
    declared: bool
    start: int  # of the whole entry, `name = value`
    end: int


def has_dictionary(script: str) -> bool:
    return bool(_DICTIONARY.search(strip_comments(script)))


def attributes(generic: str) -> Iterator[Attribute]:
    masked = mask(generic)
    for op in _GENERIC_OP.finditer(generic):
        end = closing(masked, op.end() - 1) if masked[op.end() - 1] == "(" else -1
        while end >= 0 and (part := _NEXT_PART.match(masked, end + 1)):
            start = part.end() - 1
            end = closing(masked, start)
            if part[1] != "(" and end >= 0:
                commas = list(outermost(masked, ",", start + 1, end))
                for before, after in zip([start, *commas], [*commas, end], strict=True):
                    if name := generic[before + 1 : after].partition("=")[0].strip().strip('"'):
                        yield Attribute(op[1], name, part[1] == "<{", before + 1, after)


def loose_attributes(generic: str) -> list[Attribute]:
    """Those that their op does not declare. A name with a dot belongs to a dialect, not to the op."""
    return [found for found in attributes(generic) if not found.declared and "." not in found.name]
