"""The cells of a lesson's "Things to try".

Each begins with a cell magic. The loader reads such a cell as a comment, so it is no part of the
work that is checked and graded. The magic runs it in a way that lets "Run All" go on.
"""

import os
from collections.abc import Sequence

from grader.common.text import listed
from grader.notebooks.kernel import Cells
from grader.runner.messages import FATAL, Fault
from grader.source.stubs import written_tasks

MAGIC = "experiment"


class ExperimentCells:
    def __init__(self, cells: Cells, tasks: Sequence[str]) -> None:
        self._cells, self._tasks = cells, tasks
        self._is_stopped: dict[str, bool] = {}
        cells.shell.register_magic_function(self._run, "cell", MAGIC)

    def note(self, task: str, obstacle: Fault | None) -> None:
        """A task that its check had to stop would hang the kernel here, or end it."""
        self._is_stopped[task] = obstacle is not None and obstacle.kind in FATAL

    def _run(self, line: str, cell: str) -> None:
        """Run one of the lesson's experiments. Nothing in such a cell is graded."""
        if os.environ.get("NBGRADER_EXECUTION"):
            return
        if stopped := [task for task in self._tasks if self._is_stopped.get(task)]:
            print(f"Not run, as the check of {stopped[0]} had to stop it. Mend and check it first.")
            return
        shell, written = self._cells.shell, written_tasks(self._cells.source, self._tasks)
        if unwritten := [task for task in self._tasks if task not in written]:
            waiting = f"This needs more of your code. Still to write and run: {listed(unwritten)}."
            # A name is missing where an experiment above got no further than this.
            shell.set_custom_exc((NotImplementedError, NameError), lambda *_, **__: print(waiting))
        try:
            error = shell.run_cell(cell).error_in_exec
        finally:
            shell.set_custom_exc((), None)
        if isinstance(error, KeyboardInterrupt):
            raise error
