"""The files under `--out`."""

from pathlib import Path

from ..results.records import Run
from ..results.store import RESULTS_FILE, save_run


def write_run_reports(run: Run, out: Path) -> None:
    save_run(run, out / RESULTS_FILE)
