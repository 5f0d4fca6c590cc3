"""Which assignment a download is for, when the instructor has not said."""

from collections import Counter

from grader.common.errors import UsageError
from grader.common.text import count, some
from grader.gradebook.book import Gradebook, digest
from grader.intake.records import Submission
from grader.source.answers import ELSEWHERE


class Coverage:
    """Counts what a download's students worked on, and which of their files are new to us."""

    def __init__(self, book: Gradebook) -> None:
        self._book = book
        self._students = 0
        self._worked: Counter[str] = Counter()
        self._started: set[str] = set()  # Also those of which only a helper's worth is there.
        self._present: set[str] = set()  # Also the stubs.
        self._unheld: set[tuple[str, str, bytes]] = set()  # Student, exercise and digest.
        self._unseen: set[tuple[str, str, bytes]] = set()  # Not even passed over before.

    def add(self, submission: Submission) -> None:
        if submission.doubt and not submission.doubt.suspects:
            return
        started = {name: work for name, work in submission.work.items() if not work.is_stub}
        self._started |= started.keys()
        self._present |= submission.work.keys()
        self._students += bool(submission.work)
        # Text that is under no heading does not tell which assignment it is for.
        answers = {k: e for k, e in submission.answers.items() if e.source.partition(ELSEWHERE)[0]}
        if not submission.work:
            self._present |= {e for item in answers for e in self._exercises_with(item)}
        sure = {name: work for name, work in started.items() if work.is_sure or len(started) == 1}
        self._worked.update(sure.keys())
        if not submission.doubt:
            student, run = submission.student.id, self._book.database.execute
            files = {
                (student, name, digest(work.source)) for name, work in (sure | answers).items()
            }
            query = "SELECT student, exercise, digest FROM attempts JOIN sources ON id = source"
            files -= {*run(f"{query} WHERE student = ?", [student])}
            self._unheld |= files
            query = "SELECT * FROM passed_over WHERE student = ?"
            self._unseen |= files and files - {*run(query, [student])}

    def decide(self, command: str) -> tuple[str, ...]:
        """The assignment's exercises. Empty if there is no work at all."""
        worked = self._worked or Counter(
            dict.fromkeys(self._started or self._present, self._students)
        )
        common = {name for name, number in worked.items() if 2 * number >= self._students}
        new = common - self._book.fingerprints().keys()
        graded = [a.exercises for a in self._book.assignments() if worked.keys() & a.exercises]
        query = "SELECT count(DISTINCT student) FROM attempts"
        is_class = 2 * self._students >= self._book.database.execute(query).fetchone()[0]
        if new:
            fits = self._assignments_with(new)
            # One late student who has also worked ahead does not set next week's assignment.
            if len(fits) == 1 and (is_class or not graded):
                return fits[0]
        elif changed := [each for each in graded if self._any_for(each, self._unseen)]:
            later = graded[graded.index(changed[0]) + 1 :]
            # Nor does this week's download reopen last week's, for a mended file that came along.
            if len(changed) == 1 and not (is_class and any(common & {*each} for each in later)):
                return changed[0]
        elif repeated := [each for each in graded if not self._any_for(each, self._unheld)]:
            return repeated[-1]
        if worked:
            raise self._question(command, worked, graded)
        return ()

    def account_for(self, exercises: tuple[str, ...]) -> list[str]:
        """Note the other exercises' files, so that they are not news when they come again."""
        if self._started and self._started.isdisjoint(exercises):
            raise UsageError(
                f"This download has no work on {some(exercises)}, "
                f"but only on {some(sorted(self._started))}."
            )
        parts = self._book.policy.with_answers(exercises)
        others = {file for file in self._unseen if file[1] not in parts}
        self._book.database.executemany("INSERT INTO passed_over VALUES (?, ?, ?)", sorted(others))
        nobody = [name for name in exercises if name not in self._present]
        return [f"Nobody handed in {some(nobody)} in this download."] * bool(nobody) + [
            f"Left out {count(number, 'new file')} for {name}, which is not in this assignment."
            for name, number in sorted(Counter(name for _, name, _ in others).items())
        ]

    def _assignments_with(self, names: set[str]) -> list[tuple[str, ...]]:
        """The declared ones that have any of these, and one more for all the rest."""
        declared = (each.exercises for each in self._book.policy.assignments.values())
        fits = [each for each in declared if names & {*each}]
        rest = tuple(sorted(names.difference(*fits)))
        return [*fits, rest] if rest else fits

    def _question(
        self, command: str, worked: Counter[str], graded: list[tuple[str, ...]]
    ) -> UsageError:
        lines = ["This download could be for more than one assignment. Say with -a or -e which:"]
        for names in (*graded, *self._assignments_with({*worked}.difference(*graded))):
            work = ", ".join(f"{name} ({count(worked[name], 'student')})" for name in names)
            lines.append(f"  {command} {self._book.options_for(names)}  # {work}")
        return UsageError("\n".join(lines))

    def _any_for(self, exercises: tuple[str, ...], files: set[tuple[str, str, bytes]]) -> bool:
        parts = self._book.policy.with_answers(exercises)
        return any(name in parts for _, name, _ in files)

    def _exercises_with(self, item: str) -> tuple[str, ...]:
        return self._book.policy.exercises_of(item.rpartition(".")[0])
