"""Pack a student's work into the zip that `grader grade` reads."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from grader.common.files import contents, write_zip
from grader.course.catalog import Exercise
from grader.course.identity import MARK
from grader.course.work import work_path
from grader.practice.status import ExerciseStatus
from grader.practice.written import WrittenWork


def pack(exercises: Sequence[Exercise], written: WrittenWork, target: Path) -> list[str]:
    files = {
        f"{exercise.name}/{path.name}": path.read_bytes()
        for exercise in exercises
        if (path := work_path(exercise)).is_file()
    }
    answers = contents(sorted({*written.paths()} - {*map(work_path, exercises)}), exercises[0].root)
    files |= {name.removeprefix("exercises/"): data for name, data in answers.items()}
    marks = (exercise.folder / MARK for exercise in exercises)
    hidden = {f"{path.parent.name}/{MARK}": path.read_bytes() for path in marks if path.is_file()}
    write_zip(target, (files | hidden).items(), kind="submission")
    return list(files)


def warnings(statuses: Sequence[ExerciseStatus]) -> Iterator[str]:
    for status in statuses:
        progress = status.progress
        if status.is_started and progress.next_task:
            parts = (
                f"{words}: {', '.join(names)}"
                for words, names in (
                    ("failing", progress.named("broken")),
                    ("not written", progress.named("to do")),
                )
                if names
            )
            yield f"{status.exercise.name} is unfinished ({'; '.join(parts)})."
    if untouched := [each.exercise.name for each in statuses if not each.is_started]:
        yield f"Not started: {', '.join(untouched)}. Have you saved your work?"
