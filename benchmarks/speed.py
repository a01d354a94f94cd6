"""Us, stock lit and bare opt on the same cases, side by side: `python benchmarks/speed.py [SIZE...]`."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from workloads import Sample, joined, samples, write_cases, write_lit_tests

from mlir_conformance import api

TOOLS = Path(sys.executable).parent
LIT_LIMIT = 2000  # cases; lit needs ten minutes for 20,000


def measure(*commands: list[object], status: int = 0) -> tuple[float, int]:
    """The wall time of commands that run at once, and the peak memory of their largest process in MB."""
    start, memory = time.perf_counter(), 0
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    for process in [subprocess.Popen(list(map(str, command)), **quiet) for command in commands]:
        _, ended, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(ended)
        assert process.returncode == status, f"{process.args} ended with {process.returncode}"
        memory = max(memory, usage.ru_maxrss >> 10)
    return time.perf_counter() - start, memory


class Bench:
    def __init__(self, toolchain: str, jobs: int, root: Path) -> None:
        self.build = api.get_toolchain(toolchain)
        self.jobs = jobs
        self.root = root
        self.keyword = int(self.build.version.partition(".")[0]) >= 22
        self.ours(self.cases(self.samples(1)))  # probes the toolchain, which only the first run ever does

    def samples(self, count: int, broken: bool = False) -> list[Sample]:
        return samples(count, self.keyword, broken)

    def folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.root)) / "suite"

    def cases(self, listed: list[Sample]) -> Path:
        write_cases(folder := self.folder(), listed)
        return folder

    def ours(self, folder: Path, runner: str = "opt", status: int = 0) -> tuple[float, int]:
        options = [
            "-t",
            self.build.name,
            "--runner",
            runner,
            "-j",
            self.jobs,
            "--out",
            folder.parent / "reports",
        ]
        return measure([TOOLS / "mlir-conformance", "run", folder, *options], status=status)

    def lit(self, listed: list[Sample], per_file: int = 1, status: int = 0) -> float:
        write_lit_tests(folder := self.folder(), listed, self.build, per_file)
        return measure([TOOLS / "lit", "-q", "-j", self.jobs, folder], status=status)[0]

    def floor(self, listed: list[Sample]) -> float:
        (folder := self.folder()).mkdir()
        files = {
            folder / f"{job}.mlir": listed[job :: self.jobs] for job in range(min(self.jobs, len(listed)))
        }
        for file, share in files.items():
            file.write_text(joined(share))
        return measure(
            *([self.build.opt, file, "--split-input-file", "--transform-interpreter"] for file in files)
        )[0]


def compare(bench: Bench, size: int) -> None:
    def best(way, times=7 if size == 1 else 1):
        return min(way(bench.samples(size)) for _ in range(times))

    seconds, memory = best(lambda listed: bench.ours(bench.cases(listed)))
    floor = best(bench.floor)
    print(
        f"{size} cases on {bench.build.name}: {seconds:.2f} s, {memory} MB; "
        f"bare opt {floor:.2f} s ({seconds / floor:.2f} of it)"
    )
    if size > LIT_LIMIT:
        return
    lit = best(bench.lit)
    report("lit, a file per case", lit, seconds)
    if size < 100:
        return
    report("lit, ten chunks per file", best(lambda listed: bench.lit(listed, 10)), seconds)
    folder = bench.cases(listed := bench.samples(size))
    bench.ours(folder)
    write_cases(folder, [replace(listed[0], check=listed[0].check + "CHECK: return\n"), *listed[1:]])
    report("lit, against our run after one edit", lit, bench.ours(folder)[0])
    broken = bench.samples(size, broken=True)
    report(
        "lit, with half failing and 1% crashing",
        bench.lit(broken, status=1),
        bench.ours(bench.cases(broken), status=1)[0],
    )


def report(title: str, theirs: float, ours: float) -> None:
    print(f"  {title}: {theirs:.2f} s against our {ours:.2f} s, {theirs / ours:.1f}x", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[1, 200, 2000, 20_000], metavar="SIZE")
    parser.add_argument("-t", default="deb-22", help="for opt, lit and the floor")
    parser.add_argument("--bindings", default="conda-19", help="for the python runner, and lit beside it")
    parser.add_argument("-j", type=int, default=os.cpu_count())
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as root:
        bench, bindings = (Bench(name, args.j, Path(root)) for name in (args.t, args.bindings))
        for size in args.sizes:
            compare(bench, size)
            if 100 <= size <= LIT_LIMIT:
                listed = bindings.samples(size)
                ours = bindings.ours(bindings.cases(listed), "python")[0]
                report(f"lit on {args.bindings}, against our python runner", bindings.lit(listed), ours)


if __name__ == "__main__":
    main()
