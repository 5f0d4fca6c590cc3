"""Items that staff mark by hand: which answers need a mark, and what a student then scores."""

import hashlib
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from datetime import UTC, datetime

from msgspec.structs import asdict, replace

from grader.gradebook.grades import (
    Answer,
    Attempt,
    ExerciseGrade,
    GradedExercise,
    GradedItem,
    HandMark,
    ItemGrade,
    ItemState,
)
from grader.gradebook.policy import Policy
from grader.gradebook.scorer import Scorer
from grader.source.answers import UNREADABLE, Question
from grader.verdicts.results import TaskResult

# With no digit or vowel, no spreadsheet takes a key for a number, a date or a word.
_KEY_LETTERS = "bcdfghjklmnpqrstvwxz"
_KEY_LENGTH = 12
_NEVER = datetime.max.replace(tzinfo=UTC)


def graded_items(policy: Policy, held: Collection[str]) -> dict[str, GradedItem]:
    """Those whose exercises are among these."""
    found = {}
    for name, declared in policy.assignments.items():
        scope = tuple(each for each in declared.exercises if each in held)
        for question in policy.questions(name):
            item = declared.items[question.name]
            if about := tuple(each for each in scope if item.exercise in ("", each)):
                found[question.item] = GradedItem(question, item.rubric, scope, about)
    return found


def key_of(question: Question, texts: Iterable[str]) -> str:
    """Of a written answer, however it is wrapped, or of the files of code that are marked."""
    parts = (" ".join(text.split()) if question.is_written else text for text in texts)
    data = "\0".join([question.item, f"{question.points:g}", *parts]).encode()
    number, base = int.from_bytes(hashlib.sha256(data).digest()), len(_KEY_LETTERS)
    return "".join(_KEY_LETTERS[number // base**place % base] for place in range(_KEY_LENGTH))


class ItemScorer:
    def __init__(
        self, scorer: Scorer, marks: Mapping[str, HandMark], source: Callable[[int], str]
    ) -> None:
        self._scorer, self._marks, self._source = scorer, marks, source

    def grade(
        self,
        student: str,
        item: GradedItem,
        grades: Mapping[str, ExerciseGrade],
        attempts: Sequence[Attempt],
        history: Sequence[str],
    ) -> ItemGrade:
        """`attempts` are the written ones. `history` has their answers' keys, oldest first."""
        about = {name: grades[name] for name in item.exercises}
        has_code = any(each.attempt for each in about.values())
        if not item.question.is_written:
            grade, answers = self._code(student, item, about)
        elif has_code or any(self._source(each.source) for each in attempts):
            grade, answers = self._written(student, item, about, attempts)
        else:
            grade, answers = self._written(student, item, about, ())

        excuses = [each.excuse for each in about.values()]
        keys = {each.key for each in answers}
        before = (self._marks.get(key) for key in history[::-1] if key not in keys)
        earlier = next((each for each in before if each and each.score is not None), None)
        is_unreadable = bool(attempts) and self._source(attempts[0].source) == UNREADABLE
        answers = () if is_unreadable else answers
        state: ItemState
        if all(excuses):
            state = "excused"
        elif grade.overrides or (answers and all(each.score is not None for each in answers)):
            state = "marked"
        elif answers:
            is_changed = earlier or any(each.score is not None for each in answers)
            state = "review" if is_changed else "unmarked"
        elif is_unreadable:
            state = "unreadable"
        else:
            state = "unread" if has_code else "missing"
        if state != "marked" or grade.overrides:
            grade = replace(grade, rival=None, beat_later_attempt=False)
        return ItemGrade(
            **asdict(replace(grade, excuse=excuses[0] if all(excuses) else None)),
            scope=item.scope,
            state=state,
            answers=answers,
            earlier=earlier if state == "review" else None,
        )

    def _written(
        self,
        student: str,
        item: GradedItem,
        about: dict[str, ExerciseGrade],
        attempts: Sequence[Attempt],
    ) -> tuple[ExerciseGrade, tuple[Answer, ...]]:
        """It is due with the last of the assignment's exercises, and is late by its own time."""
        last = max(about.values(), key=lambda each: each.due or _NEVER)
        answers = {each.source: self._answer(item, {"": each.source}) for each in attempts}
        attempts = [_marked(item, each, answers[each.source]) for each in attempts]
        latest = self._scorer.grade(student, _as_exercise(item), attempts[:1], last)
        others = [
            each
            for each in attempts[1:]
            if (latest.lateness.percent or each.role == "rival")
            and self._source(each.source) not in ("", UNREADABLE)
        ]
        attempts = [*attempts[:1], *others]
        grade = self._scorer.grade(student, _as_exercise(item), attempts, last)
        attempts.sort(key=lambda each: each is not grade.attempt)
        return grade, tuple(answers[each.source] for each in attempts)

    def _code(
        self, student: str, item: GradedItem, about: dict[str, ExerciseGrade]
    ) -> tuple[ExerciseGrade, tuple[Answer, ...]]:
        """It is on the files that count, and as late as the latest of them."""
        files = {name: each.attempt for name, each in about.items() if each.attempt}
        if not files:
            return self._scorer.grade(student, _as_exercise(item), ()), ()
        answer = self._answer(item, {name: each.source for name, each in files.items()})
        last = max(files, key=lambda name: about[name].lateness.percent)
        attempt = replace(_marked(item, files[last], answer), group=())
        return self._scorer.grade(student, _as_exercise(item), [attempt], about[last]), (answer,)

    def _answer(self, item: GradedItem, sources: dict[str, int]) -> Answer:
        key = key_of(item.question, map(self._source, sources.values()))
        return Answer(key, sources, self._marks.get(key))


def _as_exercise(item: GradedItem) -> GradedExercise:
    name, most = item.question.item, item.max_score
    return GradedExercise(name, item.question.name, {name: most}, "", most, weight=1)


def _marked(item: GradedItem, attempt: Attempt, answer: Answer) -> Attempt:
    result = TaskResult(answer.score or 0, item.max_score, "passed")
    return replace(attempt, tasks={item.question.item: result})
