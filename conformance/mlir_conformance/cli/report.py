"""`report`."""

import argparse
from pathlib import Path

from ..render.reports import write_run_reports
from ..render.terminal import print_run
from ..results.merge import merge_runs
from ..results.store import load_run
from . import arguments


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "results", nargs="+", type=Path, metavar="RESULTS", help="a results file, or a folder that holds one"
    )
    arguments.add_reports(parser)


def main(args: argparse.Namespace) -> int:
    run = merge_runs([load_run(path) for path in args.results])
    write_run_reports(run, args.out)
    print_run(run, args.out)
    return run.exit_status
