"""Who may still hand in an exercise without being late."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple, Self

from grader.common.errors import UsageError
from grader.course.catalog import Course
from grader.gradebook import storage
from grader.gradebook.book import Gradebook
from grader.gradebook.policy import Policy
from grader.gradebook.policy_file import policies_at_hand, read_policy
from grader.intake.roster import Roster


class TimeLeft(NamedTuple):
    who: str
    until: datetime | None  # In the course's time zone. None if no deadline is declared.


class LmsExtension(NamedTuple):
    who: str
    exercise: str
    due: datetime


@dataclass
class Deadlines:
    policy: Policy
    names: dict[str, str] = field(default_factory=dict)  # By student id.
    from_lms: list[LmsExtension] = field(default_factory=list)
    needs_worksheet: bool = False  # Only it has the extensions of those with no work in.

    @classmethod
    def read(cls, course: Course, policy_file: Path | None, grades: Path) -> Self:
        """The policy as it is now, and what the gradebook adds, if there is one."""
        found = cls(Policy())
        if (grades / storage.FILENAME).is_file():
            with storage.connect(grades, write=False) as database:
                book = Gradebook(database, grades)
                names = {each.id: str(each) for each in book.students()}
                query = "SELECT student, exercise, extended FROM attempts WHERE extended NOT NULL"
                from_lms = [
                    LmsExtension(names[student], exercise, datetime.fromisoformat(due))
                    for student, exercise, due in database.execute(query)
                ]
                found = cls(book.policy, names, from_lms, book.settings.roster_kind == "Moodle")
                policy_file = policy_file or book.policy_path
        if path := policy_file or next(iter(policies_at_hand(course)), None):
            found.policy = read_policy(path, course)
        return found

    def follow(self, worksheet: Roster, exercises: Collection[str]) -> None:
        """A fresh one for these exercises, which knows better than the gradebook."""
        if worksheet.kind != "Moodle":
            raise UsageError("--roster must be Moodle's grading worksheet, which has extensions.")
        self.needs_worksheet = False
        self.from_lms = [each for each in self.from_lms if each.exercise not in exercises] + [
            LmsExtension(str(row.student), exercise, row.extended)
            for row in worksheet.rows
            for exercise in exercises
            if row.extended
        ]

    def time_left(self, exercise: str) -> Iterator[TimeLeft]:
        """Nothing, once every deadline and its minutes of grace have passed."""
        policy = self.policy
        if not (due := policy.due(exercise)):
            yield TimeLeft("the class", None)
        ends = [("the class", datetime.fromisoformat(due))] if due else []
        ends += [
            (self.names.get(each.student, each.student), datetime.fromisoformat(each.due))
            for each in policy.extensions
            if each.exercise == exercise
        ]
        ends += [(each.who, each.due) for each in self.from_lms if each.exercise == exercise]
        for who, end in ends:
            end = policy.moment(end) + timedelta(minutes=policy.late.grace_minutes)
            if end >= datetime.now(UTC):
                yield TimeLeft(who, end.astimezone(policy.zone))
