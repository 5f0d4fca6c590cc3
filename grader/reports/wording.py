"""Sentences about a grade, so that the pages, the CSV and the terminal say the same."""

from datetime import datetime

from grader.common.text import count
from grader.gradebook.grades import ExerciseGrade, HandMark, ItemGrade, StudentGrade
from grader.gradebook.policy import Policy

WAITING = {
    "unmarked": "not marked yet",
    "review": "up for review, having changed since it was marked",
    "unread": "not looked for, being declared after grading: grade the download again",
    "unreadable": "perhaps in a file that cannot be read: grade a readable copy, or override it",
}


def when(moment: datetime, policy: Policy) -> str:
    local = policy.moment(moment).astimezone(policy.zone)
    return f"{local.day} {local:%b %Y, %H:%M}{f':{local:%S}' if local.second else ''} {local:%Z}"


def score_of(grade: ExerciseGrade) -> str:
    if isinstance(grade, ItemGrade) and grade.is_waiting:
        return "Not marked yet"
    return "Excused" if grade.excuse else f"{grade.score} / {grade.max_score}"


def deductions(mark: HandMark) -> list[str]:
    return [f"{name} (−{amount})" for name, amount in mark.deductions.items()]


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
    if grade.excuse:
        return [f"excused ({grade.excuse.reason})"]
    found = [lateness(grade)] if grade.lateness.late else []
    if isinstance(grade, ItemGrade) and grade.is_waiting:
        found.append(WAITING[grade.state])
    if grade.beat_later_attempt:
        found.append("an earlier attempt counts, being worth more than the late one")
    if grade.extension and grade.due:
        found.append(f"extended to {when(grade.due, policy)} ({grade.extension.reason})")
    for task, override in grade.overrides.items():
        found.append(f"{task or 'score'} set to {override.score:g} ({override.reason})")
    return found


def extras(grade: StudentGrade) -> list[str]:
    return [
        f"{each.subject}: bonus of {each.points} ({each.reason})."
        if each.reason
        else f'{each.subject}: told "{each.comment}"'
        for each in grade.extras
    ]


def staff_remarks(grade: StudentGrade, policy: Policy) -> list[str]:
    """All that an instructor should know beside a student's scores."""
    found = [*grade.problems]
    if grade.on_roster is False:
        found.append("Not on the roster.")
    if grade.is_blank and not grade.is_excused:
        found.append("Nothing to grade." if grade.problems else "Handed in nothing.")
    for name, each in grade.parts.items():
        if changes := adjustments(each, policy):
            found.append(f"{name}: {'; '.join(changes)}.")
    return [*found, *extras(grade), *grade.notes]
