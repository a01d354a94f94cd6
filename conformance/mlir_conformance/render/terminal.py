"""Results in the terminal."""

from collections import Counter
from pathlib import Path
from textwrap import indent

from ..results.records import Run


def print_run(run: Run, out: Path) -> None:
    alike: dict[tuple[object, ...], list[int]] = {}
    for index, result in enumerate(run.results):
        if not result.as_expected:
            alike.setdefault((result.case, result.status, result.findings, result.stale), []).append(index)
    for indices in list(alike.values())[:30]:
        results = [run.results[index] for index in indices]
        result = results[0]
        print(f"{result.status.upper()} {result.case} on", *(f"{r.toolchain}/{r.runner}" for r in results))
        if result.stale:
            print(f"  stale known failure: {result.stale}")
        for finding in result.findings:
            print(f"  {finding.file}:{finding.line}: {finding.message}")
            for text in filter(None, (finding.source, finding.detail)):
                print(indent(text.rstrip(), "    "))
        if any(finding.kind == "check" for finding in result.findings):
            print(indent("\n".join(result.output.splitlines()[:40]), "    | "))
        print(f"  {result.command}\n")
    for toolchain in run.toolchains:
        for contradiction in toolchain.contradictions:
            print(f"{toolchain.name} contradicts {contradiction.change}: {contradiction.reason}")
        own = (result for result in run.results if result.toolchain == toolchain.name)
        print(toolchain.name, dict(Counter("known" if result.known else result.status for result in own)))
    for left_out in run.left_out:
        print(f"left out {left_out.name}: {left_out.reason}")
    print(f"exit status {run.exit_status}; reports in {out}")
