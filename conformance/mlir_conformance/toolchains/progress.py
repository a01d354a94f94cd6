"""Tell the user, on stderr, about a download."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TextColumn, TransferSpeedColumn


def announce(name: str, source: str, size: int) -> None:
    amount = f": {size / 1e6:.0f} MB to download" if size else ""
    print(f"Installing {name} from {source}{amount}", file=sys.stderr, flush=True)


@contextmanager
def download_bar(name: str, source: str, size: int) -> Iterator[Callable[[int], None]]:
    """Yields a function that takes the number of bytes so far. Only a terminal gets the bar."""
    announce(name, source, size)
    columns = (TextColumn("{task.description}"), BarColumn(), DownloadColumn(), TransferSpeedColumn())
    console = Console(stderr=True)
    with Progress(
        *columns, console=console, transient=True, redirect_stdout=False, disable=not sys.stderr.isatty()
    ) as progress:
        task = progress.add_task(name, total=size)
        yield lambda done: progress.update(task, completed=done)
