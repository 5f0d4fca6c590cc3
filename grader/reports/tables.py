"""`gradebook.csv` and `results.json`, written one student at a time."""

import csv
import json
from collections.abc import Iterable
from typing import Any, TextIO

import msgspec

from grader.common.text import cell
from grader.gradebook.grades import ExerciseGrade, GradedExercise, StudentGrade
from grader.verdicts.results import TaskResult, points
from grader.verdicts.rows import TaskRow
from grader.verdicts.sentences import Medium, medium_of, say

RESULTS_FORMAT = 1


class GradebookCsv:
    def __init__(self, stream: TextIO, exercises: Iterable[str]) -> None:
        self._writer = csv.writer(stream)
        self._writer.writerow(["id", "name", "email", *exercises, "score", "max_score", "notes"])

    def add(self, grade: StudentGrade, remarks: list[str]) -> None:
        student = grade.student
        self._writer.writerow(
            [
                *map(cell, (student.id, student.name, student.email)),
                *(each.score for each in grade.exercises.values()),
                *grade.total(grade.exercises),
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
        score, max_score = grade.total(grade.exercises)
        entry = {
            "score": score,
            "max_score": max_score,
            **details,
            "feedback": f"feedback/{grade.page}",
            **_given(on_roster=grade.on_roster, problems=grade.problems, notes=grade.notes),
            "exercises": {name: _exercise(each) for name, each in grade.exercises.items()},
        }
        self._stream.write(f"{self._separator}{json.dumps(student_id)}: {json.dumps(entry)}")
        self._separator = ",\n"

    def finish(self) -> None:
        self._stream.write("\n}}\n")


def _exercise(grade: ExerciseGrade) -> dict[str, Any]:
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
    medium = medium_of(attempt.filename if attempt else "")
    return entry | {
        "tasks": {name: _task(name, task, medium) for name, task in grade.tasks.items()}
    }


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
