"""Why a student needs the staff's attention, and what to note beside their scores."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from enum import StrEnum

from grader.common.text import listed
from grader.gradebook.grades import ExerciseGrade, StudentGrade
from grader.gradebook.policy import Policy
from grader.reports import wording
from grader.verdicts.rows import LABELS

STRUGGLING = 0.5  # Under this share of the points, a student needs attention.

# The exercises in view, under the labels of the table's columns.
Parts = Mapping[str, tuple[str, ...]]


class Concern(StrEnum):
    """The most urgent first."""

    UNSETTLED = "Not final"
    REVIEW = "Needs a new mark"
    FILES = "Files need a look"
    STRANGER = "Not on the roster"
    ABSENT = "Handed in nothing"
    INCOMPLETE = "Handed in only a part"
    LATE = "Late"
    STRUGGLING = "Under half marks"


def concerns(grade: StudentGrade, parts: Parts, policy: Policy) -> dict[Concern, str]:
    """Each with its particulars, if it has any. `grade` holds only the exercises in view."""
    found: dict[Concern, str] = {}
    every = grade.parts.values()
    if grade.is_excused:
        return found
    reviews = (
        f"{name} is {wording.WAITING[each.state]}."
        for name, each in grade.waiting.items()
        if each.state != "unmarked"  # That is everyone, at first.
    )
    if unsettled := _once(text for each in every for text in each.unsettled):
        found[Concern.UNSETTLED] = unsettled
    if review := _once(reviews):
        found[Concern.REVIEW] = review
    if problems := _once(text for each in every for text in (*each.refused, *each.problems)):
        found[Concern.FILES] = problems
    is_blank, is_explained = grade.is_blank, bool(found)
    if grade.on_roster is False:
        found[Concern.STRANGER] = ""
    if is_blank:
        if not is_explained:
            found[Concern.ABSENT] = _once(_extension(each, policy) for each in every)
        return found
    shares = {label: grade.on(names) for label, names in parts.items()}
    if missing := [label for label, each in shares.items() if each.is_blank and each.max_score]:
        found[Concern.INCOMPLETE] = f"No work on {listed(missing)}."
    lateness = {k: [wording.lateness(each)] for k, each in grade.parts.items() if not each.excuse}
    if late := _where(lateness, parts):
        found[Concern.LATE] = late
    if grade.score < STRUGGLING * grade.max_score:
        found[Concern.STRUGGLING] = _struggle(grade.exercises.values())
    return found


def notes(grade: StudentGrade, parts: Parts, policy: Policy, found: dict[Concern, str]) -> str:
    """The concerns that were `found`, and whatever else made a score what it is."""
    changes = {name: wording.adjustments(each, policy) for name, each in grade.parts.items()}
    if not (found or grade.notes or grade.extras or any(changes.values())):
        return ""
    said = (
        *(found.get(each, "") for each in (Concern.UNSETTLED, Concern.FILES, Concern.INCOMPLETE)),
        *(f"{e}." for e in (Concern.STRANGER, Concern.ABSENT, Concern.STRUGGLING) if e in found),
    )
    return _once((*said, _where(changes, parts), *wording.extras(grade), *grade.notes))


def _where(facts: dict[str, list[str]], parts: Parts) -> str:
    """Say each fact about exercises once, and name them unless it holds for all."""
    places = defaultdict(list)
    for name, texts in facts.items():
        for text in filter(None, texts):
            places[text].append(name)
    sentences = []
    for text, names in places.items():
        labels: list[str] = []
        for label, own in parts.items():
            here = [name for name in own if name in names]
            labels += [label] if len(here) == len(own) else here
        labels += [name for name in names if not any(name in own for own in parts.values())]
        is_general = len(names) == len(facts)
        sentences.append(text[0].upper() + text[1:] if is_general else f"{listed(labels)}: {text}")
    return " ".join(f"{each}." for each in sentences)


def _extension(grade: ExerciseGrade, policy: Policy) -> str:
    due = grade.due if grade.extension else None
    return f"Extended to {wording.when(due, policy)}." if due else ""


def _struggle(grades: Iterable[ExerciseGrade]) -> str:
    tasks = [task for each in grades for task in each.tasks.values()]
    statuses = Counter(task.status for task in tasks if task.status != "passed")
    return "".join(
        f"{LABELS[status]}: {times} of {len(tasks)} tasks."
        for status, times in statuses.most_common(1)
    )


def _once(sentences: Iterable[str]) -> str:
    return " ".join(dict.fromkeys(filter(None, sentences)))
