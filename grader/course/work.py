"""Where a student's work on an exercise is: in its Python file, its notebook, or a copy of one."""

import sys
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from grader.common.errors import Refused, UsageError
from grader.course.catalog import Course, Exercise
from grader.course.pages import ORIGINALS, QUESTIONS, update_pages
from grader.course.renewal import record, renew
from grader.source.stubs import defined_names, written_tasks
from grader.source.text import decode

T = TypeVar("T")
JUST_ARRIVED = f"{ORIGINALS}/new"  # A release's last file. `lay_out` acts on it and removes it.


class RecordedStub(msgspec.Struct, frozen=True):
    """The one part of `recorded.json` that can be read without importing NumPy."""

    stub: str = ""  # As generated, so that we can tell it from someone's work, and restore it.


def work_path(exercise: Exercise) -> Path:
    """The first of `files_with_work`, or else the file to start in."""
    present = _possible_work(exercise)
    if present in ([exercise.work], [exercise.notebook]):
        return present[0]
    unstarted = [path for path in _own_names(exercise) if path in present]
    return [*files_with_work(exercise), *unstarted, _released_path(exercise)][0]


def files_with_work(exercise: Exercise) -> list[Path]:
    """Those with a task written. The released names come first, and then the last one saved."""
    own_names = _own_names(exercise)
    return sorted(
        (path for path in _possible_work(exercise) if _holds_work(exercise, path)),
        key=lambda path: (path not in own_names, -path.stat().st_mtime, path),
    )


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
    """What the file at `path` is before anyone types in it. Empty if that is not known."""
    if path == exercise.figure_script:
        original = exercise.root / ORIGINALS / path.relative_to(exercise.root)
    elif path.suffix == ".ipynb":
        original = exercise.blank_notebook
    else:
        return read_recorded(exercise, RecordedStub).stub.encode()
    return original.read_bytes() if original.is_file() else b""


def released_as(exercise: Exercise, path: Path) -> Path:
    """The name that the work at `path` was handed out under."""
    return _released_path(exercise) if path.suffix == ".ipynb" else exercise.work


def lay_out(course: Course, only: Collection[Path] | None = None) -> list[Path]:
    """Make each missing file that students type in, and renew and return the untouched old ones.

    A zipped release holds none of them, so unzipping it can never overwrite one. Unless one has
    just arrived, `only` names the folders to look in.
    """
    has_arrived = (course.root / JUST_ARRIVED).exists()
    for exercise in course.exercises:
        if not (has_arrived or only is None or exercise.folder in only):
            continue
        start, figure = _released_path(exercise), exercise.figure_script
        if not (start.exists() or _is_renamed(exercise)):
            _create(exercise, start)
        if not figure.exists():
            _create(exercise, figure)
    renewed: list[Path] = []
    if (has_arrived or only is None) and (course.root / QUESTIONS).exists():
        from grader.course.questions import lay_out_answers

        renewed += lay_out_answers(course)
    if not has_arrived:
        return renewed
    renewed += [path for exercise in course.exercises for path in _renew_all(exercise)]
    with suppress(OSError, UsageError, msgspec.MsgspecError):  # The folder may be read-only.
        update_pages(course)
        (course.root / JUST_ARRIVED).unlink()
    return renewed


def editable_course() -> Course:
    """The course around us, with every file to work in present."""
    course = Course.locate()
    if course.is_bundled:
        raise UsageError(
            "There is no course in this folder. Go to yours, or make one with `grader init DIR`."
        )
    for path in lay_out(course):
        place = path.relative_to(course.root).as_posix()
        print(f"Renewed {place} from the latest release. Reload it if it is open.", file=sys.stderr)
    return course


def _released_path(exercise: Exercise) -> Path:
    return exercise.notebook if exercise.blank_notebook.exists() else exercise.work


def _own_names(exercise: Exercise) -> list[Path]:
    return [_released_path(exercise), exercise.work, exercise.notebook]


def _possible_work(exercise: Exercise) -> list[Path]:
    """The code in the exercise's folder, and any notebook that was moved to the top."""
    ours = (exercise.visible_suite, exercise.figure_script, exercise.estimators)
    beside = (path for path in _files_in(exercise.folder, ".py", ".ipynb") if path not in ours)
    return [*beside, *_files_in(exercise.root, ".ipynb")]


def _files_in(folder: Path, *suffixes: str) -> Iterator[Path]:
    for path in sorted(path for path in folder.iterdir() if path.suffix in suffixes):
        if path.name[0] != "." and path.is_file():
            yield path


def _holds_work(exercise: Exercise, path: Path) -> bool:
    has_own_name, tasks = path in _own_names(exercise), exercise.task_names
    try:
        source = read_source(path)
    except UsageError:
        return has_own_name  # So that the checks say what is wrong with it.
    # A copy of the stub has most of its tasks, which scratch code does not.
    is_copy = 2 * len(defined_names(source).intersection(tasks)) > len(tasks)
    is_placed = path.parent == exercise.folder or f'Kata("{exercise.name}")' in source
    return (has_own_name or (is_copy and is_placed)) and bool(written_tasks(source, tasks))


def _is_renamed(exercise: Exercise) -> bool:
    return any(path not in _own_names(exercise) for path in files_with_work(exercise))


def _create(exercise: Exercise, path: Path) -> None:
    if fresh := blank(exercise, path):
        with path.open("xb") as file:
            file.write(fresh)
        if not Course(exercise.root).has_solutions:  # There, `grader build` renews stubs.
            record(exercise, path, fresh)


def _renew_all(exercise: Exercise) -> Iterator[Path]:
    for path in filter(Path.exists, (exercise.work, exercise.notebook, exercise.figure_script)):
        with suppress(OSError, UsageError, Refused):  # The checks report a damaged file.
            if (fresh := blank(exercise, path)) and renew(exercise, path, fresh):
                yield path
