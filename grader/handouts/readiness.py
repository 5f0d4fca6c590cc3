"""Refuse to release an exercise that even a right answer could not finish."""

from functools import partial

from grader.authoring.figure_script import problem_with_figure
from grader.checks.isolated import run_visible_suite
from grader.checks.suite_run import SuiteRun
from grader.checks.summary import progress_of
from grader.common.errors import KataError, UsageError
from grader.course.catalog import Course, Exercise
from grader.course.work import blank, place_of
from grader.library import finding
from grader.marking.reference import Reference
from grader.source.stubs import defined_names
from grader.verdicts.rows import render_failure


def require_ready(exercise: Exercise) -> None:
    reference = Reference(exercise)
    if blank(exercise, exercise.work).decode() != reference.stub():
        raise UsageError(f"{exercise.name} is older than its solution. Run `grader build`.")
    problem = _problem_with_checks(reference) or problem_with_figure(exercise)
    if problem := problem or _problem_with_estimators(exercise):
        raise UsageError(f"{exercise.name} is not ready, so nothing was released. {problem}")


def _problem_with_checks(reference: Reference) -> str | None:
    """The checks run as they will for a student: on the recorded values."""
    exercise = reference.exercise
    run = SuiteRun(exercise, exercise.reference, reference.source)
    try:
        run_visible_suite(run, exercise.task_names)
    except KataError as error:
        return str(error)
    progress = progress_of(run)
    if failure := progress.failure:
        shown = render_failure(failure, partial(place_of, run.path))
        return f"Its solution fails a visible check. Mend either, and run `grader build`.\n{shown}"
    if rest := [task for task in exercise.task_names if task not in progress.named("done")]:
        return f"Its solution passes no visible check of {rest[0]}."
    return None


def _problem_with_estimators(exercise: Exercise) -> str | None:
    if not exercise.estimators.exists():
        return None
    course = Course(exercise.root)
    try:
        finding.homes_in(course)
        needs = [need for each in finding.load(exercise).values() for need in each().needs]
    except Exception as error:  # The author's own code may raise anything.
        return f"Its estimators.py does not load: {error!r}"
    files = {each.manifest.module: each for each in course.exercises}
    for module, _, name in (need.partition(".") for need in needs):
        if module not in files or name not in defined_names(Reference(files[module]).source):
            return f"Its estimators.py needs {module}.{name}, which this course does not have."
    return None
