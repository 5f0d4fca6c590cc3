"""Sentences about a grade, so that the pages, the CSV and the terminal say the same."""

from datetime import datetime

from grader.common.text import count
from grader.gradebook.grades import ExerciseGrade, StudentGrade
from grader.gradebook.policy import Policy
from grader.intake.records import Person


def who(student: Person) -> str:
    return str(student)


def when(moment: datetime, policy: Policy) -> str:
    local = policy.moment(moment).astimezone(policy.zone)
    return f"{local.day} {local:%b %Y, %H:%M}{f':{local:%S}' if local.second else ''} {local:%Z}"


def lateness(grade: ExerciseGrade) -> str:
    """Empty unless the work was late."""
    basis, late, days, percent = grade.lateness
    if not late:
        return ""
    fact = f"{count(days, 'day')} late" if basis == "time" else "marked late by the LMS"
    cost = f"{percent:g}% off" if percent and "" not in grade.overrides else "no penalty"
    return f"{fact}, {cost}"


def adjustments(grade: ExerciseGrade, policy: Policy) -> list[str]:
    """Why a score is not simply its tasks' sum, with reasons that are for the staff only."""
    found = [lateness(grade)] if grade.lateness.late else []
    if grade.beat_later_attempt:
        found.append("an earlier attempt counts, being worth more than the late one")
    if grade.extension and grade.due:
        found.append(f"extended to {when(grade.due, policy)} ({grade.extension.reason})")
    for task, override in grade.overrides.items():
        found.append(f"{task or 'score'} set to {override.score:g} ({override.reason})")
    return found


def staff_remarks(grade: StudentGrade, policy: Policy) -> list[str]:
    """All that an instructor should know beside a student's scores."""
    found = [*grade.problems]
    if grade.on_roster is False:
        found.append("Not on the roster.")
    if grade.is_blank(grade.exercises):
        found.append("Nothing to grade." if grade.problems else "Handed in nothing.")
    for name, each in grade.exercises.items():
        if changes := adjustments(each, policy):
            found.append(f"{name}: {'; '.join(changes)}.")
    return [*found, *grade.notes]
