"""Questions go out with a release, and their answers come back with `grader submit`."""

import json
import shutil
import zipfile

import pytest

from grader.common.errors import UsageError
from grader.course.catalog import Course
from grader.course.pages import QUESTIONS
from grader.course.questions import Questionnaire, questionnaires
from grader.gradebook.policy_file import read_policy
from grader.source.answers import PLACEHOLDER
from tests.support.commands import ROOT
from tests.support.marked_class import POLICY, read_sheet
from tests.support.term import COURSE, Term

DECLARED = """
[assignments.hw]
exercises = ["19"]
items.why = {{ points = 3, question = "{}", rubric = {{ secret-deduction = 1 }} }}
items.style = {{ points = 2, question = "Is it tidy?", about = "code" }}
"""


@pytest.fixture
def staff(tmp_path):
    shutil.unpack_archive(ROOT / "tests/stored/course-0.1.0.zip", tmp_path / "course")
    term = Term(tmp_path / "course")
    term.policy(DECLARED.format("Why is k odd?"))
    return term


def marked_answer(staff, student):
    staff.grade(student.root / "submission.zip", "--student=ada", "--jobs=1")
    staff.run("marks", "write")
    return read_sheet(staff.out / "marking/1/marks.csv")[0]["answer"]


def test_the_file_is_renewed_until_it_is_typed_in_and_is_handed_in(staff, tmp_path):
    student = Term(tmp_path / "ada")
    path = student.root / "exercises/hw-answers.md"

    staff.run("release", "../hw.zip", "-a", "hw")
    with zipfile.ZipFile(tmp_path / "hw.zip") as archive:
        assert not any(b"secret-deduction" in archive.read(each) for each in archive.namelist())

    def take_release(question):
        """As if it had been released again, which takes far longer."""
        staff.policy(DECLARED.format(question))
        shutil.unpack_archive(tmp_path / "hw.zip", student.root)
        (asked,) = (student.root / QUESTIONS).iterdir()
        asked.write_text(asked.read_text().replace("Why is k odd?", question))
        return student.run("status")

    said = take_release("Why is k od?")
    assert "to do   why (3), in exercises/hw-answers.md" in said and "Is it tidy?" in said
    assert "hw-answers.md has no answer" in student.run("submit")
    assert "Renewed exercises/hw-answers.md" in take_release("Why is k odd?")
    path.write_text(typed := path.read_text().replace(PLACEHOLDER, "To break ties."))
    said = take_release("Why is k often odd?")
    assert path.read_text() == typed
    assert "written why (3)" in said and "> Why is k often odd?" in said

    path.write_text(typed, "utf-16")
    assert "Save it again as UTF-8" in student.run("submit")
    path.write_text(typed)
    path.rename(student.root / "mine.md")
    assert "no answer" not in student.run("submit")
    assert not path.exists()
    assert marked_answer(staff, student) == "To break ties."


def test_a_regrouped_assignment_leaves_no_old_questions(tmp_path):
    def release(name, *exercises):
        Term(tmp_path).write(
            {k: v.decode() for k, v in Questionnaire(name, exercises, ()).files.items()}
        )
        return [(each.assignment, *each.exercises) for each in questionnaires(tmp_path)]

    assert release("hw", "a") == [("hw", "a")]
    assert release("hw", "a", "b") == [("hw", "a", "b")]
    assert release("renamed", "a", "b") == [("renamed", "a", "b")]
    assert release("renamed", "a") == [("renamed", "a")]
    assert release("next", "b") == [("renamed", "a"), ("next", "b")]


@pytest.mark.sweep
def test_a_notebook_has_a_cell_for_each_question(staff, tmp_path):
    student = Term(tmp_path / "ada")
    staff.run("release", student.root, "-a", "hw", "--notebooks")
    path = student.root / "exercises/19_knn/19_knn.ipynb"
    notebook = json.loads(path.read_text())
    assert not list(student.root.glob("exercises/*-answers.md"))
    notebook["cells"][-1]["source"][-1] = "To break ties."
    notebook["cells"].append({"cell_type": "markdown", "source": "Of two classes."})
    path.write_text(json.dumps(notebook))
    assert "holds work" in staff.run("release", student.root, "-a", "hw", "--notebooks")
    assert "no answer" not in student.run("submit")
    assert marked_answer(staff, student) == "To break ties. Of two classes."


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("items.why", 'items."../why"', "cannot name an item"),
        ("items.style", "items.WHY", "too alike"),
        ("vague = 1", "vague = 4", "takes off 4, but hw1.why has 3"),
        ("vague = 1", "vague = -1", ">= 0"),
        ("vague = 1", '"a, b" = 1', "cannot name a deduction"),
        ('about = "code"', "", 'needs about = "code"'),
        ('["01", "02"]', '["02"]', "not in its assignment"),
        (
            "[late]",
            "[[override]]\nstudent='a'\nitem='why'\nscore=1\nreason='r'\n[late]",
            "hw1.why, hw1.style",
        ),
        ("[late]", "[[excuse]]\nstudent='a'\nreason='r'\n[late]", "either `exercise` or"),
        ("[late]", "[[comment]]\nstudent='a'\nassignment='hw9'\ntext='t'\n[late]", "no assignment"),
    ],
)
def test_a_wrong_declaration_is_named(tmp_path, old, new, message):
    Term(tmp_path).write(COURSE | {"course.toml": POLICY.replace(old, new)})
    with pytest.raises(UsageError, match=message):
        read_policy(tmp_path / "course.toml", Course(tmp_path))
