"""Enter a download's students and files in the gradebook, for one assignment."""

import pickle
import tempfile
from pathlib import Path

from msgspec.structs import replace

from grader.batch.courses import ReleaseCheck
from grader.batch.request import Batch
from grader.common.console import with_progress
from grader.common.errors import UsageError
from grader.common.text import one_line, some
from grader.course.catalog import Course
from grader.course.work import read_source, work_path
from grader.gradebook import unsettled
from grader.gradebook.attempts import AttemptWriter
from grader.gradebook.book import Gradebook
from grader.gradebook.coverage import Coverage
from grader.gradebook.people import save_identities
from grader.gradebook.settings import LastRun
from grader.intake.download import open_download
from grader.intake.identities import Identities
from grader.intake.inventory import Inventory
from grader.intake.records import Doubt, Person, Remark, Submission, Work
from grader.integrations.released import released_notebooks

OWN_ID = "me"


def take_in(
    book: Gradebook,
    course: Course,
    batch: Batch,
    path: Path,
    identities: Identities,
    names: tuple[str, ...],
) -> LastRun:
    """With no exercises named, the download decides."""
    name = one_line(path.resolve().name)
    coverage, releases = Coverage(book), ReleaseCheck(book, course)
    owner, skip, questions = batch.student, str(batch.out.resolve()), book.policy.written()
    owner = owner and identities.listed_as(owner)
    download = open_download(
        path,
        course,
        identities,
        owner=owner,
        skip=skip,
        questions=questions,
        released=released_notebooks(course, book.policy),
    )
    # The whole download decides what it is for, and may be too large to wait in memory.
    with download as (found, submissions), tempfile.TemporaryFile() as waiting:
        save_identities(book, identities)
        size, problems = len(found.handins) + len(found.unsettled), list(found.unmatched.values())
        for submission in with_progress(submissions, "Reading", size):
            coverage.add(submission)
            releases.add(submission)
            pickle.dump(submission, waiting)
            if not submission.work and len(problems) < 10:
                remarks = submission.on(["any exercise"]).remarks
                problems += [f"{submission.student.id}: {each}" for each in remarks]
        releases.settle(len(found.handins), course_is_named=bool(batch.course))
        if not (names := names or coverage.decide(batch.command)):
            listed = "".join(f"\n  {one_line(text)}" for text in problems[:10])
            raise UsageError(f"Found no student's work on any exercise in {name}.{listed}")

        if any(map(book.policy.due, names)) and identities.has_other_numbers(found):
            raise UsageError(
                f"{batch.roster} is another assignment's worksheet: it has none of this download's "
                "participant numbers, and so none of its times. Download the right one."
            )
        notices = coverage.account_for(names)
        attempts, doubtful = AttemptWriter(book, course, book.policy.with_answers(names)), []
        waiting.seek(0)
        for submission in (pickle.load(waiting) for _ in range(size)):
            if not submission.doubt and releases.foreign(submission):
                why = "handed in work from another course's release. It would count for"
                submission = replace(submission, doubt=Doubt(why, (submission.student.id,)))
            if submission.doubt:
                doubtful.append(submission)
            else:
                attempts.add(submission)

    senders = {each.student.lms_id or each.student.id for each in found.handins.values()}
    held = unsettled.hold(book, course, name, names, doubtful, senders)
    strays = [Remark("download", text) for key, text in found.unmatched.items() if key not in held]
    attempts.remark(f"/{name}", strays)
    if batch.roster:
        attempts.unshare(found.handins)
    groups = (each for each in identities.groups() if found.handins.keys() & each)
    if borrowers := sorted({member for each in groups for member in attempts.share(each)}):
        notices.append(f"Given their group's work ({len(borrowers):,}): {some(borrowers)}.")
    book.save_assignment(names)
    notices += _notices(book, found, identities)
    return LastRun(names, f"{name} ({found.layout})", tuple(notices))


def take_own_work(
    book: Gradebook, course: Course, own: Course, identities: Identities, names: tuple[str, ...]
) -> LastRun:
    wanted = names or [exercise.name for exercise in course.exercises]
    work = {
        exercise.name: Work(path.name, read_source(path))
        for exercise in own.exercises
        if exercise.name in wanted and (path := work_path(exercise)).is_file()
    }
    if not (names := names or tuple(work)):
        raise UsageError(f"Found no work on any exercise in {own.root}.")
    identities.people[OWN_ID] = Person(OWN_ID)
    save_identities(book, identities)
    AttemptWriter(book, course, names).add(Submission(Person(OWN_ID), work))
    book.save_assignment(names)
    return LastRun(names, str(own.root / "exercises"))


def _notices(book: Gradebook, found: Inventory, identities: Identities) -> list[str]:
    notices = [
        f"{new} is new, and may be {old}. If so: {book.command('student', 'merge', new, old)}"
        for new, old in identities.doubles
    ]
    numbers = (each.student.lms_id for each in found.handins.values())
    if found.layout == "Canvas" and any(each and not each.isdecimal() for each in numbers):
        notices.append(
            "Canvas's anonymous grading hides who these students are, so "
            "their grades cannot be exported. Once it is off, run "
            f"`{book.command('undo')}` and grade a new download."
        )
    return notices
