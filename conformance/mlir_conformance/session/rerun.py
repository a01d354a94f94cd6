"""Executing the cases whose IR moved, although they did not ask for it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import msgspec

from ..compare.moves import Move
from ..execute.outcome import Execution, Pair
from ..judge.finding import status_of
from ..results.records import Result
from ..toolchains.build import Build
from .matrix import Options
from .numbers import execute, execution_findings, payloads_of


def with_numbers(moves: Sequence[Move], get_build: Callable[[], Build], options: Options) -> list[Move]:
    """A move becomes a miscompile if the new IR computes neither what the payload nor what the old IR does."""
    suspects = {
        index: move.new
        for index, move in enumerate(moves)
        if move.new
        and move.new.output
        and (move.kind == "drift" or (move.kind == "broken" and move.fails_only_checks))
    }
    executions = {index: result.execution for index, result in suspects.items() if result.execution}
    if unexecuted := {index: result for index, result in suspects.items() if not result.execution}:
        payloads = payloads_of(list(unexecuted.values()), get_build(), options.timeout)
        pairs = {
            index: Pair(before, suspects[index].output)
            for index, before in zip(unexecuted, payloads, strict=True)
        }
        executions |= _execute(pairs, get_build, options)
    # Some scripts are meant to change the numbers, and did so on the old side too.
    doubtful = {
        index: Pair(old.output, suspects[index].output)
        for index, execution in executions.items()
        if execution.verdict == "miscompile" and (old := moves[index].old) and old.output
    }
    as_before = {
        index for index, found in _execute(doubtful, get_build, options).items() if found.verdict == "same"
    }
    updated = list(moves)
    for index, execution in executions.items():
        if index in as_before:
            summary = "the script changes the numbers, just as it did on the old side"
            execution = Execution("not-runnable", summary, execution.detail, execution.executed_by)
        new: Result = msgspec.structs.replace(suspects[index], execution=execution)
        kind = "miscompile" if execution.verdict == "miscompile" else moves[index].kind
        updated[index] = replace(moves[index], kind=kind, new=new)
    return updated


def executed(result: Result, build: Build, timeout: float) -> Result:
    """As if its case said `execute: true`."""
    if result.execution or not result.output:
        return result
    pair = Pair(payloads_of([result], build, timeout)[0], result.output)
    execution = execute([pair], build, timeout)[pair]
    findings = execution_findings(execution) + result.findings
    reason = findings[0].message if findings else ""
    return msgspec.structs.replace(
        result, execution=execution, findings=findings, status=status_of(findings), reason=reason
    )


def _execute(
    pairs: dict[int, Pair], get_build: Callable[[], Build], options: Options
) -> dict[int, Execution]:
    pairs = {index: pair for index, pair in pairs.items() if pair.before}
    found = execute(list(pairs.values()), get_build(), options.timeout, options.jobs) if pairs else {}
    return {index: found[pair] for index, pair in pairs.items()}
