"""The diagnostics in what opt writes to stderr."""

import re

from .observation import Emitted

_HEADER = re.compile(r"^(?:(?P<place>\S.*?): )??(?P<severity>error|warning|remark|note): ", re.M)
_CARET = re.compile(r"\n.*\n *\^~*\s*\Z")


def parse_diagnostics(
    stderr: str, input_name: str = "<stdin>", first_line: int = 1
) -> tuple[list[Emitted], str]:
    """The diagnostics, and the text before them. The input begins at `first_line` of the file."""
    headers = [header for header in _HEADER.finditer(stderr) if not _is_quoted_source(stderr, header.end())]
    ends = [header.start() for header in headers[1:]] + [len(stderr)]
    found = []
    for header, end in zip(headers, ends, strict=False):
        message = without_quote(stderr[header.end() : end])
        line = input_line(header["place"] or "", input_name)
        found.append(Emitted(header["severity"], message, line and line - first_line + 1))
    return found, (stderr[: headers[0].start()] if headers else stderr).strip()


def without_quote(message: str) -> str:
    """Without the line of source and the caret that follow it."""
    return _CARET.sub("", message).strip()


def input_line(place: str, input_name: str) -> int:
    """Up to MLIR 21 a line is counted from its chunk's start; later ones count from the file's."""
    if relative := re.fullmatch(r"within split at (.*):(\d+) offset :(\d+):\d+", place):
        return int(relative[2]) + int(relative[3]) - 1 if relative[1] == input_name else 0
    absolute = re.fullmatch(r"(.*):(\d+):\d+", place)
    return int(absolute[2]) if absolute and absolute[1] == input_name else 0


def _is_quoted_source(stderr: str, position: int) -> bool:
    """A line of the input, shown above a caret, may itself hold "error: "."""
    following = stderr.find("\n", position) + 1
    end = stderr.find("\n", following)
    return bool(following) and stderr[following : end if end >= 0 else None].strip(" ~") == "^"
