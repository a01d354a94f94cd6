"""Finding the attributes of a script that their op ignores."""

import re
from collections.abc import Sequence

from ..ir.attributes import Attribute, attributes, has_dictionary, loose_attributes
from ..resolve.job import Call, Job, Task
from .observation import Observer

Ignored = tuple[tuple[str, str], ...]  # op and attribute

_GENERIC = Call(generic=True)
_NUMBER = re.compile(r"\b\d+\b")


def ignored_attributes(jobs: Sequence[Job], observe: Observer) -> list[Ignored | None]:
    """For jobs whose input parses. None where the build cannot print it in generic form."""
    # Scripts that differ in their numbers alone have the same attributes.
    shapes = [
        _NUMBER.sub("0", job.script.value) if job.script and has_dictionary(job.script.value) else ""
        for job in jobs
    ]
    examples = {shape: job for shape, job in zip(shapes, jobs, strict=True) if shape}
    printed = observe([Task(job.layout.text, _GENERIC) for job in examples.values()])
    generics = {shape: found.after for shape, found in zip(examples, printed, strict=True) if found.after}
    loose = [(shape, found) for shape, generic in generics.items() for found in loose_attributes(generic)]
    # An op without properties, as all are up to MLIR 16, keeps even its own attributes outside `<{...}>`.
    # It gives them away by refusing a senseless value.
    trials = observe([Task(_spoiled(generics[shape], found), Call()) for shape, found in loose])
    ignored = {shape: _dropped(examples[shape], generic) for shape, generic in generics.items()}
    for (shape, found), trial in zip(loose, trials, strict=True):
        if trial.outcome != "failed":
            ignored[shape] += ((found.op, found.name),)
    return [ignored.get(shape) if shape else () for shape in shapes]


def _spoiled(generic: str, found: Attribute) -> str:
    return f'{generic[: found.start]} "{found.name}" = loc(unknown){generic[found.end :]}'


def _dropped(job: Job, generic: str) -> Ignored:
    """Of a script that is itself in generic form, an unknown name in `<{...}>` just disappears."""
    kept = {(found.op, found.name) for found in attributes(generic)}
    written = [(found.op, found.name) for found in attributes(job.layout.text) if found.declared]
    return tuple(entry for entry in written if entry not in kept)
