"""A case's `check` text: FileCheck directives with the prefix CHECK, one per line."""

import functools
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass

from .patterns import BadPattern, Numeric, Piece, Regex, Text, Use, demands_text, split_pattern


@dataclass(frozen=True)
class Directive:
    line: int  # 1-based, in the text
    kind: str  # "CHECK", or the suffix: "NEXT", "SAME", "EMPTY", "NOT", "DAG", "LABEL", "COUNT"
    pattern: str  # each run of blanks is one space, as FileCheck reads it
    count: int = 1
    literal: bool = False

    @property
    def name(self) -> str:
        suffix = {"CHECK": "", "COUNT": f"-COUNT-{self.count}"}.get(self.kind, f"-{self.kind}")
        return f"CHECK{suffix}{'{LITERAL}' if self.literal else ''}"

    @property
    def pieces(self) -> tuple[Piece, ...]:
        return (Text(self.pattern),) if self.literal else split_pattern(self.pattern)


@dataclass(frozen=True)
class Flaw:
    line: int
    cause: str
    hint: str


_SUFFIXES = ("NEXT", "SAME", "EMPTY", "NOT", "DAG", "LABEL")
_NAME = (
    rf"CHECK(?:-(?P<kind>{'|'.join(_SUFFIXES)})|-COUNT-(?P<count>0*[1-9]\d{{0,8}}))?"
    r"(?P<literal>\{\s*LITERAL\s*(?:,\s*LITERAL\s*)*\})?"
)
_DIRECTIVE = re.compile(rf"(?<![\w-]){_NAME}:", re.ASCII)
# To FileCheck, RUN: and COM: hide the rest of their line.
_FIRST_KEYWORD = re.compile(rf"(?<![\w-])(?:(?P<hidden>COM|RUN)|{_NAME}):", re.ASCII)
_LEADER = re.compile(r"[ \t]*(?P<comment>//+|#+)?[ \t]*")
_FIRST_WORD = re.compile(r"(?P<word>[\w-]+(?:[ ](?:[A-Z]{3,5})(?=:))?(?:\{\w*\})?)(?P<colon>[ \t]*:)?")
_ALIAS_DEFINITION = re.compile(r"\s*#[^\s#]+ = ")
_REMARKS = ("TODO", "NOTE", "FIXME", "XXX", "NB", "BUG", "WARNING")
_BLANKS = re.compile(r"\t[ \t]*| [ \t]+")
# A case's lines are read when it is loaded and again when it is judged, and cases share many.
_by_line = functools.lru_cache(maxsize=1 << 14)
_ONE_PER_LINE = "write one directive per line, under `check: |`"


def collapse_blanks(text: str) -> str:
    """FileCheck does this to checks and input alike before it compares them."""
    return _BLANKS.sub(" ", text.replace("\r\n", "\n"))


def parse_directives(text: str) -> list[Directive]:
    """The directives that FileCheck would see. `lint_checks` reports the lines that it would not."""
    found = (_directive(number, line) for number, line in _lines(text))
    return [directive for directive in found if directive]


def lint_checks(text: str) -> list[Flaw]:
    """Everything that FileCheck would refuse, or ignore in silence."""
    flaws = [flaw for number, line in _lines(text) if (flaw := _line_flaw(number, line))]
    flawed = {flaw.line for flaw in flaws}
    directives = [directive for directive in parse_directives(text) if directive.line not in flawed]
    flaws += [flaw for directive in directives if (flaw := _pattern_flaw(directive))]
    # A flawed line may be the one that opens the checks or defines a variable, so judge those up to it.
    stop = min((flaw.line for flaw in flaws), default=math.inf)
    flaws += _order_flaws([directive for directive in directives if directive.line < stop], not flaws)
    return sorted(flaws, key=lambda flaw: flaw.line)


def asserts_presence(text: str) -> bool:
    """Whether the checks fail on an output that lacks some particular text."""
    return any(
        directive.kind != "NOT" and not _pattern_flaw(directive) and any(map(demands_text, directive.pieces))
        for directive in parse_directives(text)
    )


def as_comments(text: str) -> str:
    """The directives as the comment lines of a lit test. Prose is left out: lit and opt might obey it."""
    comments = []
    for _, line in _lines(text):
        keyword = _FIRST_KEYWORD.search(line)
        if keyword and not keyword["hidden"]:
            indent = line[: keyword.start()]
            comments.append(
                f"// {'' if indent.strip(' ') else indent}{line[keyword.start() :].rstrip(' ')}\n"
            )
    return "".join(comments)


def _lines(text: str) -> Iterator[tuple[int, str]]:
    return enumerate(text.replace("\r\n", "\n").split("\n"), 1)


@_by_line
def _directive(number: int, line: str) -> Directive | None:
    keyword = _FIRST_KEYWORD.search(line)
    if not keyword or keyword["hidden"]:
        return None
    return Directive(
        line=number,
        kind="COUNT" if keyword["count"] else keyword["kind"] or "CHECK",
        pattern=collapse_blanks(line[keyword.end() :]).strip(" "),
        count=int((keyword["count"] or "1").lstrip("0")),
        literal=bool(keyword["literal"]),
    )


@_by_line
def _line_flaw(number: int, line: str) -> Flaw | None:
    if control := re.search(r"[\x00-\x08\x0a-\x1f\xa0\u200b]", line):
        return Flaw(number, f"the line holds the invisible character {control[0]!r}", "remove it")
    leader = _LEADER.match(line)
    assert leader
    body, comment = line[leader.end() :], leader["comment"]
    if not body or body.startswith("COM:"):
        return None
    first = _DIRECTIVE.match(body)
    if first and not (comment or "").startswith("#"):
        if _DIRECTIVE.search(body, first.end()):
            return Flaw(number, "two directives on one line", f"{_ONE_PER_LINE}; `>` folds lines into one")
        return None
    if _DIRECTIVE.search(body):
        return Flaw(
            number,
            "a directive follows other text on its line",
            "start the line with the directive, or with `COM:` to switch it off",
        )
    if flaw := _spelling_flaw(number, body, bool(comment)):
        return flaw
    if comment and not _ALIAS_DEFINITION.match(line):
        return _prefixed_comment_flaw(number, body)
    return Flaw(number, "the line is not a directive", "continue a pattern with `CHECK-SAME:`")


def _prefixed_comment_flaw(number: int, body: str) -> Flaw | None:
    if refused := re.search(r"(?<![\w-])CHECK-(?:COUNT-\S*|[A-Z]+-[A-Z]+:)", body):
        return Flaw(number, f"FileCheck reads `{refused[0]}` even in a comment", "start the line with `COM:`")
    return None


def _spelling_flaw(number: int, body: str, in_comment: bool) -> Flaw | None:
    first = _FIRST_WORD.match(body)
    if not first:
        return None
    word, colon = first["word"], first["colon"]
    if _DIRECTIVE.fullmatch(f"{word}:"):
        cause = f"a space before the colon of `{word}`" if colon else f"`{word}` lacks its colon"
        return Flaw(number, cause, f"write `{word}:`; FileCheck ignores the line as it stands")
    nearest = _nearest_name(word)
    if nearest and (colon or word.isupper() or word.upper().startswith(("CHECK-", "CHECK_"))):
        return Flaw(number, f"`{word}` is not a directive", f"did you mean `{nearest}:`?")
    if colon == ":" and word.isupper() and not (in_comment and word in _REMARKS):
        return Flaw(
            number, f"`{word}` is not a directive", "a case has the one prefix CHECK; `COM:` comments"
        )
    return None


def _nearest_name(word: str) -> str | None:
    import difflib  # only comments and mistakes come this far

    names = ["CHECK", "CHECK-COUNT-2", "CHECK{LITERAL}", *(f"CHECK-{suffix}" for suffix in _SUFFIXES)]
    return next(iter(difflib.get_close_matches(word.upper()[:40], names, n=1, cutoff=0.75)), None)


@_by_line
def _pattern_flaw(directive: Directive) -> Flaw | None:
    line, name = directive.line, directive.name
    if directive.kind == "EMPTY":
        return Flaw(line, f"`{name}:` takes no pattern", "use `CHECK-NEXT:`") if directive.pattern else None
    if not directive.pattern:
        return Flaw(
            line, f"`{name}:` has no pattern", "outside `check: |`, YAML drops everything from ` #` on"
        )
    try:
        pieces = directive.pieces
    except BadPattern as bad:
        return Flaw(line, bad.cause, bad.hint)
    if directive.kind == "LABEL" and any(_defines(piece) or _uses(piece) for piece in pieces):
        return Flaw(line, f"`{name}:` cannot define or use a variable", "move it to a `CHECK-SAME:` line")
    return None


def _order_flaws(directives: list[Directive], complete: bool) -> list[Flaw]:
    flaws = []
    first = next((directive for directive in directives if directive.kind not in ("NOT", "DAG")), None)
    if first and first.kind in ("NEXT", "SAME", "EMPTY"):
        flaws.append(Flaw(first.line, f"`{first.name}:` has no `CHECK:` before it", "start with `CHECK:`"))
    defined: set[str] = set()
    for directive in _in_matching_order(directives, complete):
        for piece in directive.pieces:
            for name in _uses(piece):
                if name not in defined:
                    hint = f"capture it first, as in `[[{name}:.+]]`"
                    if name.startswith("#"):
                        hint = "`[[#` starts a numeric variable; capture an alias as `#[[MAP:.+]]`"
                    flaws.append(Flaw(directive.line, f"the variable `{name}` is not defined", hint))
                    defined.add(name)  # one report is enough
            if directive.kind != "NOT":
                defined.add(_defines(piece))
    return flaws


def _in_matching_order(directives: list[Directive], complete: bool) -> Iterator[Directive]:
    """A NOT is tried once the match, or the DAG group, that ends its range is known."""
    waiting: list[Directive] = []
    for directive, following in zip(directives, [*directives[1:], None], strict=False):
        if directive.kind == "NOT":
            waiting.append(directive)
            continue
        yield directive
        if not (directive.kind == "DAG" and following and following.kind == "DAG"):
            yield from waiting
            waiting.clear()
    if complete:
        yield from waiting


def _defines(piece: Piece) -> str:
    if isinstance(piece, Numeric) and piece.name:
        return f"#{piece.name}"
    return piece.name if isinstance(piece, Regex) else ""


def _uses(piece: Piece) -> tuple[str, ...]:
    if isinstance(piece, Numeric):
        return tuple(f"#{name}" for name in piece.uses)
    return (piece.name,) if isinstance(piece, Use) else ()
