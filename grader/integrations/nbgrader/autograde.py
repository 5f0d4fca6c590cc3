"""The grader's half of a graded cell: mark a notebook as `grader grade` would, and print JSON."""

import json
import sys
from contextlib import redirect_stdout
from pathlib import Path

from grader.common.errors import CannotConfine, KataError
from grader.integrations.nbgrader.course import UNCONFINED
from grader.marking.jobs import Setup
from grader.marking.marker import mark_submission
from grader.notebooks.graded_cell import HIDDEN
from grader.source.notebook import notebook_source
from grader.verdicts.results import ExerciseResult, TaskResult
from grader.verdicts.rows import TaskRow, render_rows


def mark(notebook: Path) -> ExerciseResult:
    # The notebook's own folder is passed over, because the student filled it.
    courses = [folder / HIDDEN for folder in notebook.parent.parents]
    if not (hidden := next(filter(Path.is_dir, courses), None)):
        raise KataError(f"no folder above it has {HIDDEN}/. Run `grader nbgrader` again.")
    seed = int((hidden / "seed").read_bytes())
    setup = Setup(str(hidden), (), seed, "none" if (hidden / UNCONFINED).exists() else "auto")
    sources = {notebook.stem: notebook_source(notebook.read_bytes())}
    return mark_submission(setup, sources)[notebook.stem]


def _feedback(task: str, result: TaskResult) -> str:
    row = render_rows([TaskRow.graded(task, result, "notebook")])
    return "\n".join([row, *(f"  {check.outcome:<9}{check.name}" for check in result.checks)])


if __name__ == "__main__":
    try:
        with redirect_stdout(sys.stderr):
            results = mark(Path(sys.argv[1]))
    except CannotConfine as error:
        sys.exit(
            f"students' code cannot be confined here: {error.args[0]}\nTo mark it unconfined, as "
            "nbgrader itself runs it, run `grader nbgrader` again with --no-sandbox."
        )
    except KataError as error:
        sys.exit(str(error))
    print(json.dumps({task: (each.score, _feedback(task, each)) for task, each in results.items()}))
