"""One run of `grader grade`: file the download, grade what is out of date, write the reports.

Each step is committed before the next, so a run can die anywhere and another can carry on.
"""

import secrets
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from msgspec.structs import replace

from grader.batch.copies import remember_earlier, search_for_copies
from grader.batch.courses import course_of, remember_course
from grader.batch.request import Batch
from grader.batch.take_in import take_in, take_own_work
from grader.common.console import with_progress
from grader.common.errors import UsageError
from grader.common.processes import usable_cores
from grader.common.text import some
from grader.course.catalog import Course
from grader.gradebook import backlog, backups, storage, unsettled
from grader.gradebook.book import Gradebook, digest
from grader.gradebook.people import load_identities, save_identities
from grader.gradebook.policy_file import policies_at_hand, read_policy
from grader.gradebook.settings import LastRun
from grader.intake.identities import Identities
from grader.intake.roster_file import read_roster
from grader.marking.fingerprint import fingerprint
from grader.marking.jobs import Job, Setup
from grader.marking.pool import grade_all
from grader.reports import wording
from grader.reports.publish import check_folder, keep_out_of_git, publish
from grader.reports.terminal import RunSummary
from grader.sandbox.choice import Sandbox, insist_on_libraries
from grader.verdicts.results import ExerciseResult

SECONDS_BETWEEN_COMMITS = 0.5

Executor = Callable[[Setup, Iterable[Job], int], Generator[tuple[Job, ExerciseResult], None, None]]


def grade_batch(batch: Batch, executor: Executor = grade_all) -> RunSummary:
    """Bring the gradebook and the reports in `batch.out` up to date."""
    roster = read_roster(batch.roster) if batch.roster else None
    with _open_gradebook(batch) as book:
        if batch.own_work and not batch.course:
            course = Course.locate(with_solutions=True)
        else:
            course = course_of(book, batch.course, batch.submissions)
        remember_course(book, course)
        if batch.seed is not None or book.settings.seed is None:
            book.remember(seed=secrets.randbits(31) if batch.seed is None else batch.seed)
        notices = _load_policy(book, course, batch.policy)
        if batch.earlier:
            remember_earlier(book, batch.earlier)
        edit = batch.edit(book, course) if batch.edit else ""
        identities = load_identities(book, roster)
        run = _change(book, course, batch, identities, edit)
        sandbox = "none" if batch.own_work == course and batch.sandbox == "auto" else batch.sandbox
        notices += [*run.notices, *_update_exercises(book, course, run, sandbox)]
        # A run that carries on after an unfinished one is the same step to undo.
        step = book.settings.step + (book.settings.finished or not book.settings.step)
        book.remember(finished=False, step=step, last_run=replace(run, notices=tuple(notices)))
        keep_out_of_git(batch.out)
        book.commit()

        graded = _grade_backlog(book, course, batch, sandbox, executor)

        # A later roster's groups say nothing about an earlier assignment that is graded again.
        covered = run.exercises if batch.submissions or roster else ()
        notices += search_for_copies(book, course, identities.groups(), covered)
        book.remember(last_run=replace(run, notices=tuple(notices), graded=graded))
        book.back_up()
        overview, edited = publish(book)
        return RunSummary(
            overview, _heading(book, course, batch), unsettled.everything(book), edited
        )


@contextmanager
def _open_gradebook(batch: Batch) -> Iterator[Gradebook]:
    if batch.submissions and not batch.submissions.exists():
        raise UsageError(f"There is no folder or zip at {batch.submissions}.")
    if not ((batch.out / storage.FILENAME).exists() or backups.steps(batch.out)):
        if not (batch.submissions or batch.own_work):
            raise UsageError(f"{batch.out} holds no gradebook. Name the folder with --out.")
        check_folder(batch.out)
    batch.out.mkdir(mode=0o700, parents=True, exist_ok=True)
    with storage.connect(batch.out, write=True) as database:
        book = Gradebook(database, batch.out)
        if book.settings.seed is None:  # Every run so far was refused.
            check_folder(batch.out)
            book.remember(began_empty=True)
        elif book.settings.finished and book.settings.step not in backups.steps(batch.out):
            book.back_up()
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


def _change(
    book: Gradebook, course: Course, batch: Batch, identities: Identities, edit: str
) -> LastRun:
    names = tuple(sorted({course.find(each).name for each in batch.exercises}))
    names = book.policy.exercises_of(batch.assignment) if batch.assignment else names
    if batch.submissions:
        return take_in(book, course, batch, batch.submissions, identities, names)
    if batch.own_work:
        return take_own_work(book, course, batch.own_work, identities, names)
    save_identities(book, identities)
    book.insist_on(names)
    if not (held := tuple(book.fingerprints())):
        raise UsageError(f"{batch.out} holds no work on any exercise. Name the submissions.")
    return LastRun(edit=edit) if edit else LastRun(names or held)


def _heading(book: Gradebook, course: Course, batch: Batch) -> list[str]:
    run = book.settings.last_run
    lines = [f"Course: {course.root}{' (as installed)' * course.is_installed}"]
    if run.edit:
        return [*lines, run.edit]
    covered = [each for each in book.assignments() if {*each.exercises} & {*run.exercises}]
    for each in covered if run.origin else ():
        exercises = ", ".join(name for name in each.exercises if name in run.exercises)
        due = f", due {wording.when(each.due, book.policy)}" if each.due else ""
        how = "" if batch.assignment or batch.exercises else " The files decided this."
        named = f"{each.name} ({exercises})" if each.is_declared else exercises
        lines.append(f"Assignment: {named}{due}.{how}")
    return lines if run.origin else [*lines, f"The stored files of {some(run.exercises, 30)}."]


def _load_policy(book: Gradebook, course: Course, named: Path | None) -> list[str]:
    """Use the file that is named, or was used before, or is at hand. Never just drop a policy."""
    at_hand = policies_at_hand(course)
    path = named or book.policy_path or next(iter(at_hand), None)
    if path is None:
        if not book.settings.policy_file:
            return []
        return [
            f"{book.folder / book.settings.policy_file} is gone, so the gradebook's copy of it "
            "applies. Name another file, even an empty one, with --policy."
        ]
    policy, path = read_policy(path, course), path.resolve()
    hashed = digest(path.read_bytes()).hex()
    book.remember(policy=policy, policy_file=book.place_of(path), policy_digest=hashed)
    if at_hand and not named and path not in [each.resolve() for each in at_hand]:
        return [f"The policy is still {path}. To use {at_hand[0]} instead, name it with --policy."]
    return []


def _update_exercises(book: Gradebook, course: Course, run: LastRun, sandbox: Sandbox) -> list[str]:
    """Record today's suites for this run's exercises, which puts older results out of date."""
    held, unfinished = book.fingerprints(), backlog.sizes(book)
    names = {*run.exercises, *unfinished}  # Finish what an interrupted run began.
    exercises = {exercise.name: exercise for exercise in course.exercises}
    if lost := sorted(unfinished.keys() - exercises.keys()):
        raise UsageError(
            f"{book.folder} has ungraded work on {some(lost)}, which this course lacks."
        )
    setup = book.setup(course.root, (), sandbox)
    stale = []
    for name in sorted((names | held.keys()) & exercises.keys()):
        current = fingerprint(exercises[name], setup)
        if name in names:
            book.save_exercise(exercises[name], current)
        elif current != held[name]:
            stale.append(name)
    for name in backlog.sizes(book):  # Now, or later runs would be refused for this one's work.
        insist_on_libraries(sandbox, exercises[name].libraries)
    if not stale or run.edit:
        return []
    return [
        f"The suite, limits, seed or grader changed after {some(stale)} had been graded. Those "
        f"grades were kept. To grade again: {book.command('grade', '--stored')}"
    ]


def _grade_backlog(
    book: Gradebook, course: Course, batch: Batch, sandbox: Sandbox, executor: Executor
) -> int:
    waiting = backlog.sizes(book)
    if not (total := sum(waiting.values())):
        return 0
    setup = book.setup(course.root, tuple(waiting), sandbox)
    workers = min(batch.workers or usable_cores(), total)
    saved = time.monotonic()
    with closing(executor(setup, backlog.jobs(book), workers)) as results:
        for job, result in with_progress(results, "Grading", total):
            backlog.save_result(book, job, result)
            if time.monotonic() - saved > SECONDS_BETWEEN_COMMITS:
                book.commit()
                saved = time.monotonic()
    book.commit()
    return total
