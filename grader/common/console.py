"""The terminal."""

import sys
import time
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

from rich.console import Console

T = TypeVar("T")


def plain_console() -> Console:
    """One that reads no markup into what it prints, so that other people's text stays text."""
    width = None if sys.stdout.isatty() else 120
    return Console(markup=False, emoji=False, highlight=False, width=width)


def with_progress(items: Iterable[T], label: str, total: int) -> Iterator[T]:
    """Show a bar on a terminal. It starts no thread, since the caller may fork."""
    if not sys.stderr.isatty():
        yield from items
        return
    from rich.progress import BarColumn, MofNCompleteColumn, Progress

    first = list(islice(rest := iter(items), 1))  # Getting started may show a bar of its own.
    console, drawn, columns = Console(stderr=True), 0.0, (label, BarColumn(), MofNCompleteColumn())
    with Progress(*columns, console=console, auto_refresh=False, transient=True) as bar:
        task = bar.add_task(label, total=total)
        for done, item in enumerate(chain(first, rest), 1):
            if time.monotonic() - drawn > 0.1:
                bar.update(task, completed=done, refresh=True)
                drawn = time.monotonic()
            yield item
