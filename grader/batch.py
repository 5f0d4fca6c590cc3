"""One run of `grader grade`: file the download, grade what is out of date, write the reports.

Each step is committed before the next, so a run can die anywhere and another can carry on.
"""

import os
import pickle
import secrets
import tempfile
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
from grader.course.catalog import Course
from grader.course.work import read_source, work_path
from grader.gradebook import storage, unsettled
from grader.gradebook.attempts import AttemptWriter
from grader.gradebook.book import Gradebook, digest
from grader.gradebook.coverage import Coverage
from grader.gradebook.people import load_register, save_register
from grader.gradebook.policy import policies_at_hand, read_policy
from grader.intake.download import open_download
from grader.intake.records import Person, Remark, Submission, Work
from grader.intake.register import Register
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
    assignment: str = ""  # With neither this nor `exercises`, the download decides.
    exercises: tuple[str, ...] = ()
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
        register = load_register(book, roster)
        names = book.policy.exercises_of(batch.assignment) if batch.assignment else batch.exercises
        origin = ""
        if batch.submissions:
            names, origin = _take_in(book, batch, register, names, notices)
        elif batch.own_work:
            names, origin = _take_own_work(book, batch.own_work, batch.course, register, names)
        else:
            save_register(book, register)
            book.insist_on(names)
        if not names and (origin or not book.fingerprints()):
            raise UsageError(f"Found no student's work on any exercise in {origin or batch.out}.")
        if origin:
            book.save_assignment(names)
        notices += _update_exercises(book, batch, {*(names or book.fingerprints())})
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
    book: Gradebook, batch: Batch, register: Register, names: tuple[str, ...], notices: list[str]
) -> tuple[tuple[str, ...], str]:
    """Enter students and files. Returns the exercises that this run is about, and their origin."""
    assert batch.submissions
    name = one_line(batch.submissions.resolve().name)
    out = str(batch.out.resolve())
    # The whole download decides what it is for, and may be too large to wait in memory.
    with (
        open_download(batch.submissions, batch.course, register, skip=out) as (found, submissions),
        tempfile.TemporaryFile() as waiting,
    ):
        save_register(book, register)
        coverage, doubtful = Coverage(book), []
        for submission in with_progress(submissions, "Reading", len(found.handins)):
            if submission.doubt:
                doubtful.append(submission)
            else:
                pickle.dump(submission, waiting)
            coverage.add(submission)
        names = names or coverage.decide()
        notices += coverage.pass_over(names)
        attempts = AttemptWriter(book, batch.course, names)
        waiting.seek(0)
        for _ in found.handins:
            attempts.add(pickle.load(waiting))
    senders = {each.student.lms_id for each in found.handins.values()}
    unsettled.hold(book, batch.course, name, names, doubtful, senders)
    for members in register.groups():
        if found.handins.keys() & members:
            attempts.share(members)
    attempts.remark(f"/{name}", [Remark("download", text) for text in found.unmatched])
    return names, f"{name} ({found.layout}) for {some(names) or 'nothing'}"


def _take_own_work(
    book: Gradebook, own: Course, course: Course, register: Register, names: tuple[str, ...]
) -> tuple[tuple[str, ...], str]:
    wanted = names or [exercise.name for exercise in course.exercises]
    work = {
        exercise.name: Work(path.name, read_source(path))
        for exercise in own.exercises
        if exercise.name in wanted and (path := work_path(exercise)).is_file()
    }
    names = names or tuple(work)
    register.people[OWN_ID] = Person(OWN_ID)
    save_register(book, register)
    AttemptWriter(book, course, names).add(Submission(Person(OWN_ID), work))
    return names, str(own.root / "exercises")


def _update_exercises(book: Gradebook, batch: Batch, names: set[str]) -> list[str]:
    """Record today's suites for this run's exercises, which puts older results out of date."""
    held = book.fingerprints()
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
