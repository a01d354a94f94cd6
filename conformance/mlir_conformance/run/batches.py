"""Running many inputs in few processes, so that a crash or a hang still costs only its own case."""

import enum
import itertools
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from ..process import Finished
from .observation import Observation

T = TypeVar("T")


class Retry(enum.Enum):
    TOGETHER = enum.auto()  # not reached, or its output was lost with the process
    ALONE = enum.auto()  # it may be the cause, or what it printed is ambiguous
    HUNG = enum.auto()  # alone, and that is its second try


# Given one item, an attempt gives an observation. Given more, at least one is settled or sent alone.
Attempt = Callable[[Sequence[T]], Sequence[Observation | Retry]]


def settle(items: Sequence[T], attempt: Attempt[T]) -> list[Observation]:
    settled: dict[int, Observation] = {}
    groups = [list(range(len(items)))] if items else []
    while groups:
        group = groups.pop()
        outcomes = attempt([items[index] for index in group]) if len(group) > 1 else [Retry.ALONE]
        pairs = list(zip(group, outcomes, strict=True))
        for index, outcome in pairs:
            if isinstance(outcome, Observation):
                settled[index] = outcome
            elif outcome is not Retry.TOGETHER:
                settled[index] = _alone(items[index], attempt, hung=outcome is Retry.HUNG)
        runs = itertools.groupby(pairs, key=lambda pair: pair[1] is Retry.TOGETHER)
        groups += [[index for index, _ in run] for again, run in runs if again]
    return [settled[index] for index in range(len(items))]


def blame(finished: Finished, timeout: float) -> Retry:
    """For the input at which a batch stopped. The time may have run out through no fault of its own."""
    return Retry.HUNG if finished.ending == "timeout" and finished.idle > timeout / 2 else Retry.ALONE


def _alone(item: T, attempt: Attempt[T], hung: bool) -> Observation:
    [observation] = attempt([item])
    assert isinstance(observation, Observation)
    if observation.outcome != "timeout":
        return replace(observation, flaky=hung)
    return observation if hung else _alone(item, attempt, hung=True)
