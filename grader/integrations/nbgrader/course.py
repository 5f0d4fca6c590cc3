"""Write an nbgrader course. Only the files that we wrote, and nobody changed, are ever replaced.

nbgrader_config.py
source/19_knn/19_knn.ipynb              the lesson and the reference
source/19_knn/mlkata.pyz                the visible checks; nbgrader copies it to students
mlkata_hidden/                          the hidden suites and their seed; it stays here
"""

import json
import secrets
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from grader.common.errors import UsageError
from grader.common.files import contents, write_whole, write_zip
from grader.course.catalog import Course, Exercise
from grader.course.files import suite_files
from grader.handouts.contents import course_files, runtime_files
from grader.handouts.links import mend_links
from grader.handouts.notebook import Cell, as_json, cells_of
from grader.integrations.nbgrader.database import cell_name
from grader.marking.reference import Reference
from grader.marking.stated_rules import with_rules
from grader.notebooks.graded_cell import HIDDEN, RUNTIME

CONFIG = "nbgrader_config.py"
UNCONFINED = "no-sandbox"  # A file in HIDDEN, if the instructor asked for that.
_SETTINGS = '''\
c = get_config()  # noqa: F821

c.CourseDirectory.course_id = "mlkata"
c.ClearSolutions.code_stub = {
    "python": "# TODO: replace the next line with your code.\\nraise NotImplementedError"
}
c.OverwriteCells.add_missing_cells = True


def seconds_for(cell):
    """The first graded cell runs every hidden check, each under a limit of its own."""
    return 900 if cell.metadata.get("nbgrader", {}).get("grade") else 30


c.Execute.timeout_func = seconds_for
'''
_SETUP = """\
import os
import sys

sys.path.insert(0, os.path.abspath("{runtime}"))  # Keep this file beside the notebook.
from grader.notebooks.inline import Kata

kata = Kata("{exercise}", "{runtime}")"""
_HIDDEN_PART = """
### BEGIN HIDDEN TESTS
from grader.notebooks import graded_cell

graded_cell.score("{exercise}", "{task}")
### END HIDDEN TESTS"""


def write_course(folder: Path, exercises: Sequence[Exercise], *, confined: bool) -> list[Path]:
    """Returns the files that were left alone because someone else wrote or changed them."""
    notebooks = {exercise: source_notebook(exercise) for exercise in exercises}
    hidden = folder / HIDDEN
    if not (hidden / "seed").exists():
        if hidden.exists():
            raise UsageError(f"{hidden} has no seed file. Put it back, or remove that folder.")
        hidden.mkdir(parents=True)
        (hidden / "seed").write_text(f"{secrets.randbits(63)}\n", encoding="utf-8")
    if confined:
        (hidden / UNCONFINED).unlink(missing_ok=True)
    else:
        (hidden / UNCONFINED).touch()

    kept = []
    if not (config := folder / CONFIG).exists():
        config.write_bytes(_SETTINGS.encode())
    elif b"Execute.timeout" not in config.read_bytes():
        kept.append(config)
    for exercise, notebook in notebooks.items():
        for path in suite_files(exercise):
            write_whole(hidden / path.relative_to(exercise.root), path.read_bytes())
        source = folder / "source" / exercise.name / f"{exercise.name}.ipynb"
        write_zip(source.with_name(RUNTIME), _runtime(exercise).items(), "runtime")
        as_written = hidden / f"{exercise.name}.written"
        if source.exists() and _edits_in(source) != _edits_in(as_written):
            kept.append(source)
        else:
            write_whole(source, notebook)
            write_whole(as_written, notebook)
    return kept


def source_notebook(exercise: Exercise) -> bytes:
    reference = Reference(exercise)
    reference.stub()  # It insists on sound markers, without which nbgrader would leak.
    setup = _SETUP.format(runtime=RUNTIME, exercise=exercise.name)
    alone = partial(mend_links, page=f"exercises/{exercise.name}/", present=(), renamed={})
    cells = cells_of(exercise, with_rules(exercise, reference.source), setup, alone)
    for at, (role, source, task) in enumerate(cells):
        if role == "check":
            hidden_part = _HIDDEN_PART.format(exercise=exercise.name, task=task)
            cells[at] = Cell(role, source + hidden_part, task)
    return as_json(exercise, cells, [_metadata(exercise, cell) for cell in cells])


def cell_metadata(
    name: str, *, points: float | None = None, answer: bool = False
) -> dict[str, Any]:
    """nbgrader's marks for a graded cell, for an answer or, with neither, for a read-only cell."""
    marks = {"grade": points is not None, "solution": answer, "locked": not answer}
    graded = {} if points is None else {"points": points}
    return {"nbgrader": {"schema_version": 3, "grade_id": name, **marks, **graded}}


def _metadata(exercise: Exercise, cell: Cell) -> dict[str, Any]:
    match cell.role:
        case "answer":
            return cell_metadata(cell_name("answer", cell.task), answer=True)
        case "check":
            return cell_metadata(
                cell_name("grade", cell.task), points=exercise.task(cell.task).points
            )
        case "setup":
            return cell_metadata("setup")
    return {}  # Given code stays unlocked, or nbgrader would drop the imports that students add.


def _runtime(exercise: Exercise) -> dict[str, bytes]:
    """What `grader release` would hand out, less the lesson, which is in the notebook."""
    public = set(course_files(Course(exercise.root), [exercise]))
    kit = {name: data for name, data in runtime_files().items() if "/reading/" not in name}
    lesson = {exercise.lesson, exercise.figure_image, *exercise.lesson_pictures}
    return kit | contents(public - lesson, exercise.root)


def _edits_in(notebook: Path) -> object:
    """What an instructor may have edited. Running and saving a notebook changes none of it."""
    try:
        return [
            ("".join(cell["source"]), cell["metadata"].get("nbgrader", {}).get("points"))
            for cell in json.loads(notebook.read_bytes())["cells"]
        ]
    except (OSError, ValueError, LookupError, TypeError):
        return notebook  # Equal to no other file.
