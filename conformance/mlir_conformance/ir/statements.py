"""Which op a piece of IR text belongs to."""

import re

from .lexer import OPEN_STRING, mask, strip_comments

_START = re.compile(
    r'^[ \t]*(%[\w$.:,% \t-]+=[ \t]*)?(?P<op>"?[a-z_]\w*(?:\.[\w$]+)+|return\b'
    # Inside `transform.sequence`, an op of the core dialect may drop its prefix.
    r"|(?(1)(?P<bare>[a-z_]+)(?= .*!transform\.)|(?!)))(?![\w$.]|[ \t]*=)",
    re.M,
)
_BOUNDARY = re.compile(r"^[ \t]*(?:[}^]|%[\w$.:,% \t-]+=[ \t]*$)", re.M)
_TRANSFORM_OP = re.compile(rf'"(transform(?:\.\w+)+)"\(|{OPEN_STRING}"|(?<![!#@\w.])(transform(?:\.\w+)+)')
_ATTRIBUTE_NAMES = {
    f"transform.{name}" for name in ("readonly", "consumed", "with_named_sequence", "target_tag")
}
_HELPER = re.compile(
    r"transform\.(structured\.match|pdl_match|(named_)?sequence|with_pdl_patterns|yield|include|cast|print"
    r"|(split|merge)_handles?|get_\w+|param\.constant|debug\.\w+|apply_(patterns|cse|dce)"
    r"|apply_patterns\.canonicalization)"
)


def transform_ops(text: str) -> tuple[str, ...]:
    """In order of first use."""
    names = (generic or custom for generic, custom in _TRANSFORM_OP.findall(strip_comments(text)))
    return tuple(dict.fromkeys(name for name in names if name and name not in _ATTRIBUTE_NAMES))


def op_at(lines: list[str], index: int) -> str:
    """The op whose statement holds that line, or an empty string."""
    if index + 1 < len(lines) and lines[index].rstrip().endswith("="):
        index += 1  # the results stand on a line of their own
    closed = 0  # regions that end between the line and the one looked at; their ops are not the line's
    for earlier in range(min(index, len(lines) - 1), -1, -1):
        code = mask(lines[earlier]).strip()
        closed = max(closed + code.count("}") - code.count("{"), code.startswith("}"))
        if not closed and (start := _START.match(lines[earlier])):
            return _name(start)
    return ""


def statements(text: str) -> list[tuple[str, int, int]]:
    """Each op that starts a line, with the span from its name to the next op, block or closing brace."""
    masked = mask(text)
    starts = list(_START.finditer(text))
    limits = [start.start() for start in starts[1:]] + [len(text)]
    spans = []
    for start, limit in zip(starts, limits, strict=False):
        begin = start.start("op")
        spans.append((_name(start), begin, _end(masked, begin, limit)))
    return spans


def _name(start: re.Match[str]) -> str:
    return f"transform.{start['bare']}" if start["bare"] else start["op"].lstrip('"')


def _end(masked: str, begin: int, limit: int) -> int:
    depth, counted = 0, begin
    for boundary in _BOUNDARY.finditer(masked, begin, limit):
        depth += masked.count("{", counted, boundary.start()) - masked.count("}", counted, boundary.start())
        counted = boundary.start()
        if depth <= 0 or not boundary[0].endswith("}"):  # else it closes the op's own dictionary
            limit = boundary.start()
            break
    return begin + len(masked[begin:limit].rstrip())


def is_helper(op: str) -> bool:
    """Whether the op only serves a script's other ops, as matching and clean-up do."""
    return bool(_HELPER.fullmatch(op))
