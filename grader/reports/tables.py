"""`gradebook.csv` and `results.json`, written one student at a time."""

import csv
import json
from collections.abc import Iterable
from typing import Any, TextIO

import msgspec

from grader.common.text import cell
from grader.gradebook.grades import ExerciseGrade, Extra, GradedExercise, ItemGrade, StudentGrade
from grader.reports.wording import WAITING
from grader.verdicts.results import TaskResult, points
from grader.verdicts.rows import TaskRow
from grader.verdicts.sentences import Medium, medium_of, say

RESULTS_FORMAT = 1


class GradebookCsv:
    def __init__(self, stream: TextIO, parts: Iterable[str], *, has_bonus: bool) -> None:
        self._writer, self._has_bonus = csv.writer(stream), has_bonus
        figures = [*parts, *["bonus"] * has_bonus, "score", "max_score"]
        self._writer.writerow(["id", "name", "email", *figures, "notes"])

    def add(self, grade: StudentGrade, remarks: list[str]) -> None:
        student, scores = grade.student, grade.final_scores
        self._writer.writerow(
            [
                *map(cell, (student.id, student.name, student.email)),
                *("EX" if each.excuse else scores.get(name) for name, each in grade.parts.items()),
                *[grade.bonus] * self._has_bonus,
                grade.score,
                grade.max_score,
                cell(" ".join(remarks)),
            ]
        )


class ResultsJson:
    def __init__(self, stream: TextIO, exercises: Iterable[GradedExercise]) -> None:
        self._stream = stream
        self._separator = "\n"
        about = {
            each.name: {"title": each.title, "max_score": each.max_score, "weight": each.weight}
            for each in exercises
        }
        stream.write(
            f'{{"format": {RESULTS_FORMAT}, "exercises": {json.dumps(about)}, "students": {{'
        )

    def add(self, grade: StudentGrade) -> None:
        details = msgspec.to_builtins(grade.student)
        student_id = details.pop("id")
        entry = {
            "score": grade.score,
            "max_score": grade.max_score,
            **details,
            "feedback": f"feedback/{grade.page}",
            **_given(on_roster=grade.on_roster, problems=grade.problems, notes=grade.notes),
            "exercises": {name: _exercise(each) for name, each in grade.exercises.items()},
            **_given(
                items={name: _item(each) for name, each in grade.items.items()} or None,
                unmarked=tuple(grade.waiting),
                bonus=grade.bonus or None,
                extras=tuple(map(_extra, grade.extras)),
            ),
        }
        self._stream.write(f"{self._separator}{json.dumps(student_id)}: {json.dumps(entry)}")
        self._separator = ",\n"

    def finish(self) -> None:
        self._stream.write("\n}}\n")


def _extra(extra: Extra) -> dict[str, Any]:
    return _given(
        on=extra.subject, bonus=extra.points or None, reason=extra.reason, comment=extra.comment
    )


def _item(grade: ItemGrade) -> dict[str, Any]:
    entry = _part(grade) | {"status": grade.state}
    if grade.state in ("excused", *WAITING):
        entry["score"] = None
        entry.pop("late", None)
    if mark := grade.mark:
        entry |= _given(mark=mark.score, deductions=mark.deductions or None, comment=mark.comment)
    return entry


def _exercise(grade: ExerciseGrade) -> dict[str, Any]:
    medium = medium_of(grade.attempt.filename if grade.attempt else "")
    tasks = {name: _task(name, task, medium) for name, task in grade.tasks.items()}
    return _part(grade) | {"tasks": tasks}


def _part(grade: ExerciseGrade) -> dict[str, Any]:
    """What an exercise and an item have in common."""
    entry: dict[str, Any] = {"score": grade.score, "max_score": grade.max_score}
    if attempt := grade.attempt:
        entry["file"] = attempt.filename
        if attempt.submitted:
            entry["submitted"] = attempt.submitted.isoformat()
    if grade.due:
        entry["due"] = grade.due.isoformat()
    if grade.lateness.late:
        basis, _, days, percent = grade.lateness
        entry["late"] = {
            "basis": basis,
            "days": days,
            "percent": points(percent),
            "penalty": grade.penalty,
        }
    if grade.extension:
        entry["extension"] = {"reason": grade.extension.reason}
    if grade.overrides:
        entry["overrides"] = [
            {"task": task or None, "score": points(each.score), "reason": each.reason}
            for task, each in grade.overrides.items()
        ]
    if grade.excuse:
        entry["excused"] = {"reason": grade.excuse.reason}
    return entry


def _task(name: str, task: TaskResult, medium: Medium) -> dict[str, Any]:
    entry = {
        "score": points(task.score, 4),
        "max_score": points(task.max_score, 4),
        "status": task.status,
        "message": say([*task.verdicts, task.advice], medium),
    }
    if task.verdicts or task.advice:
        failed = tuple(check.name for check in task.checks if check.outcome == "failed")
        entry |= _given(
            advice=say([task.advice], medium),
            example=TaskRow.graded(name, task, medium).example,
            line=task.line,
            replaced=task.replaced,
            failed_checks=failed,
        )
    return entry


def _given(**values: Any) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value not in (None, "", ())}
