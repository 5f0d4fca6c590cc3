"""What holds for the "Things to try" of every lesson."""

import re
import shutil
import subprocess
import sys

import pytest

from grader.authoring.scaffold import scaffold
from grader.course.catalog import Course
from grader.source.statements import split
from tests.support.lessons import COURSE, sweeping_all_but

REAL_DATA = r"load_(bank|breast_cancer|diabetes|digits|iris|passages|wine)\("
each_exercise = pytest.mark.parametrize("exercise", COURSE.exercises, ids=lambda each: each.name)


@each_exercise
def test_each_asks_first_then_runs_and_has_a_folded_answer(exercise, lesson):
    tried = lesson(exercise.name)
    form = r"[^<]+\?[^<]*```python\n.+```\n\n<details><summary>Answer</summary>\n\n.+\n\n</details>"
    assert "Predict each answer before you run the code." in " ".join(tried.set_up.split())
    assert len(tried.experiments) >= 3
    for each in tried.experiments:
        assert re.fullmatch(form, each.strip(), re.DOTALL), each
    assert re.search(REAL_DATA, "".join(tried.blocks))


@each_exercise
def test_they_need_no_other_exercise_and_replace_nothing_of_the_students(exercise, lesson):
    code = "\n".join(lesson(exercise.name).blocks)
    given, made = (
        {name for each in split(source) for name in each.binds}
        for source in (exercise.work.read_text(encoding="utf-8"), code)
    )
    assert not given & made
    assert not re.search(r"exercises\.(?!shared)|fetch_|load_housing", code)


@sweeping_all_but("08_id3_c45")
def test_they_can_be_pasted_into_python_in_a_release(exercise, lesson, repository, tmp_path):
    repository.release(tmp_path, "-e", exercise.name)
    shutil.copy(exercise.reference, Course(tmp_path).find(exercise.name).work)
    tried = lesson(exercise.name)
    options = re.search(r"`python (-i .*?)`", tried.set_up)[1].split()
    pasted = "".join(f"{block}\n" for block in tried.blocks)

    session = subprocess.run(
        [sys.executable, *options], input=pasted, cwd=tmp_path, capture_output=True, text=True
    )
    assert set(session.stderr.split()) <= {">>>", "..."}, session.stderr
    assert session.stdout == tried.output()


def test_a_new_exercise_begins_with_a_true_one(lesson, tmp_path):
    (tmp_path / "exercises").mkdir()
    exercise = scaffold(Course(tmp_path), "scaling")
    tried = lesson(exercise.name, course=Course(tmp_path))
    assert f"`python -i -m exercises.{exercise.name}.scaling`" in tried.set_up
    assert len(tried.experiments) == 1
    tried.answers_quote()
