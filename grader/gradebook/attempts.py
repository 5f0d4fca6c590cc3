"""Enter a download's files in the gradebook, losing nothing that is already there."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import datetime
from typing import NamedTuple

from msgspec.structs import replace

from grader.course.catalog import Course
from grader.gradebook.book import Gradebook, digest
from grader.gradebook.policy import YEARS
from grader.intake.recognise import is_leftover
from grader.intake.records import Submission, Work
from grader.source.stubs import written_tasks


class _Held(NamedTuple):
    """A row of the table `attempts`, for one student and exercise."""

    source: int
    filename: str
    submitted: str | None
    late: bool | None
    lms_id: str
    latest: bool
    last_sent: str | None
    upload: int


class AttemptWriter:
    def __init__(self, book: Gradebook, course: Course) -> None:
        self._book = book
        self._database = book.database
        self._course = {exercise.name: exercise for exercise in course.exercises}
        self._remarks: dict[str, list[tuple[str, str]]] = {}
        self.exercises: set[str] = set()  # Those that anyone handed in.
        self.replaced: dict[str, list[str]] = defaultdict(list)  # Exercises, by student.
        self.files = 0

    @property
    def problems(self) -> list[str]:
        return [
            f"{student}: {text}"
            for student, remarks in self._remarks.items()
            for kind, text in remarks
            if kind == "problem"
        ]

    def add(self, submission: Submission) -> None:
        notes, problems = list(submission.notes), list(submission.problems)
        if submission.group:
            notes.append(f"Group work with {', '.join(submission.group)}.")
        for exercise, work in submission.work.items():
            if work.submitted and work.submitted.year not in YEARS:
                problems.append(f"{exercise}: ignored the impossible time {work.submitted}.")
                work = replace(work, submitted=None)
            if note := self._add_attempt(submission, exercise, work):
                notes.append(f"{exercise}: {note}")
        self._remarks[submission.student.id] = [
            *(("problem", text) for text in problems),
            *(("note", text) for text in notes),
        ]
        self.exercises.update(submission.work)
        self.files += len(submission.work)

    def close(self, download: str, unmatched: Iterable[str], exercises: Collection[str]) -> None:
        """Replace what was last remarked about these students' work on these exercises."""
        whole = [("download", text) for text in unmatched]
        for subject, remarks in [*self._remarks.items(), (download, whole)]:
            self._database.executemany(
                "DELETE FROM remarks"
                " WHERE subject = ? AND exercise = ? AND (kind = 'download') = ?",
                [(subject, exercise, remarks is whole) for exercise in exercises],
            )
            self._database.executemany(
                "INSERT INTO remarks VALUES (?, ?, ?, ?)",
                [(subject, exercise, *remark) for exercise in exercises for remark in remarks],
            )

    def _add_attempt(self, submission: Submission, exercise: str, work: Work) -> str:
        """Returns a note if what the gradebook already holds takes precedence."""
        student = submission.student
        query = (
            f"SELECT {', '.join(_Held._fields)} FROM attempts WHERE student = ? AND exercise = ?"
        )
        rows = self._database.execute(query, [student.id, exercise])
        held = {row[0]: _Held(*row) for row in rows}
        current = next((each for each in held.values() if each.latest), None)
        earlier = [each for each in work.earlier if each.submitted and each.submitted.year in YEARS]
        for each in (*earlier, work):
            source = self._source(each.source)
            when = each.submitted.isoformat() if each.submitted else None
            new = _Held(
                source, each.filename, when, each.late, student.lms_id, False, when, each.upload
            )
            held[source] = self._merged(held[source], new) if source in held else new

        latest, note = source, ""
        if current and current.source != source:
            if note := self._why_keep(submission, exercise, held[source], held[current.source]):
                latest = current.source
            else:
                self.replaced[student.id].append(exercise)
        self._database.executemany(
            "INSERT OR REPLACE INTO attempts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [
                (student.id, exercise, *row._replace(latest=key == latest))
                for key, row in held.items()
            ],
        )
        return note

    def _merged(self, old: _Held, new: _Held) -> _Held:
        """Last week's file comes again in this week's zip, and is neither later nor this week's."""
        first = old
        if not old.submitted or self._is_earlier(new.submitted, old.submitted):
            first = new
        resent = not old.last_sent or self._is_earlier(old.last_sent, new.last_sent)
        return new._replace(
            submitted=first.submitted,
            late=old.late if new.late is None or old.late == 0 else new.late,
            lms_id=(first.submitted and first.lms_id) or old.lms_id or new.lms_id,
            last_sent=new.last_sent if resent else old.last_sent,
            upload=max(old.upload, new.upload),
        )

    def _why_keep(self, submission: Submission, exercise: str, new: _Held, old: _Held) -> str:
        work = submission.work[exercise]
        is_older = work.submitted and self._is_earlier(new.last_sent, old.last_sent)
        if is_older or (work.upload and new.upload < old.upload):
            return "kept the later attempt that the gradebook already holds."
        tasks = self._course[exercise].task_names
        most = len(written_tasks(self._book.source(old.source), tasks))
        if is_leftover(work.source, tasks, most) and any(
            written_tasks(other.source, self._course[name].task_names)
            for name, other in submission.work.items()
            if name != exercise
        ):
            return f"kept the earlier file, since {work.filename} is only a stub or a fragment."
        return ""

    def _is_earlier(self, one: str | None, other: str | None) -> bool:
        if not (one and other):
            return False
        moment = self._book.policy.moment
        return moment(datetime.fromisoformat(one)) < moment(datetime.fromisoformat(other))

    def _source(self, text: str) -> int:
        hashed = digest(text)
        query = "SELECT id FROM sources WHERE digest = ?"
        row = self._database.execute(query, [hashed]).fetchone()
        if row is None:
            query = "INSERT INTO sources (digest, text) VALUES (?, ?)"
            row = [self._database.execute(query, [hashed, text]).lastrowid]
        return int(row[0])
