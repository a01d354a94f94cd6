"""Asking a build what it can do and which changes it has. A version number cannot tell."""

import re
from collections.abc import Callable, Collection, Sequence

from ..read.conditions import Condition, questions
from ..read.model import Change
from ..resolve.job import Call, Job, Task
from ..resolve.layout import lay_out
from ..resolve.resolver import ANCHORED, BARE_SEQUENCES, TEST_INTERPRETER, Resolver
from ..run.observation import Observation
from ..toolchains.build import Build
from ..toolchains.toolchain import Toolchain
from .cache import Cache
from .tools import DEFAULT_TIMEOUT, Tools, release_of

_EMPTY = "module {\n}\n"
_UNKNOWN = re.compile(r"does not refer to a registered pass|is unknown|not found for custom op")
# A crash or a hang is no answer: it is not remembered, and it never turns a case into a skip.
_Answer = bool | None


def probe(
    build: Build,
    changes: Sequence[Change],
    conditions: set[Condition],
    cache: Cache,
    timeout: float = DEFAULT_TIMEOUT,
) -> Toolchain:
    """Finds out all that the conditions and the changes depend on."""
    tools = Tools(build, timeout)

    def ask(names: Sequence[str], answer: Callable[[list[str]], list[_Answer]]) -> dict[str, _Answer]:
        keys = {name: cache.key(build, "probe", name) for name in names}
        remembered = cache.get(keys.values())
        answers: dict[str, _Answer] = {
            name: bool(remembered[key]) for name, key in keys.items() if key in remembered
        }
        if open_names := [name for name in names if name not in answers]:
            answers.update(zip(open_names, answer(open_names), strict=True))
            cache.put(
                (keys[name], b"y" if answers[name] else b"")
                for name in open_names
                if answers[name] is not None
            )
        return answers

    anchored = not build.opt or ask([ANCHORED], lambda _: [_needs_anchor(tools)])[ANCHORED] is not False
    interpreter, test_interpreter = f"pass:{build.interpreter_pass}", f"pass:{TEST_INTERPRETER}"
    conditions = conditions.union(*(change.probe.conditions for change in changes))
    names = sorted({interpreter}.union(*map(questions, conditions)))
    answers = ask(names, lambda names: _existence(tools, names, anchored))
    facts = {name for name, answer in answers.items() if answer is not False}
    abilities = {
        "opt": build.opt,
        "bindings": build.bindings,
        "runner": build.runner,
        "assertions": build.assertions,
    }
    abilities |= {ANCHORED: anchored, "interpreter": interpreter in facts}
    if (
        interpreter not in facts
        and ask([test_interpreter], lambda names: _existence(tools, names, anchored))[test_interpreter]
    ):
        abilities["test-interpreter"] = True
        abilities[BARE_SEQUENCES] = ask([BARE_SEQUENCES], lambda _: [_takes_bare_sequence(tools, anchored)])[
            BARE_SEQUENCES
        ]
    facts |= {name for name, present in abilities.items() if present}

    resolver = Resolver(Toolchain(build, frozenset(facts)), ())
    jobs = {
        f"{change.id} {change.probe.digest}": (change, resolver.resolve(change.probe)) for change in changes
    }
    runnable = {name: job for name, (_, job) in jobs.items() if isinstance(job, Job)}
    # A build that cannot answer the simplest question would spend a time limit on each probe.
    asked = list(runnable) if answers[interpreter] is not None else []
    passed = ask(asked, lambda names: _passes(tools, [runnable[name] for name in names]))
    verdicts = {jobs[name][0]: answer for name, answer in passed.items() if answer is not None}
    present = {change.id for change, answer in verdicts.items() if answer}
    return Toolchain(build, frozenset(facts | present), _contradictions(build, verdicts))


def existing(tools: Tools, ops: Collection[str]) -> set[str]:
    """Those of the ops that the build has."""
    return {op for op, answer in zip(ops, _existence(tools, list(ops), True), strict=True) if answer}


def _answered(observation: Observation, answer: bool) -> _Answer:
    return answer if observation.outcome in ("ok", "failed") else None


def _needs_anchor(tools: Tools) -> _Answer:
    [seen] = tools.observe([Task(_EMPTY, Call(passes="cse", anchored=False))])
    return _answered(seen, seen.outcome != "ok")


def _takes_bare_sequence(tools: Tools, anchored: bool) -> _Answer:
    call = Call(TEST_INTERPRETER, TEST_INTERPRETER, anchored=anchored)
    [seen] = tools.observe([Task(lay_out("", "", "sequence").text, call)])
    return _answered(seen, seen.outcome == "ok")


def _existence(tools: Tools, names: list[str], anchored: bool) -> list[_Answer]:
    """An op is followed by nonsense, so that the parser stops at once: on its name, or after it."""
    tasks = [
        Task(_EMPTY, Call(passes=name.removeprefix("pass:"), anchored=anchored))
        if name.startswith("pass:")
        else Task(f"{name} ]\n", Call())
        for name in names
    ]
    return [
        _answered(seen, not _UNKNOWN.search(f"{seen.log} {[found.message for found in seen.diagnostics]}"))
        for seen in tools.observe(tasks)
    ]


def _passes(tools: Tools, jobs: list[Job]) -> list[_Answer]:
    """A crash may be the very behaviour that a change ended."""
    trials = tools.try_jobs(jobs)
    undecided = [any(finding.kind in ("timeout", "ours") for finding in trial.findings) for trial in trials]
    return [None if unknown else not trial.findings for trial, unknown in zip(trials, undecided, strict=True)]


def _contradictions(build: Build, verdicts: dict[Change, bool]) -> tuple[tuple[str, str], ...]:
    """A snapshot of trunk may stand on either side of a change made for its own release."""
    release = release_of(build)
    if not re.fullmatch(r"\d+\.[1-9]\d*\.\d+|1\d\.0\.\d+", build.version):
        return ()
    return tuple(
        (
            change.id,
            f"declared from {change.since} on, "
            f"but its probe {'passes' if present else 'fails'} on {build.version}",
        )
        for change, present in verdicts.items()
        if present != (release >= change.since)
    )
