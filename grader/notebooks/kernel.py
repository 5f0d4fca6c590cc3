"""The cells that a notebook's kernel has run, as one file."""

import sys
from collections.abc import Hashable
from functools import cache
from typing import Any

from grader.common.errors import KataError
from grader.source.cells import flatten, python_lines
from grader.source.statements import split


class Cells:
    """The latest text of every cell that this kernel has run."""

    def __init__(self, shell: Any) -> None:
        self.shell = shell
        self._cells: dict[Hashable, tuple[int, str]] = {}  # Each with its number, as in `In [7]`.
        for number, source in enumerate(shell.history_manager.input_hist_raw):
            self._add(None, number, source)
        shell.events.register("pre_run_cell", self._before_run)

    @property
    def sources(self) -> list[str]:
        return [source for _, source in self._cells.values()]

    @property
    def source(self) -> str:
        return flatten(self.sources)

    def value_of(self, name: str) -> object:
        return self.shell.user_ns.get(name)

    def locate(self, line: int) -> str:
        for (number, _), lines in zip(
            self._cells.values(), python_lines(self.sources), strict=True
        ):
            if line <= len(lines):
                return f"cell [{number}], line {line}"
            line -= len(lines)
        return "your notebook"

    def _before_run(self, cell: Any) -> None:
        if kernel := getattr(self.shell, "kernel", None):
            for deleted in kernel.get_parent().get("metadata", {}).get("deletedCells", ()):
                self._cells.pop(deleted, None)
        if cell.store_history:  # If not, a magic or the editor is running code of its own.
            number = len(self.shell.history_manager.input_hist_raw)
            self._add(cell.cell_id, number, cell.raw_cell)

    def _add(self, cell_id: str | None, number: int, source: str) -> None:
        """Where the editor does not say which cell it is, a cell is known by what it defines."""
        functions = _functions_in(source)
        for key in [key for key in self._cells if isinstance(key, frozenset) and key <= functions]:
            del self._cells[key]
        if cell_id:
            self._cells.pop(source, None)
        self._cells[cell_id or functions or source] = (number, source)


@cache
def cells_that_ran() -> Cells:
    ipython = sys.modules.get("IPython")
    if not (shell := ipython and ipython.get_ipython()):
        raise KataError("Kata works inside a notebook. In a terminal, run `pytest`.")
    return Cells(shell)


def _functions_in(cell: str) -> frozenset[str]:
    statements = split(flatten([cell]))
    return frozenset(
        name for each in statements if each.is_function or each.is_class for name in each.binds
    )
