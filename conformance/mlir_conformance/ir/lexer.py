"""Just enough of MLIR's lexical rules to tell code from strings and comments, and to pair brackets."""

import re
from collections.abc import Iterator

# A group that repeats for each character would cost 100 bytes for each, and weights are strings of megabytes.
OPEN_STRING = r'"[^"\\\n]*(?:\\.[^"\\\n]*)*'
_STRING_OR_COMMENT = re.compile(rf'{OPEN_STRING}"?|//.*')
_PAIRS = {"(": re.compile(r"[()]"), "[": re.compile(r"[][]"), "{": re.compile(r"[{}]")}
# Arrows and comparisons come first, so that their angle is not taken for a bracket.
_NESTING = re.compile(r"->|[<>]=|[][(){}<>,\n]")


def strip_comments(text: str) -> str:
    """Every line keeps its number."""
    if "//" not in text:
        return text
    return _STRING_OR_COMMENT.sub(lambda token: token[0] if token[0][0] == '"' else "", text)


def comments(text: str) -> Iterator[tuple[int, str]]:
    """Each comment, with the index of its line."""
    if "//" in text:
        for index, line in enumerate(text.split("\n")):
            yield from ((index, token) for token in _STRING_OR_COMMENT.findall(line) if token[0] == "/")


def mask(text: str) -> str:
    """The same length, with comments and the inside of strings blanked."""
    return _STRING_OR_COMMENT.sub(_blank, text)


def _blank(token: re.Match[str]) -> str:
    size = len(token[0])
    return f'"{" " * (size - 2)}"' if token[0][0] == '"' and size > 1 else " " * size


def closing(masked: str, opening: int) -> int:
    """The position of the bracket that closes the one at `opening`, or -1."""
    depth = 0
    for bracket in _PAIRS[masked[opening]].finditer(masked, opening):
        depth += 1 if bracket[0] == masked[opening] else -1
        if not depth:
            return bracket.start()
    return -1


def outermost(masked: str, separator: str, start: int, end: int) -> Iterator[int]:
    """The positions of the commas, or line ends, that stand in no bracket."""
    depth = 0
    for token in _NESTING.finditer(masked, start, end):
        if token[0] in "([{<":
            depth += 1
        elif token[0] in ")]}>":
            depth -= 1
        elif token[0] == separator and depth <= 0:
            yield token.start()
