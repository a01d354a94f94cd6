"""Every other command beside a cold `run` of the same cases: `python benchmarks/commands.py [SIZE...]`."""

import argparse
import tempfile
from dataclasses import replace
from pathlib import Path

from speed import TOOLS, measure
from workloads import samples, write_cases, write_lit_tests

from mlir_conformance import api

OLD, NEW = "conda-21", "deb-22"  # the samples are spelt for OLD, so all of them break on NEW


def timings(size: int, root: Path) -> dict[str, float]:
    def folder() -> Path:
        return Path(tempfile.mkdtemp(dir=root)) / "suite"

    def cases(checked: bool = True) -> Path:
        listed = samples(size, keyword=False)
        write_cases(path := folder(), listed if checked else [replace(each, check="") for each in listed])
        return path

    def lit_tests() -> Path:
        write_lit_tests(path := folder(), samples(size, keyword=False), api.get_toolchain(OLD), per_file=10)
        return path

    def ours(*arguments: object, status: int = 0) -> float:
        return measure([TOOLS / "mlir-conformance", *arguments], status=status)[0]

    old, results, gated = ("-t", OLD), folder(), cases()
    upgrade = ("--from", OLD, "--to", NEW)
    return {
        "run": ours("run", gated, *old, "--out", results),
        "run, lit tests": ours("run", lit_tests(), *old, "--out", folder()),
        "run --runner lit": ours("run", cases(), *old, "--runner", "lit", "--out", folder()),
        "gate, saved against live": ours(
            "gate", gated, "--from", results, "--to", NEW, "--out", folder(), status=1
        ),
        "gate, both live": ours("gate", cases(), *upgrade, "--out", folder(), status=1),
        "gate, lit tests": ours("gate", lit_tests(), *upgrade, "--out", folder(), status=1),
        "report": ours("report", results, "--out", folder()),
        "expand": ours("expand", cases(), *old, "--out", folder()),
        "bless": ours("bless", cases(checked=False), *old),
        "lint": ours("lint", cases(), *old),
        "import": ours("import", lit_tests(), *old, "--out", folder()),
        "migrate": ours("migrate", cases(), *upgrade),
        "migrate, lit tests": ours("migrate", lit_tests(), *upgrade),
        "pytest": measure([TOOLS / "pytest", cases(), "--mlir-toolchain", OLD, "-p", "no:cacheprovider"])[0],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[10, 1000], metavar="SIZE")
    sizes = parser.parse_args().sizes
    with tempfile.TemporaryDirectory() as root:
        timings(1, Path(root))  # probes the toolchains, which only the first run ever does
        columns = [timings(size, Path(root)) for size in sizes]
    print(f"{'cases':26}", *(f"{size:8}" for size in sizes))
    for command in columns[0]:
        print(f"{command:26}", *(f"{column[command]:6.2f} s" for column in columns))


if __name__ == "__main__":
    main()
