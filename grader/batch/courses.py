"""Which course a gradebook's work is graded against. Only the instructor can change that."""

import os
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from grader.common.errors import UsageError
from grader.common.shell import command_line
from grader.course.catalog import PACKAGE, Course
from grader.course.identity import INSTALLED, home_of, mark_of, suite_digests
from grader.gradebook.book import Gradebook
from grader.intake.records import Submission


def course_of(book: Gradebook, named: Path | None, download: Path | None = None) -> Course:
    """The one that is named, or that the gradebook remembers, or else the one at hand."""
    if named:
        if not (course := Course(named.resolve())).is_whole:
            raise UsageError(f"{named} is not a course: it lacks exercises/ or solutions/.")
        return course
    here = Course.locate(with_solutions=True)
    is_default = here.is_installed and not os.environ.get("MLKATA_COURSE")
    place = book.settings.course
    own = Course(PACKAGE / "bundled" if place == INSTALLED else (book.folder / place).resolve())
    if not place:
        own = Course.around(book.folder) or own
    if own.is_whole:
        if own == here or is_default:
            return own
        _insist_on_one(here, [own], f"{book.folder} belongs to")
    elif book.settings.suites:
        if not book.settings.suites.items() <= suite_digests(here).items():
            raise UsageError(
                f"{book.folder} belongs to the course that was at {own.root}, and {here.root} "
                "differs from it. Name the course with --course DIR."
            )
    elif is_default:
        # These are never used unasked: a folder nearby may be a student's.
        nearby = [Course.around(path.parent) for path in (download, book.policy_path) if path]
        nearby += [Course(path.parent.resolve()) for path in Path().glob("*/solutions")]
        _insist_on_one(here, [each for each in nearby if each and each.is_whole], "Nearby is")
    if not place:
        _insist_on_points(book, here)
    return here


def remember_course(book: Gradebook, course: Course) -> None:
    """By a relative path if they are together, so that both can move."""
    root, folder = course.root.resolve(), book.folder.resolve()
    is_together = folder.is_relative_to(root) or root.is_relative_to(folder.parent)
    place = os.path.relpath(root, folder) if is_together else str(root)
    homes = tuple(sorted({*book.settings.homes, home_of(course)}))
    book.remember(course=INSTALLED if course.is_bundled else place, homes=homes)


def _insist_on_one(here: Course, others: Iterable[Course], words: str) -> None:
    for other in others:
        if other != here and suite_digests(other) != suite_digests(here):
            raise UsageError(
                f"{words} the course {other.root}, which differs from {here.root}. Say which to "
                f"grade with: add --course {command_line(other.root)} "
                f"or --course {command_line(here.root)}"
            )


def _insist_on_points(book: Gradebook, course: Course) -> None:
    """All that a gradebook of format 1 knows of its course."""
    ours = {each.name: {t.name: t.points for t in each.tasks} for each in course.exercises}
    for name, tasks in book.task_points().items():
        if ours.get(name) != tasks:
            raise UsageError(
                f"{book.folder} was graded with another {name} than that of {course.root}. "
                "Name its course with --course DIR."
            )


class ReleaseCheck:
    """Finds the work that was released from another course, with other suites."""

    def __init__(self, book: Gradebook, course: Course) -> None:
        self._book, self._course = book, course
        self._foreign: Counter[str] = Counter()  # Students, by the other course's home.

    @cached_property
    def _suites(self) -> set[str]:
        return {mark_of(each).partition(" ")[2] for each in self._course.exercises}

    def foreign(self, submission: Submission) -> set[str]:
        marks = (mark.partition(" ") for mark in submission.marks)
        ours = self._book.settings.homes
        return {home for home, _, suite in marks if home not in ours and suite not in self._suites}

    def add(self, submission: Submission) -> None:
        self._foreign.update(self.foreign(submission))

    def settle(self, students: int, *, course_is_named: bool) -> None:
        """Another course's release holds up only its students' work, unless they are most."""
        if common := [home for home, number in self._foreign.items() if 2 * number > students]:
            if not course_is_named:
                raise UsageError(
                    f"This work was released from another course than {self._course.root}. Name "
                    "that one with --course DIR, or name this one to grade with it all the same."
                )
            self._book.remember(homes=(*self._book.settings.homes, *common))
