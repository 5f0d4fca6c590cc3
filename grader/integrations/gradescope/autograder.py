"""What runs on Gradescope, in `/autograder`: grade `submission/` and write `results.json`."""

import json
import sys
from pathlib import Path
from typing import Any

import msgspec

from grader.common.errors import KataError
from grader.common.text import listed, one_line, printable
from grader.course.catalog import Course, Exercise
from grader.gradebook.grades import GradedItem, HandMark
from grader.gradebook.items import key_of
from grader.gradebook.policy import Limits
from grader.intake.download import open_download
from grader.intake.records import Submission
from grader.marking.jobs import Setup
from grader.marking.marker import mark_submission
from grader.reports import wording
from grader.source.answers import Question, Words
from grader.verdicts.results import ExerciseResult, TaskResult, points
from grader.verdicts.rows import TaskRow
from grader.verdicts.sentences import Medium, medium_of
from grader.verdicts.verdict import Verdict

SETTINGS = "autograder.json"


class AutograderSettings(msgspec.Struct, frozen=True):
    weights: dict[str, float]  # By exercise.
    seed: int
    limits: Limits
    confined: bool
    items: tuple[GradedItem, ...] = ()
    marks: dict[str, HandMark] = {}  # By key: those given when the autograder was built.
    # Every assignment's, so that another's answer is not mistaken for one of these.
    questions: tuple[Question, ...] = ()
    notebooks: dict[str, tuple[str, set[Words]]] = {}  # As they were released, by exercise.


def run(root: Path) -> None:
    course = Course(root / "source")
    settings = msgspec.json.decode((course.root / SETTINGS).read_bytes(), type=AutograderSettings)
    exercises = course.select(settings.weights)
    written = [each.question.item for each in settings.items if each.question.is_written]
    with open_download(
        root / "submission",
        course,
        owner="student",
        questions=settings.questions,
        released=lambda name: settings.notebooks.get(name, ("", set())),
    ) as download:
        submission = next(download.submissions).on([*settings.weights, *written])

    limits = settings.limits
    setup = Setup(
        str(course.root),
        (),
        settings.seed,
        "auto" if settings.confined else "none",
        limits.time_factor,
        limits.memory_mb,
    )
    results = mark_submission(setup, {name: work.source for name, work in submission.work.items()})

    tests, score = [], 0.0
    for exercise in exercises:
        tasks = results.get(exercise.name) or _missing(exercise)
        weight = settings.weights[exercise.name]
        score += weight * points(sum(task.score for task in tasks.values()))
        work = submission.work.get(exercise.name)
        medium = medium_of(work.filename if work else "")
        tests += [_test(exercise, name, task, weight, medium) for name, task in tasks.items()]
    items = [_item(each, submission, settings.marks) for each in settings.items]
    remarks = [one_line(str(remark)) for remark in submission.remarks]
    if unmarked := [each["name"] for each in items if "score" not in each]:
        remarks.insert(0, f"This score is not final: staff have yet to mark {listed(unmarked)}.")
    report = {
        "score": points(score + sum(each.get("score", 0) for each in items)),
        "output": "\n".join(remarks),
        "output_format": "text",  # By default Gradescope would render it as HTML.
        "test_output_format": "text",
        "test_name_format": "text",
        "stdout_visibility": "hidden",
        "tests": tests + items,
    }
    (root / "results" / "results.json").write_text(json.dumps(report, indent=1), encoding="utf-8")


def _item(item: GradedItem, submission: Submission, marks: dict[str, HandMark]) -> dict[str, Any]:
    """One that is not marked has no score, rather than 0."""
    question, parts = item.question, submission.parts
    names = [question.item] if question.is_written else item.exercises
    texts = [parts[name].source for name in names if name in parts]
    mark = marks.get(key_of(question, texts))
    if not mark or mark.score is None:
        found = "Not marked yet" if any(texts) else "Nothing was found for this"
        return {"name": question.item, "output": f"{found}. It is out of {item.max_score}."}
    output = printable("\n".join([*wording.deductions(mark), mark.comment]).strip())
    return {
        "name": question.item,
        "score": mark.score,
        "max_score": item.max_score,
        "output": output,
    }


def _missing(exercise: Exercise) -> ExerciseResult:
    cause = (Verdict("hand in", (exercise.filename,)),)
    return {task.name: TaskResult(0, task.points, "missing", cause) for task in exercise.tasks}


def _test(
    exercise: Exercise, task: str, result: TaskResult, weight: float, medium: Medium
) -> dict[str, Any]:
    row = TaskRow.graded(task, result, medium)
    return {
        "name": f"{exercise.name}: {task}",
        "score": points(weight * result.score, 4),
        "max_score": points(weight * result.max_score, 4),
        "status": "passed" if result.status == "passed" else "failed",
        "output": printable(f"{row.label}. {row.message}\n{row.example}".strip()),
    }


if __name__ == "__main__":
    try:
        run(Path.cwd())
    except KataError as error:  # Only staff see this. `run_autograder` has left students a note.
        sys.exit(f"grader: {error}")
