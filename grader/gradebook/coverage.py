"""Which assignment a download is for, when the instructor has not said."""

from collections import Counter

from grader.common.errors import UsageError
from grader.common.text import count
from grader.gradebook.book import Gradebook, digest
from grader.intake.records import Submission


class Coverage:
    """Counts what a download's students worked on, and which of their files are new to us."""

    def __init__(self, book: Gradebook) -> None:
        self._book = book
        query = "SELECT student, exercise, digest FROM attempts JOIN sources ON id = source"
        self._held = set(book.database.execute(query))
        self._passed_over = set(book.database.execute("SELECT * FROM passed_over"))
        self._class_size = len({student for student, _, _ in self._held})
        self._students = 0
        self._worked: Counter[str] = Counter()
        self._stubs: set[str] = set()
        self._unheld: set[tuple[str, str, bytes]] = set()

    def add(self, submission: Submission) -> None:
        if submission.doubt and not submission.doubt.suspects:
            return
        started = {name: work for name, work in submission.work.items() if not work.is_stub}
        self._stubs |= submission.work.keys() - started.keys()
        self._students += bool(submission.work)
        for name, work in started.items():
            if work.is_sure or len(started) == 1:
                self._worked[name] += 1
                if (file := (submission.student.id, name, digest(work.source))) not in self._held:
                    self._unheld.add(file)

    def decide(self) -> tuple[str, ...]:
        """The assignment's exercises. None, if there is no work at all."""
        worked = self._worked or Counter(self._stubs)
        common = {name for name, number in worked.items() if 2 * number >= self._students}
        is_class = 2 * self._students >= self._class_size
        graded = [a.exercises for a in self._book.assignments() if worked.keys() & a.exercises]
        if new := common - self._book.fingerprints().keys():
            declared = [each.exercises for each in self._book.policy.assignments.values()]
            fits = [each for each in declared if new & {*each}] or [tuple(sorted(new))]
            # One late student who has also worked ahead does not set next week's assignment.
            if new <= {*fits[0]} and (is_class or not graded):
                return fits[0]
        elif changed := {name for _, name, _ in self._unheld - self._passed_over}:
            fits = [each for each in graded if changed & {*each}]
            later = graded[graded.index(fits[0]) + 1 :] if fits else []
            # Nor does this week's download reopen last week's, for a mended file that came along.
            if len(fits) == 1 and not (is_class and any(common & {*each} for each in later)):
                return fits[0]
            graded = [] if fits else graded
        unheld = {name for _, name, _ in self._unheld}
        if not new and (repeated := [each for each in graded if not unheld & {*each}]):
            return repeated[-1]
        if worked:
            found = ", ".join(f"{name} ({count(worked[name], 'student')})" for name in worked)
            raise UsageError(f"Say with -a or -e which assignment this is. It has work on {found}.")
        return ()

    def pass_over(self, exercises: tuple[str, ...]) -> list[str]:
        """Note the other exercises' files, so that they are not news when they come again."""
        others = {file for file in self._unheld - self._passed_over if file[1] not in exercises}
        self._book.database.executemany("INSERT INTO passed_over VALUES (?, ?, ?)", others)
        return [
            f"Left out {count(number, 'new file')} for {name}, which is not in this assignment."
            for name, number in sorted(Counter(name for _, name, _ in others).items())
        ]
