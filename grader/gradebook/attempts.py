"""Enter a download's files in the gradebook, losing nothing that is already there."""

import json
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from grader.course.catalog import Course
from grader.gradebook.book import Gradebook, digest, to_json
from grader.intake.records import Remark, Submission, Work
from grader.source.answers import ELSEWHERE, UNREADABLE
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
    upload_name: str
    extended: str | None
    mates: str
    role: str


class AttemptWriter:
    """Files one download's work on one assignment's exercises and written items, all alike."""

    def __init__(self, book: Gradebook, course: Course, parts: Sequence[str]) -> None:
        self._book, self._database, self._parts = book, book.database, parts
        self._tasks = {each.name: each.task_names for each in course.exercises}

    def add(self, submission: Submission) -> None:
        exercises = (name for name in self._parts if name in self._tasks and not submission.work)
        has_earlier_work = any(self._held(submission.student.id, name) for name in exercises)
        submission = submission.on(self._parts, has_earlier_work=has_earlier_work)
        remarks = list(submission.remarks)
        for exercise in submission.parts:
            if note := self._add_attempt(submission, exercise):
                remarks.append(Remark("note", note, exercise))
        self.remark(submission.student.id, remarks)

    def remark(self, subject: str, remarks: Sequence[Remark]) -> None:
        """Replace what was last remarked about a student, or a download, for these exercises."""
        for name in self._parts:
            query = "DELETE FROM remarks WHERE subject = ? AND exercise = ?"
            self._database.execute(query, [subject, name])
            rows = [(subject, name, r.kind, str(r)) for r in remarks if r.exercise in ("", name)]
            self._database.executemany("INSERT INTO remarks VALUES (?, ?, ?, ?)", rows)

    def share(self, members: Sequence[str]) -> set[str]:
        """Give a group's work to those who have none of their own. Returns who they are."""
        borrowers = set()
        for exercise in filter(self._book.policy.shares, self._parts):
            held = {each: self._held(each, exercise) for each in members}
            sent = {
                each: row.source
                for each, rows in held.items()
                for row in rows.values()
                if row.latest and row.role != "borrowed"
            }
            ranks = {each: self._rank(self._book.source(sent[each]), exercise) for each in sent}
            # That an answer is blank is for all to share.
            best = max([*ranks.values(), exercise in self._tasks])
            own = {each: held[each] for each in sent if ranks[each] == best}
            for member in held.keys() - own.keys() if own else ():
                mine = {key: row for key, row in held[member].items() if row.role != "borrowed"}
                self._save(member, exercise, self._borrowed(mine, own))
                self._database.execute("UPDATE students SET seen = 1 WHERE id = ?", [member])
                borrowers.add(member)
        return borrowers

    def unshare(self, senders: Collection[str]) -> None:
        """Take back what these students' groups were given, since a new roster names the groups."""
        run = self._database.execute
        query = "SELECT student, exercise, mates FROM attempts WHERE latest AND role = 'borrowed'"
        for student, exercise, mates in run(query).fetchall():
            if exercise in self._parts and any(each in senders for each in json.loads(mates)):
                query = "DELETE FROM attempts WHERE student = ? AND exercise = ? AND role != ''"
                run(query, [student, exercise])

    def _borrowed(
        self, mine: dict[int, _Held], theirs: dict[str, dict[int, _Held]]
    ) -> Iterable[_Held]:
        rows = {key: row._replace(latest=False, role="") for key, row in mine.items()}
        first, *others = theirs.values()
        for each in others:  # If they handed in different files, the instructor may have to choose.
            rows |= {k: r._replace(latest=False, role="rival") for k, r in each.items() if r.latest}
        rows |= {key: row._replace(role="borrowed") for key, row in first.items()}
        for key, row in rows.items():
            is_theirs = key not in mine or row.role
            lent = row._replace(lms_id="", extended=None, mates=to_json(list(theirs)), upload=0)
            yield lent._replace(upload_name="") if is_theirs else row

    def _add_attempt(self, submission: Submission, exercise: str) -> str:
        """Returns a note if what the gradebook already holds takes precedence."""
        work, held = submission.parts[exercise], self._held(submission.student.id, exercise)
        if held and not work.filename:  # No answer came this time.
            return ""
        before = list(held.values())
        current = next((each for each in held.values() if each.latest), None)
        if current and current.role == "borrowed" and self._can_replace(work, exercise, current):
            held = {key: row for key, row in held.items() if row.role != "borrowed"}
            current = None
        sources = []
        for each in (*work.earlier, *work.rivals, work):
            new = self._row(submission, each)
            held[new.source] = self._merged(held[new.source], new) if new.source in held else new
            sources.append(new.source)
        together = sources[len(work.earlier) :]

        latest, note = sources[-1], ""
        if current and current.role == "chosen" and current.source in together:
            latest, together = current.source, []
        elif current and current.source != latest:
            note = self._why_keep(work, exercise, held[latest], held[current.source])
            is_new = all(each.source != latest for each in before)
            is_elsewhere = exercise not in self._tasks and work.source.startswith(ELSEWHERE)
            if note and is_new and is_elsewhere and work.source != UNREADABLE:  # It may be meant.
                held[latest] = held[latest]._replace(role="rival")
            latest = current.source if note else latest
        for key, row in held.items() if not note else ():
            role = "rival" if key in together and key != latest else ""
            is_chosen = key == latest and not together
            held[key] = row._replace(role="chosen" if is_chosen else role)
        rows = [row._replace(latest=key == latest) for key, row in held.items()]
        if rows != before:
            self._save(submission.student.id, exercise, rows)
        return note

    def _held(self, student: str, exercise: str) -> dict[int, _Held]:
        columns = ", ".join(_Held._fields)
        query = f"SELECT {columns} FROM attempts WHERE student = ? AND exercise = ?"
        return {row[0]: _Held(*row) for row in self._database.execute(query, [student, exercise])}

    def _save(self, student: str, exercise: str, rows: Iterable[_Held]) -> None:
        query = "DELETE FROM attempts WHERE student = ? AND exercise = ?"
        self._database.execute(query, [student, exercise])
        query = f"INSERT INTO attempts VALUES (?, ?{', ?' * len(_Held._fields)})"
        self._database.executemany(query, [(student, exercise, *row) for row in rows])

    def _row(self, submission: Submission, work: Work) -> _Held:
        when = self._book.policy.as_meant(work.submitted).isoformat() if work.submitted else None
        return _Held(
            source=self._source(work.source),
            filename=work.filename,
            submitted=when,
            late=work.late,
            lms_id=submission.student.lms_id,
            latest=False,
            last_sent=when,
            upload=work.upload,
            upload_name=work.upload_name,
            extended=work.extended.isoformat() if work.extended else None,
            mates=to_json(submission.group),
            role="",
        )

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
            upload_name=old.upload_name if old.upload > new.upload else new.upload_name,
            extended=new.extended or old.extended,
            role=old.role,
        )

    def _why_keep(self, work: Work, exercise: str, new: _Held, old: _Held) -> str:
        is_older = work.submitted and self._is_earlier(new.last_sent, old.last_sent)
        if is_older or (work.upload and new.upload < old.upload):
            return "kept the later attempt that the gradebook already holds."
        if self._rank_of(work, exercise) < self._rank(self._book.source(old.source), exercise):
            what = (
                "is only a stub or a helper" if exercise in self._tasks else "has no answer to it"
            )
            return f"kept the earlier file, since {work.filename} {what}."
        return ""

    def _can_replace(self, work: Work, part: str, old: _Held) -> bool:
        return self._rank_of(work, part) >= max(1, self._rank(self._book.source(old.source), part))

    def _rank_of(self, work: Work, part: str) -> int:
        return self._rank(work.source, part) if work.is_sure else 0

    def _rank(self, text: str, part: str) -> int:
        """How surely this is work. A later file takes the place of none that ranks higher."""
        if part in self._tasks:
            return int(bool(written_tasks(text, self._tasks[part])))
        return (
            0 if not text else 1 if text == UNREADABLE else 2 if text.startswith(ELSEWHERE) else 3
        )

    def _is_earlier(self, one: str | None, other: str | None) -> bool:
        if not (one and other):
            return False
        moment = self._book.policy.moment
        return moment(datetime.fromisoformat(one)) < moment(datetime.fromisoformat(other))

    def _source(self, text: str) -> int:
        hashed, run = digest(text), self._database.execute
        row = run("SELECT id FROM sources WHERE digest = ?", [hashed]).fetchone()
        row = row or [run("INSERT INTO sources VALUES (NULL, ?, ?)", [hashed, text]).lastrowid]
        return int(row[0])
