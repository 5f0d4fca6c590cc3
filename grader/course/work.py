"""Where a student's work on an exercise is: in its Python file, or in its notebook."""

from pathlib import Path
from typing import TypeVar

import msgspec

from grader.common.errors import Refused, UsageError
from grader.course.catalog import Course, Exercise
from grader.source.stubs import is_untouched
from grader.source.text import decode

T = TypeVar("T")


class RecordedStub(msgspec.Struct, frozen=True):
    """The one part of `recorded.json` that can be read without importing NumPy."""

    stub: str = ""  # As generated, so that we can tell it from someone's work, and restore it.


def work_path(exercise: Exercise) -> Path:
    """Of a file and a notebook, the one with work in it; if both have, the last one saved."""
    present = [path for path in (exercise.work, exercise.notebook) if path.is_file()]
    if len(present) > 1:
        present = [
            path for path in present if not is_untouched(read_source(path), exercise.task_names)
        ]
    return max(present, key=lambda path: path.stat().st_mtime, default=_released_path(exercise))


def read_source(path: Path) -> str:
    """The Python in a file or a notebook. A missing file has none."""
    data = path.read_bytes() if path.is_file() else b""
    if path.suffix != ".ipynb":
        return decode(data)
    from grader.source.notebook import notebook_source

    try:
        return notebook_source(data)
    except Refused as reason:
        raise UsageError(f"{path} {reason}.") from reason


def place_of(path: Path, line: int) -> str:
    """Where a student finds a line of their work. A notebook's cells count their own lines."""
    return path.name if path.suffix == ".ipynb" else f"{path.name}:{line}"


def read_recorded(exercise: Exercise, shape: type[T]) -> T:
    path = exercise.recorded
    try:
        return msgspec.json.decode(path.read_bytes() if path.is_file() else b"{}", type=shape)
    except msgspec.MsgspecError as error:
        raise UsageError(f"{path} is damaged: {error}") from error


def blank(exercise: Exercise, path: Path) -> bytes:
    """What the work at `path` was before anyone typed in it. Empty if that is not known."""
    if path.suffix != ".ipynb":
        return read_recorded(exercise, RecordedStub).stub.encode()
    return exercise.blank_notebook.read_bytes() if exercise.blank_notebook.is_file() else b""


def lay_out(course: Course) -> None:
    """Make each file to work in that is not there yet.

    A zipped release holds none of them, so unzipping it can never overwrite one.
    """
    for exercise in course.exercises:
        path = _released_path(exercise)
        if not path.exists() and (data := blank(exercise, path)):
            with path.open("xb") as file:
                file.write(data)


def editable_course() -> Course:
    """The course around us, with every file to work in present."""
    course = Course.locate()
    if course.is_bundled:
        raise UsageError(
            "There is no course in this folder. Go to yours, or make one with `grader init DIR`."
        )
    lay_out(course)
    return course


def _released_path(exercise: Exercise) -> Path:
    return exercise.notebook if exercise.blank_notebook.exists() else exercise.work
