"""What holds for the course as a whole."""

import re

import pytest

from grader.authoring.audit.auditor import audit
from grader.authoring.leaks import tasks_given_away
from grader.course.catalog import PACKAGE, Course
from grader.marking.reference import Reference
from grader.practice import drawing
from tests.support.commands import ROOT

COURSE = Course(ROOT)
each_exercise = pytest.mark.parametrize("exercise", COURSE.exercises, ids=lambda each: each.name)


@each_exercise
def test_the_audit_passes(exercise):
    in_full = exercise.name == "03_logistic"  # `tox -e sweep` audits all of them in full.
    report = audit(exercise, range(1, 2), "auto", with_mutants=in_full, stride=1 if in_full else 17)
    assert report.problems == []


@each_exercise
def test_the_figure_is_drawn_with_labelled_axes_and_shown_in_the_lesson(exercise):
    figure = drawing.draw(exercise, Reference(exercise).source)
    plots = [axes for axes in figure.axes if axes.axison and len(axes.get_xticks()) and axes.lines]
    assert figure.axes
    assert all(axes.get_xlabel() or figure.get_supxlabel() for axes in plots)
    assert exercise.figure_image.exists()
    assert "](figure.png)" in exercise.lesson.read_text(encoding="utf-8")


@each_exercise
def test_no_solution_stands_in_another_exercise_or_in_the_package(exercise):
    elsewhere = [
        *(ROOT / "exercises").rglob("*.*"),
        *PACKAGE.rglob("*.py"),
        *(ROOT / "docs").glob("*.md"),
    ]
    reference = Reference(exercise)
    leaks = [
        (path.relative_to(ROOT).as_posix(), task)
        for path in elsewhere
        if path.suffix in (".md", ".py", ".toml")
        for task in tasks_given_away(reference, path.read_text(encoding="utf-8"))
    ]
    assert leaks == []


def test_the_index_lists_every_exercise_after_those_that_it_needs():
    index = (ROOT / "exercises/README.md").read_text(encoding="utf-8")
    names = [each.name for each in COURSE.exercises]
    for position, exercise in enumerate(COURSE.exercises):
        manifest = exercise.manifest
        assert set(manifest.needs) <= set(names[:position])
        needs = ", ".join(name[:2] for name in manifest.needs)
        link = f"[{manifest.title}]({exercise.name}/README.md)"
        assert f"| {exercise.name[:2]} | {link} | {manifest.teaches} | {needs} |" in index


def test_every_link_in_the_docs_and_lessons_leads_somewhere():
    pages = [
        *ROOT.glob("*.md"),
        *(page for top in ("docs", "exercises", "data") for page in (ROOT / top).rglob("*.md")),
    ]
    broken = [
        (page.relative_to(ROOT).as_posix(), link)
        for page in pages
        for link in re.findall(
            r"\]\((?!https?:)([\w./-]+)(?:#[\w-]+)?\)", page.read_text(encoding="utf-8")
        )
        if not (page.parent / link).exists()
    ]
    assert broken == []
