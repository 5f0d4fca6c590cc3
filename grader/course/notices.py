"""What a student must hear about their files: what a release changed, and which file counts."""

from collections.abc import Iterator
from pathlib import Path

from grader.common.errors import KataError, Refused
from grader.common.text import printable
from grader.course.catalog import Course, Exercise
from grader.course.memory import Memory
from grader.course.renewal import code_in, record, typed_text
from grader.course.work import blank, files_with_work, read_source, released_as, work_path


def notice(exercise: Exercise) -> str:
    """Empty if there is nothing to say."""
    parts = (changed_contract(exercise), *passed_over(exercise, only_newer=True))
    return "\n".join(filter(None, parts))


def changed_contract(exercise: Exercise) -> str:
    try:
        return printable("\n".join(_lines_about_contract(exercise)))
    except (KataError, Refused):  # The checks report a damaged file.
        return ""


def passed_over(exercise: Exercise, *, only_newer: bool = False) -> Iterator[str]:
    files = files_with_work(exercise)
    for other in files[1:]:
        if not only_newer or other.stat().st_mtime > files[0].stat().st_mtime:
            counted, name = (_shown(exercise, each) for each in (files[0], other))
            yield f"{name} holds work too, but {counted} is the one that is checked and handed in."


def changed_figure(exercise: Exercise) -> Iterator[str]:
    path = exercise.figure_script
    if (fresh := blank(exercise, path)) and path.is_file():
        latest = typed_text(path, fresh)
        if latest not in (*Memory(exercise).given(path), typed_text(path, path.read_bytes())):
            yield (
                f"{_shown(exercise, path)} differs from the latest release's, and is left alone. "
                "Rename it to get the new one."
            )


def dismiss(exercise: Exercise) -> None:
    """Take the latest release as read."""
    for path in (exercise.work, exercise.notebook, exercise.figure_script):
        if fresh := blank(exercise, path):
            Memory(exercise).keep_given(path, [typed_text(path, fresh)])


def _lines_about_contract(exercise: Exercise) -> Iterator[str]:
    if Course(exercise.root).has_solutions:
        return
    path = work_path(exercise)
    released = released_as(exercise, path)
    fresh, given = blank(exercise, released), Memory(exercise).given(released)
    if not (fresh and path.is_file()) or given == [latest := typed_text(released, fresh)]:
        return
    from grader.course.contract import changes, contract_of

    tasks = exercise.all_task_names
    own = contract_of(read_source(path), tasks)
    new, *earlier = (contract_of(code_in(released, each), tasks) for each in (latest, *given))
    # Where what was handed out is not on record, only the file itself can show it.
    diffs = changes(earlier or [{name: own[name] for name in new if name in own}], new, own)
    if not diffs:
        record(exercise, released, fresh)
        return
    verb = "changed what is asked in" if given else "differs from"
    yield f"The latest release {verb} {_shown(exercise, path)}. Your file is left alone."
    for name, diff in diffs.items():
        yield f"  {name}:"
        yield from (f"    {line}" for line in diff)
    yield (
        "Grading follows the + lines. Copy them into your file, "
        f"or hide this with `grader status {exercise.name} --dismiss`."
    )


def _shown(exercise: Exercise, path: Path) -> str:
    return printable(path.relative_to(exercise.root).as_posix())
