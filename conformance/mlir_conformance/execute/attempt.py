"""Executes a batch of pairs once: on one build, with one lowering for each pair."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from mlir_conformance.execute import constraints
from mlir_conformance.execute.batch import Failure, run_opt
from mlir_conformance.execute.compare import Agreement, Comparison, Finding
from mlir_conformance.execute.datatypes import NotRunnable, read_type
from mlir_conformance.execute.harness import Program, call_limits, run_programs
from mlir_conformance.execute.inputs import build_trial, find_signatures
from mlir_conformance.execute.lowering import FIRST, Lowering, lower
from mlir_conformance.execute.printed import Module, read_functions, read_module
from mlir_conformance.execute.settings import Settings
from mlir_conformance.execute.trial import Run, Trial
from mlir_conformance.toolchains.build import Build


@dataclass(frozen=True)
class Task:
    before: Module
    after: Module
    settings: Settings
    lowering: Lowering = FIRST
    trials: tuple[Trial, ...] = ()


@dataclass(frozen=True)
class Obstacle:
    verdict: Literal["not-runnable", "not-lowered"]
    summary: str
    final: bool = False  # another lowering or build would meet it too


Answer = Finding | tuple[Agreement, ...] | Obstacle


def with_trials(build: Build, tasks: Mapping[int, Task], timeout: float) -> dict[int, Task | Obstacle]:
    """Gives inputs to each task that has none yet."""
    prepared: dict[int, Task | Obstacle] = dict(tasks)
    signatures = {}
    for key, task in tasks.items():
        try:
            if not task.trials:
                signatures[key] = find_signatures(task.before, task.settings)
        except NotRunnable as error:
            prepared[key] = Obstacle("not-runnable", str(error), final=True)
    open_sized = [
        tasks[key].before for key, found in signatures.items() if any(s.needs_constraints for s in found)
    ]
    # Generalising also erases dead code, whose constraints matter if the script revives it.
    generic = run_opt(build, constraints.FLAGS, [m for m in open_sized if "linalg." not in m.body], timeout)
    with_linalg = [module for module in open_sized if module not in generic]
    generic |= run_opt(build, [constraints.GENERALIZE, *constraints.FLAGS], with_linalg, timeout)
    for key, found in signatures.items():
        task = tasks[key]
        ir = generic.get(task.before, "")
        if isinstance(ir, Failure):
            prepared[key] = Obstacle("not-runnable", f"the original does not lower: {ir.cause}")
            continue
        demands = constraints.Constraints(ir) if ir else None
        try:
            trials = tuple(build_trial(s, task.settings, task.before, task.after, demands) for s in found)
            prepared[key] = replace(task, trials=trials)
        except NotRunnable as error:
            prepared[key] = Obstacle("not-runnable", str(error), final=True)
    return prepared


def translate(
    source: Build, target: Build, modules: Sequence[Module], timeout: float
) -> dict[Module, Module]:
    """Modules as the target prints them. What it cannot parse goes by way of the generic form."""
    printed = run_opt(target, [], modules, timeout)
    foreign = [module for module, text in printed.items() if isinstance(text, Failure)] if source.opt else []
    generic = {
        module: read_module(text)
        for module, text in run_opt(source, ["--mlir-print-op-generic"], foreign, timeout).items()
        if isinstance(text, str)
    }
    reprinted = run_opt(target, [], generic.values(), timeout)
    printed |= {module: reprinted[form] for module, form in generic.items()}
    return {
        module: read_module(text) if isinstance(text, str) else module for module, text in printed.items()
    }


def attempt(build: Build, tasks: Mapping[int, Task], timeout: float) -> dict[int, Answer]:
    sides = [(module, task.lowering) for task in tasks.values() for module in (task.before, task.after)]
    lowered = lower(build, sides, timeout)
    answers: dict[int, Answer] = {}
    programs: dict[int, tuple[list[Program], list[Program] | Obstacle]] = {}
    for key, task in tasks.items():
        before, after = lowered[task.before, task.lowering], lowered[task.after, task.lowering]
        if isinstance(before, Failure):
            answers[key] = Obstacle(
                "not-runnable", f"the original does not lower: {before.cause}", before.too_slow
            )
        elif cause := _uncallable(task, before):
            answers[key] = Obstacle("not-runnable", cause)
        else:
            programs[key] = (
                [Program(before, trial) for trial in task.trials],
                _transformed(task, before, after),
            )
    wanted = [p for sides_ in programs.values() for side in sides_ if isinstance(side, list) for p in side]
    runs = run_programs(build, wanted, timeout)
    for key, (originals, transformed) in programs.items():
        answers[key] = _judge(tasks[key], originals, transformed, runs, timeout)
    return answers


def _uncallable(task: Task, lowered: Module) -> str:
    functions = read_functions(lowered.body)
    for trial in task.trials:
        words = sum(3 + 2 * len(type_.shape) if type_.in_memory else 1 for type_ in trial.arguments)
        if trial.function not in functions or len(functions[trial.function].arguments) != words:
            return (
                f"{task.lowering.name} does not leave @{trial.function} with the default calling convention"
            )
    return ""


def _transformed(task: Task, before: Module, after: Module | Failure) -> list[Program] | Obstacle:
    if isinstance(after, Failure):
        return Obstacle("not-lowered", f"the transformed IR does not lower: {after.cause}", after.too_slow)
    old, new, source = (read_functions(module.body) for module in (before, after, task.after))
    for trial in task.trials:
        name = trial.function
        if name not in new or not new[name].has_body:
            return Obstacle("not-lowered", f"the script removes @{name}", final=True)
        same = (old[name].arguments, old[name].results) == (new[name].arguments, new[name].results)
        if same and name in source and not source[name].lowered:
            same = _same_values(trial, source[name].arguments + source[name].results)
        if not same:
            return Obstacle("not-lowered", f"the script changes the signature of @{name}", final=True)
    return [Program(after, trial) for trial in task.trials]


def _same_values(trial: Trial, texts: Sequence[str]) -> bool:
    """A tensor may have become a memref, which is called in the same way."""
    try:
        types = [read_type(text) for text in texts]
    except NotRunnable:
        return False
    return len(types) == len(trial.arguments + trial.results) and all(
        old.element == new.element
        and all(None in sizes or sizes[0] == sizes[1] for sizes in zip(old.shape, new.shape, strict=False))
        for old, new in zip(trial.arguments + trial.results, types, strict=True)
    )


def _judge(
    task: Task,
    originals: Sequence[Program],
    transformed: Sequence[Program] | Obstacle,
    runs: Mapping[Program, tuple[Run, ...] | Failure],
    timeout: float,
) -> Answer:
    """A finding in one function outranks an obstacle in another."""
    agreements = []
    obstacle = None
    for number, original in enumerate(originals):
        before = runs[original]
        if isinstance(before, Failure):
            return Obstacle("not-runnable", f"the original does not run: {before.cause}", before.too_slow)
        patience = call_limits(timeout)[1] / 4
        comparison = Comparison(
            original.trial, task.settings, task.before.body, task.after.body, before, patience
        )
        try:
            if finding := comparison.check_original():
                return finding
            if isinstance(transformed, Obstacle):
                return transformed
            after = runs[transformed[number]]
            if isinstance(after, Failure):
                return Obstacle(
                    "not-lowered", f"the transformed IR does not compile: {after.cause}", after.too_slow
                )
            judged = comparison.judge(after)
        except NotRunnable as error:
            obstacle = obstacle or Obstacle("not-runnable", str(error), final=True)
            continue
        if isinstance(judged, Finding):
            return judged
        agreements.append(judged)
    return obstacle or tuple(agreements)
