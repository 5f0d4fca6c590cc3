"""A student's own copy of the pages, with their progress and figures.

Pages are first written from what is known already, which runs none of the student's code.
"""

import os
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from grader.common.files import digest_of, write_whole
from grader.course.catalog import Course, Exercise
from grader.course.memory import Memory
from grader.course.work import work_path
from grader.practice.checker import Checker, Outdated
from grader.practice.status import ExerciseStatus, check, known_status, next_up
from grader.reading.site import NEWS, Site, Standing
from grader.verdicts.progress import Progress
from grader.verdicts.rows import TaskRow

SECONDS = 30  # For all the checking and drawing.


class OwnPages:
    def __init__(self, course: Course) -> None:
        self.course, self.folder = course, course.root / ".mlkata" / "pages"
        self._statuses = {each: known_status(each) for each in course.exercises}
        self._work = {path for each in course.exercises for path in (each.work, each.notebook)}
        self._failed_figure: Exercise | None = None

    def left_off(self) -> Exercise | None:
        status = next_up([status or _unchecked(each) for each, status in self._statuses.items()])
        return status.exercise if status else None

    def is_behind(self, opened: Exercise | None) -> bool:
        return None in self._statuses.values() or bool(opened and self._can_draw(opened))

    def catch_up(self, opened: Exercise | None) -> None:
        """Check and draw the open lesson's work, then check the rest, for as long as allowed."""
        deadline = time.monotonic() + SECONDS
        with suppress(Outdated), Checker(deadline) as checker:
            for each in sorted(self._statuses, key=lambda each: each != opened):
                if time.monotonic() > deadline:
                    return
                self._statuses[each] = self._statuses[each] or check(each, checker)
                if each == opened and self._can_draw(each):
                    self._failed_figure = None if _draw(each, deadline) else each

    def write(self, *, is_waiting: bool = False) -> list[str]:
        """Returns what could not be typeset."""
        standings = {each.name: self._standing(each, is_waiting) for each in self._statuses}
        site = Site(self.course.exercises, self._read, standings=standings, is_waiting=is_waiting)
        news = b"" if is_waiting else b"location.reload();\n"
        for name, data in (site.files | {NEWS: news}).items():
            write_whole(self.folder / name, data)
        return site.problems

    def _read(self, name: str) -> bytes | None:
        """A link to the work would open a copy, in which typing is lost."""
        path = self.course.root / name
        return path.read_bytes() if path not in self._work and path.is_file() else None

    def _can_draw(self, exercise: Exercise) -> bool:
        status = self._statuses[exercise]
        is_written = status is not None and not status.progress.named("to do")
        return is_written and exercise.figure_script.exists() and not _figure(exercise)

    def _standing(self, exercise: Exercise, is_waiting: bool) -> Standing:
        if status := self._statuses[exercise]:
            rows = [TaskRow.practised(each) for each in status.progress.tasks]
            tally = f"{len(status.progress.named('done'))}/{len(rows)}" * status.is_started
        else:
            status, tally = _unchecked(exercise), ""
            label = "being checked" if is_waiting else "not checked since you saved"
            rows = [TaskRow(task, label, "yellow") for task in exercise.task_names]
        if (figure := _figure(exercise)) or not exercise.figure_script.exists():
            return Standing(status.place, rows, tally, figure)
        command = f"grader read {exercise.name}"
        why = f"Once every task is written, `{command}` draws it here."
        if exercise == self._failed_figure:
            place = exercise.own_figure.relative_to(exercise.root).as_posix()
            why = (
                f"It could not be drawn, or not within {SECONDS} seconds. "
                f"`grader show {exercise.name} --save {place}` has no such limit, says what is "
                f"wrong, and saves it where `{command}` finds it."
            )
        return Standing(status.place, rows, tally, figure, why)


def _unchecked(exercise: Exercise) -> ExerciseStatus:
    return ExerciseStatus(exercise, work_path(exercise), Progress.unstarted(exercise.task_names))


def _sources(exercise: Exercise) -> list[Path]:
    return [path for path in (work_path(exercise), exercise.figure_script) if path.is_file()]


def _drawn_here(exercise: Exercise) -> Path:
    """Named after the code as it is now."""
    return Memory(exercise).folder / "figure" / f"{digest_of(_sources(exercise))[:16]}.png"


def _figure(exercise: Exercise) -> bytes:
    """Ours, or else one that the student has saved since their last edit. Empty with neither."""
    if (ours := _drawn_here(exercise)).is_file():
        return ours.read_bytes()
    saved = exercise.own_figure
    edited = max((path.stat().st_mtime for path in _sources(exercise)), default=0)
    return saved.read_bytes() if saved.is_file() and saved.stat().st_mtime > edited else b""


def _draw(exercise: Exercise, deadline: float) -> bool:
    """In a process of its own, which can be stopped whatever the student's code does."""
    target = _drawn_here(exercise)
    shutil.rmtree(target.parent, ignore_errors=True)
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_stem("draft")
    try:
        subprocess.run(
            [sys.executable, "-m", "grader", "show", exercise.name, "--save", draft],
            cwd=exercise.root,
            env=os.environ | {"MLKATA_COURSE": str(exercise.root)},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            timeout=deadline - time.monotonic(),
            check=True,
        )
        draft.replace(target)
    except (subprocess.SubprocessError, FileNotFoundError):
        return False
    return True
