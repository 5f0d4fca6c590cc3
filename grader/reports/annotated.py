"""A student's own code with the feedback in comments, for an LMS that returns only such files."""

import textwrap

from grader.common.text import printable
from grader.gradebook.book import Gradebook
from grader.gradebook.grades import ExerciseGrade, StudentGrade
from grader.reports import wording
from grader.verdicts.rows import TaskRow


def annotated(book: Gradebook, grades: dict[str, ExerciseGrade]) -> str:
    """The exercises were all graded from one file."""
    (source,) = {each.attempt.source for each in grades.values() if each.attempt}
    code, feedback = book.source(source).split("\n"), []
    for name, grade in grades.items():
        feedback += [f"Feedback on {name}: {wording.score_of(grade)}", ""]
        if grade.lateness.late:
            feedback += _wrapped(
                f"Your tasks earned {grade.earned}. The work was {wording.lateness(grade)}."
            )
        for each in grade.overrides.values():
            what = each.task or "this exercise"
            feedback += _wrapped(
                f"Your instructor set the score for {what} to {each.score:g}. {each.comment}"
            )
        for task, result in grade.tasks.items():
            row = TaskRow.graded(task, result)
            label = "Set by your instructor" if task in grade.overrides else row.label
            feedback += [f"{task}: {label}, {row.score}", *_wrapped(row.message, "    ")]
            feedback += textwrap.indent(row.example, "      ").splitlines()
            line = result.line if result.status != "passed" else None
            if line and line <= len(code) and not code[line - 1].endswith("\\"):
                code[line - 1] += f"  # <- Line {line}: see the feedback on {task}, at the top."
        feedback.append("")
    return "\n".join([*(f"# {line}".rstrip() for line in feedback), "", *code])


def marks_and_extras(grade: StudentGrade) -> str:
    """Their marks, bonuses and comments, to go above the code. Empty if there are none."""
    lines = []
    for name, item in grade.items.items():
        lines.append(f"Feedback on {name}: {wording.score_of(item)}")
        said = [each.comment for each in item.overrides.values()]
        if mark := item.mark:
            said += [*wording.deductions(mark), mark.comment]
            said += [f"The work was {wording.lateness(item)}."] * item.lateness.late
        lines += [line for text in said for line in _wrapped(text, "    ")]
    for each in grade.extras:
        lines += _wrapped(
            f"{each.subject}: {f'Bonus of {each.points}. ' * bool(each.points)}{each.comment}"
        )
    return "".join(f"# {line}\n" for line in lines) + "#\n" * bool(lines)


def _wrapped(text: str, indent: str = "") -> list[str]:
    return textwrap.wrap(printable(text), 96, initial_indent=indent, subsequent_indent="    ")
