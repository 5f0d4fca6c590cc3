"""Enter a download's files in the gradebook, losing nothing that is already there."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from grader.course.catalog import Course
from grader.gradebook.book import Gradebook, digest
from grader.intake.records import Person, Remark, Submission, Work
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
    """Files one download's work on one assignment's exercises."""

    def __init__(self, book: Gradebook, course: Course, exercises: Sequence[str]) -> None:
        self._book, self._database, self._exercises = book, book.database, exercises
        self._tasks = {each.name: each.task_names for each in course.exercises}

    def add(self, submission: Submission) -> None:
        submission = submission.on(self._exercises)
        remarks = list(submission.remarks)
        if submission.group:
            remarks.append(Remark("note", f"Group work with {', '.join(submission.group)}."))
        for exercise, work in submission.work.items():
            if note := self._add_attempt(submission.student, exercise, work):
                remarks.append(Remark("note", note, exercise))
        self.remark(submission.student.id, remarks)

    def remark(self, subject: str, remarks: Sequence[Remark]) -> None:
        """Replace what was last remarked about a student, or a download, for these exercises."""
        for name in self._exercises:
            query = "DELETE FROM remarks WHERE subject = ? AND exercise = ?"
            self._database.execute(query, [subject, name])
            rows = [(subject, name, each.kind, str(each)) for each in remarks]
            self._database.executemany("INSERT INTO remarks VALUES (?, ?, ?, ?)", rows)

    def _add_attempt(self, student: Person, exercise: str, work: Work) -> str:
        """Returns a note if what the gradebook already holds takes precedence."""
        query = (
            f"SELECT {', '.join(_Held._fields)} FROM attempts WHERE student = ? AND exercise = ?"
        )
        rows = self._database.execute(query, [student.id, exercise])
        held = {row[0]: _Held(*row) for row in rows}
        current = next((each for each in held.values() if each.latest), None)
        for each in (*work.earlier, work):
            source = self._source(each.source)
            when = each.submitted.isoformat() if each.submitted else None
            new = _Held(
                source, each.filename, when, each.late, student.lms_id, False, when, each.upload
            )
            held[source] = self._merged(held[source], new) if source in held else new

        latest, note = source, ""
        if current and current.source != source:
            note = self._why_keep(work, exercise, held[source], held[current.source])
            latest = current.source if note else source
        self._database.executemany(
            "INSERT OR REPLACE INTO attempts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [
                (student.id, exercise, *row._replace(latest=key == latest))
                for key, row in held.items()
            ],
        )
        return note

    def _merged(self, old: _Held, new: _Held) -> _Held:
        """A file that is sent again is no later than it was."""
        is_first = not old.submitted or self._is_earlier(new.submitted, old.submitted)
        resent = not old.last_sent or self._is_earlier(old.last_sent, new.last_sent)
        return new._replace(
            submitted=new.submitted if is_first else old.submitted,
            late=old.late if new.late is None or old.late == 0 else new.late,
            lms_id=new.lms_id or old.lms_id,
            last_sent=new.last_sent if resent else old.last_sent,
            upload=max(old.upload, new.upload),
        )

    def _why_keep(self, work: Work, exercise: str, new: _Held, old: _Held) -> str:
        is_older = work.submitted and self._is_earlier(new.last_sent, old.last_sent)
        if is_older or (work.upload and new.upload < old.upload):
            return "kept the later attempt that the gradebook already holds."
        tasks = self._tasks[exercise]
        is_work = work.is_sure and written_tasks(work.source, tasks)
        if not is_work and written_tasks(self._book.source(old.source), tasks):
            return f"kept the earlier file, since {work.filename} is only a stub or a helper."
        return ""

    def _is_earlier(self, one: str | None, other: str | None) -> bool:
        if not (one and other):
            return False
        moment = self._book.policy.moment
        return moment(datetime.fromisoformat(one)) < moment(datetime.fromisoformat(other))

    def _source(self, text: str) -> int:
        hashed = digest(text)
        self._database.execute("INSERT OR IGNORE INTO sources VALUES (NULL, ?, ?)", [hashed, text])
        query = "SELECT id FROM sources WHERE digest = ?"
        return int(self._database.execute(query, [hashed]).fetchone()[0])
