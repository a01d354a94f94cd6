"""Holding a result against the known failures that name its case."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..read.model import KnownFailure
from ..results.records import Result
from ..toolchains.toolchain import Toolchain


def applying(failures: Sequence[KnownFailure], toolchain: Toolchain, runner: str) -> list[KnownFailure]:
    return [
        failure
        for failure in failures
        if runner in (failure.runners or [runner]) and any(build.holds(toolchain) for build in failure.builds)
    ]


def with_known(result: Result, failures: Sequence[KnownFailure], toolchain: Toolchain) -> Result:
    """Another kind of failure, or a pass, leaves the entry stale, and that fails the run."""
    listed = applying(failures, toolchain, result.runner)
    if not listed or result.status == "unsupported":
        return result
    for failure in listed:
        texts = (f"{finding.message}\n{finding.detail}" for finding in result.findings)
        if failure.status == result.status and any(failure.signature in text for text in texts):
            return replace(result, known=failure.reason)
    first = listed[0]
    return replace(result, stale=f"{first.file}:{first.line} expects {first.status}: {first.reason}")
