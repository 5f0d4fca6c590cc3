"""Copy scores into nbgrader's `gradebook.db`, through its own API, as its autograder would.

The assignment and its notebook are both named after the exercise, and each task has one graded
cell, `grade_<task>`. Manual scores, extra credit and comments are never touched.
"""

import warnings
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from grader.common.errors import KataError, UsageError
from grader.common.text import count, some
from grader.gradebook.book import Gradebook, read_gradebook
from grader.gradebook.grades import ExerciseGrade, GradedExercise


def cell_name(role: str, task: str) -> str:
    return f"{role}_{task.replace('.', '-')}"  # nbgrader allows no dot.


def check(database: Path) -> None:
    """What can be known to be wrong before anything is graded."""
    if not find_spec("nbgrader"):
        raise UsageError("--nbgrader-db needs nbgrader. Install mlkata with its `notebooks` extra.")
    if not database.is_file() or not database.stat().st_size:
        raise UsageError(f"There is no {database}. `nbgrader generate_assignment` creates it.")


def write_scores(folder: Path, database: Path) -> str:
    """Copy the grades in an output folder, and return a sentence on what was done."""
    from nbgrader import api
    from sqlalchemy import create_engine, inspect
    from sqlalchemy.exc import SAWarning, SQLAlchemyError

    warnings.simplefilter("ignore", SAWarning)  # nbgrader sets these off with each new submission.
    url = f"sqlite:///{database.resolve()}"
    try:
        # nbgrader would add its tables to any other database.
        if not inspect(create_engine(url)).has_table("submitted_notebook"):
            raise UsageError(f"{database} is not an nbgrader gradebook.")
        # With no course id, it adds no course.
        with read_gradebook(folder) as book, api.Gradebook(url, course_id="") as theirs:
            return _copy(book, theirs, database)
    except (SQLAlchemyError, api.InvalidEntry, api.MissingEntry) as error:
        raise KataError(
            f"The grades are in {folder}, but {database} refused them: {error}"
        ) from error


def _copy(book: Gradebook, theirs: Any, database: Path) -> str:
    assignments = {assignment.name for assignment in theirs.assignments}
    names = [name for name in book.exercises if name in assignments]
    skipped = [name for name in book.exercises if name not in assignments]
    advice = f"It has no assignment called {some(skipped)}: run `nbgrader generate_assignment`."
    if not names:
        raise UsageError(f"Nothing was written to {database}. {advice}")
    for name in names:
        _check_cells(theirs, book.exercises[name])

    written = 0
    for grade in book.grades():
        for name in names:
            if not (each := grade.exercises[name]).is_blank:
                when = each.attempt and each.attempt.submitted
                stamp = {"timestamp": book.policy.moment(when).replace(tzinfo=None)} if when else {}
                theirs.update_or_create_student(grade.student.id)
                theirs.update_or_create_submission(name, grade.student.id, **stamp)
                _fill(theirs.find_submission_notebook(name, name, grade.student.id), each)
                theirs.db.commit()
                written += 1
    return (
        f"Wrote {count(written, 'submission')} to {database}. {advice if skipped else ''}".strip()
    )


def _check_cells(theirs: Any, exercise: GradedExercise) -> None:
    notebook = theirs.find_notebook(exercise.name, exercise.name)
    cells = {cell.name: cell.max_score for cell in notebook.grade_cells}
    for task, most in exercise.tasks.items():
        if cells.get(cell := cell_name("grade", task)) != most:
            raise UsageError(
                f"nbgrader's {exercise.name} has no cell {cell} worth {most:g}, so nothing "
                "was written. Generate that assignment again from this course."
            )


def _fill(notebook: Any, grade: ExerciseGrade) -> None:
    cells = {cell.name: cell for cell in notebook.grades}
    for name, task in grade.tasks.items():
        cell = cells[cell_name("grade", name)]
        # nbgrader has no score for a whole notebook, so an override is spread over its cells.
        spread = task.max_score * grade.score / grade.max_score
        cell.auto_score = spread if "" in grade.overrides else task.score
        cell.needs_manual_grade = False
    notebook.late_submission_penalty = grade.penalty
