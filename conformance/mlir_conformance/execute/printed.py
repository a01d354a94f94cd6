"""Reads IR as MLIR prints it: an op a line, and indentation that follows the nesting."""

import re
from dataclasses import dataclass

from ..ir.lexer import OPEN_STRING

STRING = f'{OPEN_STRING}"'
NAME = rf"{STRING}|[\w$.]+"
_TOKEN = re.compile(rf"{STRING}|->|>=|<=|[<(\[{{}}\])>,]")
_FUNCTION = re.compile(rf"^ *(?:func|llvm)\.func ((?:\w+ )*)@({NAME})(\(.*)$", re.MULTILINE)
_MODULE = re.compile(r'( *)(?:(?:builtin\.)?module\b.*|"builtin\.module".*)\{')


@dataclass(frozen=True)
class Module:
    aliases: str
    body: str
    resources: str = ""

    def text(self, name: str = "") -> str:
        return f"{self.aliases}module {name}{{\n{self.body}}}\n{self.resources}"


@dataclass(frozen=True)
class Function:
    name: str  # as printed, so in quotes if it needs them
    arguments: tuple[str, ...]
    results: tuple[str, ...]
    public: bool
    has_body: bool
    lowered: bool  # an llvm.func


def read_module(text: str) -> Module:
    """Nested modules dissolve into the outer one, since only its functions can be called."""
    code, brace, resources = text.partition("\n{-#")
    aliases, body = [], []
    closers: list[str] = []
    for line in code.splitlines():
        if opened := _MODULE.fullmatch(line):
            closers.append(opened[1] + "}")
        elif closers and line.startswith(closers[-1]):
            closers.pop()
        elif line.startswith(("#", "!")):
            aliases.append(line + "\n")
        elif line.strip():
            body.append(line + "\n")
    return Module("".join(aliases), "".join(body), brace + resources)


def read_functions(text: str) -> dict[str, Function]:
    functions = {}
    for match in _FUNCTION.finditer(text):
        arguments, rest = enclosed(match[3])
        if rest.startswith(" -> ("):
            results = [_type(entry) for entry in split(enclosed(rest[4:])[0])]
        else:
            results = [_type(rest[4:])] if rest.startswith(" -> ") else []
        functions[match[2]] = Function(
            name=match[2],
            arguments=tuple(_type(re.sub(r"^%\S+: ", "", entry)) for entry in split(arguments)),
            results=tuple(results),
            public=not {"private", "nested", "internal"} & set(match[1].split()),
            has_body=rest.endswith("{"),
            lowered=match[0].lstrip().startswith("llvm"),
        )
    return functions


def _type(text: str) -> str:
    """The type at the start of the text, without the attributes or location that follow it."""
    head = re.match(r"[^ <]*", text)
    assert head
    return text.removesuffix(enclosed(text)[1]) if text[head.end() :].startswith("<") else head[0]


def enclosed(text: str) -> tuple[str, str]:
    """What stands inside the first bracket, and what follows its partner."""
    depth = start = 0
    for token in _TOKEN.finditer(text):
        if token[0] in ("<", "(", "[", "{"):
            start = start or token.end()
            depth += 1
        elif token[0] in (">", ")", "]", "}"):
            depth -= 1
            if not depth:
                return text[start : token.start()], text[token.end() :]
    return text[start:], ""


def split(text: str) -> list[str]:
    """Splits at the commas outside brackets and strings."""
    parts = []
    depth = start = 0
    for token in _TOKEN.finditer(text):
        depth += (token[0] in ("<", "(", "[", "{")) - (token[0] in (">", ")", "]", "}"))
        if token[0] == "," and not depth:
            parts.append(text[start : token.start()].strip())
            start = token.end()
    return [*parts, text[start:].strip()] if text.strip() else []
