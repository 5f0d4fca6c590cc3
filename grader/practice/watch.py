"""Check an exercise each time it is saved, and move on when it is done."""

import os
import queue
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from grader.common.console import plain_console
from grader.course.catalog import Exercise
from grader.course.notices import notice
from grader.course.work import work_path
from grader.practice import screen
from grader.practice.checker import Checker, Outdated
from grader.practice.hints import next_hint
from grader.practice.status import check, next_up, survey

_GLANCE = 0.02  # Seconds between two looks at the files.
_BETWEEN_SEARCHES = 1.0
_SETTLING = 0.005
_SETTLING_IF_EMPTY = 0.5  # An editor empties a file before it fills it.


class Saves:
    """Asks for the files' times, since change events get lost in WSL, Docker and shared drives."""

    def __init__(self, exercises: Sequence[Exercise]) -> None:
        self._exercises = exercises
        self._owners: dict[Path, Exercise] = {}
        self._seen: dict[Path, tuple[int, int] | None] = {}
        self._find_files()
        self._seen = {path: _stamp(path) for path in self._owners}

    def _find_files(self) -> None:
        """The work may be renamed, or saved under another name, at any time."""
        self._next_search = time.monotonic() + _BETWEEN_SEARCHES
        for exercise in self._exercises:
            with suppress(OSError):
                for path in (exercise.work, exercise.notebook, work_path(exercise)):
                    self._owners[path] = exercise
                    self._seen.setdefault(path, None)

    def _changed(self) -> Path | None:
        if time.monotonic() > self._next_search:
            self._find_files()
        return next(
            (path for path, old in self._seen.items() if _stamp(path) not in (old, None)), None
        )

    def are_waiting(self) -> bool:
        return self._changed() is not None

    def take(self) -> Exercise | None:
        if (path := self._changed()) is None:
            return None
        while (stamp := _stamp(path)) != self._seen[path]:
            self._seen[path] = stamp
            time.sleep(_SETTLING if stamp and stamp[1] else _SETTLING_IF_EMPTY)
        return self._owners[path]


class Watch:
    def __init__(self, exercises: Sequence[Exercise], checker: Checker) -> None:
        self.console, self.checker = plain_console(), checker
        self.saves = Saves(exercises)
        self.statuses = {each.exercise: each for each in survey(exercises, checker)}
        self.current = exercises[0]

    def run(self, first: Exercise | None) -> None:
        """Until the student types `q`."""
        self.turn_to(first or self.unfinished_from(None) or self.current)
        typed = _typed_lines()
        while True:
            if saved := self.saves.take():
                self.turn_to(saved, moving_on=True)
                continue
            try:
                key = typed.get(timeout=_GLANCE)
            except queue.Empty:
                continue
            if key == "q":
                return
            if key == "h" and (task := self.statuses[self.current].progress.next_task):
                self.console.print(next_hint(self.current, task), soft_wrap=True)
            elif key == "n":
                order = list(self.statuses)
                following = order[(order.index(self.current) + 1) % len(order)]
                self.turn_to(self.unfinished_from(following) or following)

    def unfinished_from(self, start: Exercise | None) -> Exercise | None:
        status = next_up(list(self.statuses.values()), start)
        return status.exercise if status else None

    def turn_to(self, exercise: Exercise, moving_on: bool = False) -> None:
        self.console.print(f"Checking {exercise.name} ...", style="dim")
        try:
            self.statuses[exercise] = check(exercise, self.checker, self.saves.are_waiting)
        except Outdated:
            return
        self.current = (moving_on and self.unfinished_from(exercise)) or exercise

        console = self.console
        with console:  # One write, so that the screen does not flicker.
            console.clear()
            if not self.statuses[exercise].progress.next_task:
                console.print(f"{exercise.name} passes every visible check.", style="bold green")
                if exercise.figure_script.exists():
                    console.print(f"See what your code draws: grader show {exercise.name}")
                console.print()
            screen.print_exercise(console, self.statuses[self.current])
            screen.print_notices(console, *map(notice, dict.fromkeys((exercise, self.current))))
            console.print()
            if not self.unfinished_from(exercise):
                console.print(screen.ALL_DONE)
            console.print(screen.progress_bar(list(self.statuses.values())))
            console.print("Save to check again. Or type h (hint), n (next) or q (quit), and Enter.")


def _stamp(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):  # Some editors save by renaming, so the file may be gone for a moment.
        status = path.stat()
        return status.st_mtime_ns, status.st_size
    return None


def _typed_lines() -> queue.SimpleQueue[str]:
    """The first letter of each line typed. Reading single keys would differ on every system."""
    typed: queue.SimpleQueue[str] = queue.SimpleQueue()

    def listen() -> None:
        with suppress(OSError):
            while line := os.read(
                0, 1024
            ):  # sys.stdin would hold a lock that Python needs to exit.
                typed.put(line.strip()[:1].decode(errors="replace").lower())
        typed.put("q")

    if sys.stdin and sys.stdin.isatty():
        threading.Thread(target=listen, daemon=True).start()
    return typed
