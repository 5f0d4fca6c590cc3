"""One student's grade for the instructor's eyes: every check, with its inputs and results."""

import textwrap
from collections.abc import Collection

from grader.common.console import plain_console
from grader.common.text import one_line, printable
from grader.course.catalog import Course
from grader.gradebook.book import Gradebook
from grader.gradebook.grades import ExerciseGrade, ItemGrade
from grader.marking.fingerprint import fingerprint
from grader.marking.marker import mark_submission
from grader.reports import wording
from grader.sandbox.choice import Sandbox
from grader.source.answers import as_shown
from grader.verdicts.results import ExerciseResult
from grader.verdicts.rows import TaskRow, render_rows

STYLES = {"passed": "green", "failed": "red", "not run": "dim"}

console = plain_console()


def explain(
    book: Gradebook,
    course: Course,
    spelling: str,
    chosen: Collection[str],
    *,
    sandbox: Sandbox,
    code: bool,
) -> None:
    grade = book.grade(book.find(spelling).id)
    book.insist_on(chosen)
    part = grade.on([name for name in grade.exercises if name in chosen or not chosen])
    shown = part.exercises
    sources = {
        name: book.source(each.attempt.source) for name, each in shown.items() if each.attempt
    }
    exercises = {each.name: each for each in course.exercises if each.name in sources}
    setup = book.setup(course.root, tuple(exercises), sandbox)._replace(detailed=True)
    again = mark_submission(setup, {name: sources[name] for name in exercises})

    _say(f"{one_line(str(grade.student))}: {grade.score} / {grade.max_score}", style="bold")
    for remark in wording.staff_remarks(part, book.policy):
        _say(one_line(remark), 2, "yellow")
    for name, each in shown.items():
        _say(f"\n{name}: {wording.score_of(each)}", style="bold")
        _say(_record(book, each), 2)
        if name in exercises:
            setups = setup._replace(sandbox="auto"), setup._replace(sandbox="none")
            today = [fingerprint(exercises[name], each) for each in setups]
            if book.exercises[name].fingerprint not in today:
                _say(_CHANGED, 2, "yellow")
        elif each.attempt:
            _say("This course has no such exercise, so these are the stored results.", 2, "yellow")
        if each.attempt:
            _print_tasks(again.get(name, each.attempt.tasks), each.attempt.tasks)
        if each.attempt and code:
            _say("")
            for number, line in enumerate(sources[name].rstrip().split("\n"), 1):
                _say(f"{number:4}  {line}", 2)
    for name, item in part.items.items():
        _say(f"\n{name}: {wording.score_of(item)}", style="bold")
        _print_answers(book, item)
    _say("\nFor staff only: this shows hidden inputs and expected values.", style="dim")


_CHANGED = (
    "The suite, reference, limits, seed or grader has changed since this grade was stored. "
    "The checks below are today's; `grader grade --stored` would make them count."
)


def _record(book: Gradebook, grade: ExerciseGrade) -> str:
    if not grade.attempt:
        return "Nothing was handed in."
    facts = [f"File {one_line(grade.attempt.filename)}"]
    if grade.attempt.submitted:
        facts.append(f"handed in {wording.when(grade.attempt.submitted, book.policy)}")
    if grade.due:
        facts.append(f"due {wording.when(grade.due, book.policy)}")
    return f"{', '.join(facts)}. Its tasks add up to {grade.earned}."


def _print_tasks(tasks: ExerciseResult, stored: ExerciseResult) -> None:
    for name, task in tasks.items():
        row = TaskRow.graded(name, task)
        _say(f"\n{render_rows([row])}", 2, "bold")
        if name in stored and (held := TaskRow.graded(name, stored[name]).score) != row.score:
            _say(f"The gradebook has {held}.", 4, "yellow")
        if task.replaced:
            _say(f"Checked with the reference's {', '.join(task.replaced)}.", 4)
        for check in task.checks:
            edge = " (edge case)" if check.edge else ""
            _say(f"{check.outcome}: {check.name}{edge}", 4, STYLES[check.outcome])
            if check.detail:
                _say(check.detail, 6)


def _print_answers(book: Gradebook, item: ItemGrade) -> None:
    if item.earlier:
        _say(f"An earlier answer had {item.earlier.score}, from {item.earlier.place}.", 2)
    for answer in item.answers:
        mark = answer.mark
        given = f"{mark.score}, from {mark.place}" if mark and mark.score is not None else "no mark"
        _say(f"Answer {answer.key}: {given}", 2)
        for line in filter(None, (*wording.deductions(mark), mark.comment) if mark else ()):
            _say(line, 4)
        if "" in answer.sources:
            _say(textwrap.indent(as_shown(book.source(answer.sources[""])), "> "), 4, "dim")


def _say(text: str, indent: int = 0, style: str = "") -> None:
    console.print(textwrap.indent(printable(text), " " * indent), style=style, soft_wrap=True)
