"""One run of `grader grade`: file the download, grade what is out of date, write the reports.

Each step is committed before the next, so a run can die anywhere and another can carry on.
"""

import os
import secrets
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from grader.common.console import with_progress
from grader.common.errors import UsageError
from grader.common.processes import usable_cores
from grader.common.text import one_line, some
from grader.course.catalog import Course, Exercise
from grader.course.work import read_source, work_path
from grader.gradebook import storage
from grader.gradebook.attempts import AttemptWriter
from grader.gradebook.book import Gradebook, digest
from grader.gradebook.people import PeopleWriter, recall_roster, remember_roster
from grader.gradebook.policy import policies_at_hand, read_policy
from grader.intake.download import Download, open_download
from grader.intake.records import Person, Submission, Work
from grader.intake.roster import Roster
from grader.intake.roster_file import read_roster
from grader.marking.fingerprint import fingerprint
from grader.marking.jobs import Job, Setup
from grader.marking.pool import grade_all
from grader.reports.overview import Overview
from grader.reports.publish import check_folder, publish
from grader.verdicts.results import ExerciseResult

OWN_ID = "me"
SECONDS_BETWEEN_COMMITS = 0.5

Executor = Callable[[Setup, Iterable[Job], int], Generator[tuple[Job, ExerciseResult], None, None]]


@dataclass(frozen=True)
class Batch:
    """What to grade: `submissions`, or a course's `own_work`, or else what `out` already holds."""

    course: Course
    out: Path
    submissions: Path | None = None
    own_work: Course | None = None
    exercises: tuple[Exercise, ...] = ()  # By default, all that anyone handed in.
    seed: int | None = None
    workers: int | None = None  # By default, one for each usable core.
    confined: bool = True
    policy: Path | None = None
    roster: Path | None = None

    @property
    def needs_confinement(self) -> bool:
        return self.confined and self.own_work != self.course


def grade_batch(batch: Batch, executor: Executor = grade_all) -> Overview:
    """Bring the gradebook and the reports in `batch.out` up to date."""
    roster = read_roster(batch.roster) if batch.roster else None
    with _open_gradebook(batch) as book:
        if batch.seed is not None or book.settings.seed is None:
            book.remember(seed=secrets.randbits(31) if batch.seed is None else batch.seed)
        notices = _load_policy(book, batch)
        if roster:
            remember_roster(book, roster)
        names, origin = _take_in(book, batch, roster or recall_roster(book), notices)
        notices += _update_exercises(book, batch, names)
        book.remember(finished=False)
        book.commit()

        graded = _grade_backlog(book, batch, executor)

        overview = publish(book, Overview(book, notices, origin, graded))
        book.remember(finished=True)
        book.commit()
        return overview


@contextmanager
def _open_gradebook(batch: Batch) -> Iterator[Gradebook]:
    if batch.submissions and not batch.submissions.exists():
        raise UsageError(f"There is no folder or zip at {batch.submissions}.")
    if not (batch.out / storage.FILENAME).exists():
        if not (batch.submissions or batch.own_work):
            raise UsageError(f"{batch.out} holds no gradebook. Name the folder with --out.")
        check_folder(batch.out)
    batch.out.mkdir(parents=True, exist_ok=True)
    with storage.connect(batch.out, write=True) as database:
        book = Gradebook(database, batch.out)
        if batch.own_work and not book.settings.own_work and any(book.students()):
            raise UsageError(
                f"{batch.out} holds a class's grades. Name the submissions to grade, or add "
                "--stored to bring the class up to date. Grade your own work into another --out."
            )
        if batch.submissions and book.settings.own_work:  # A trial run, not a class member.
            book.forget_work()
        if batch.submissions or batch.own_work:
            book.remember(own_work=bool(batch.own_work))
        yield book


def _load_policy(book: Gradebook, batch: Batch) -> list[str]:
    """Use the file that is named, or was used before, or is at hand. Never just drop a policy."""
    at_hand = policies_at_hand(batch.course)
    path = batch.policy or book.policy_path or next(iter(at_hand), None)
    if path is None:
        if not book.settings.policy_file:
            return []
        return [
            f"{book.folder / book.settings.policy_file} is gone, so the gradebook's copy of it "
            "applies. Name another file, even an empty one, with --policy."
        ]
    policy, path = read_policy(path, batch.course), path.resolve()
    try:
        place = os.path.relpath(path, book.folder.resolve())
    except ValueError:  # On another of Windows's drives.
        place = str(path)
    book.remember(policy=policy, policy_file=place, policy_digest=digest(path.read_bytes()).hex())
    if at_hand and not batch.policy and path not in [each.resolve() for each in at_hand]:
        return [f"The policy is still {path}. To use {at_hand[0]} instead, name it with --policy."]
    return []


def _take_in(
    book: Gradebook, batch: Batch, roster: Roster | None, notices: list[str]
) -> tuple[set[str], str]:
    """Enter students and files. Returns the exercises that this run is about, and their origin."""
    people, attempts = PeopleWriter(book), AttemptWriter(book, batch.course)
    origin, name, unmatched = "", "", []
    if batch.submissions:
        name = one_line(batch.submissions.resolve().name)
        with open_download(
            batch.submissions, batch.course, batch.exercises, roster, known=people.ids
        ) as download:
            for submission in _students_of(download, batch):
                people.add(submission.student)
                attempts.add(submission)
            origin, unmatched = f"{name} ({download.layout})", download.unmatched
            if len(download) == 1 and not download.is_from_lms:
                notices += [
                    f"{name} was read as the work of {student}, and replaces their file for "
                    f"{some(exercises)}. If it is someone else's, put it in a folder named with "
                    f"their id, and grade that and {student}'s own work again."
                    for student, exercises in attempts.replaced.items()
                ]
    elif batch.own_work:
        submission = _own_submission(batch.own_work, batch)
        people.add(submission.student)
        attempts.add(submission)
        origin = str(batch.own_work.root / "exercises")
    if roster:
        people.apply(roster)

    names = {exercise.name for exercise in batch.exercises} or attempts.exercises
    if not origin:
        held = set(book.fingerprints())
        if not held or names - held:
            wanted = some(sorted(names - held)) or "any exercise"
            raise UsageError(f"{batch.out} holds no work on {wanted}. Name the submissions.")
        return names or held, origin
    if not names or not any(book.students()):
        found = "".join(f"\n  {one_line(text)}" for text in [*unmatched, *attempts.problems][:10])
        raise UsageError(f"Found no student's work on any exercise in {origin}.{found}")
    if nobody := sorted(names - attempts.exercises):
        notices.append(f"Nobody handed in {some(nobody)} in {origin}.")
    if mismatch := people.mismatch(is_new_week=not names <= book.fingerprints().keys()):
        notices.append(mismatch)
    attempts.close(name, unmatched, names)
    return names, origin


def _students_of(download: Download, batch: Batch) -> Iterator[Submission]:
    """`grader grade .` puts the output folder among the students' folders."""
    assert batch.submissions
    out = batch.out.resolve()
    ours = out.name if out.parent == batch.submissions.resolve() else None
    everyone = with_progress(download, "Reading", len(download))
    return (each for each in everyone if each.student.id != ours or each.work)


def _own_submission(own: Course, batch: Batch) -> Submission:
    wanted = {exercise.name for exercise in batch.exercises or batch.course.exercises}
    work = {
        exercise.name: Work(path.name, read_source(path))
        for exercise in own.exercises
        if exercise.name in wanted and (path := work_path(exercise)).is_file()
    }
    return Submission(Person(OWN_ID), work)


def _update_exercises(book: Gradebook, batch: Batch, names: set[str]) -> list[str]:
    """Record today's suites for this run's exercises, which puts older results out of date."""
    held = book.fingerprints()
    if names - held.keys():
        book.remember(several_weeks=bool(held))
    names = names | book.backlog().keys()  # Finish what an interrupted run began.
    course = {exercise.name: exercise for exercise in batch.course.exercises}
    if lost := sorted(book.backlog().keys() - course.keys()):
        raise UsageError(f"{batch.out} has ungraded work on {some(lost)}, which this course lacks.")
    setup = book.setup(batch.course.root, (), confined=batch.needs_confinement)
    stale = []
    for name in sorted((names | held.keys()) & course.keys()):
        exercise = course[name]
        current = fingerprint(exercise, setup)
        if name in names:
            book.save_exercise(exercise, current)
        elif current != held[name]:
            stale.append(name)
    if not stale:
        return []
    return [
        f"The suite, limits, seed or grader changed after {some(stale)} had been graded. Those "
        f"grades were kept. To grade again: grader grade --stored --out {batch.out}"
    ]


def _grade_backlog(book: Gradebook, batch: Batch, executor: Executor) -> int:
    backlog = book.backlog()
    if not (total := sum(backlog.values())):
        return 0
    setup = book.setup(batch.course.root, tuple(backlog), confined=batch.needs_confinement)
    jobs = chain.from_iterable(map(book.jobs, backlog))
    workers = min(batch.workers or usable_cores(), total)
    saved = time.monotonic()
    with closing(executor(setup, jobs, workers)) as results:
        for job, result in with_progress(results, "Grading", total):
            book.save_result(job, result)
            if time.monotonic() - saved > SECONDS_BETWEEN_COMMITS:
                book.commit()
                saved = time.monotonic()
    book.commit()
    return total
