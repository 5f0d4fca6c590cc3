"""The pictures of the lessons' derivations."""

import base64
import json
import re
import runpy
import shutil

import matplotlib.image
import pytest

from grader.course.catalog import Course
from grader.course.identity import suite_digest
from grader.handouts.contents import course_files
from grader.handouts.notebook import notebook_bytes
from tests.support.commands import ROOT
from tests.support.lessons import COURSE

SCRIPT = runpy.run_path(str(ROOT / "docs/images/lessons.py"))


@pytest.mark.parametrize("name", SCRIPT["PICTURES"])
def test_each_is_described_in_its_lesson_and_reaches_releases_and_notebooks(name):
    exercise = COURSE.find(name)
    (picture,) = exercise.lesson_pictures
    assert re.search(rf"!\[.{{60,}}\]\({picture.name}\)", exercise.lesson.read_text("utf-8"))
    assert picture in course_files(COURSE, [exercise])

    cells = json.loads(notebook_bytes(exercise))["cells"]
    (cell,) = [each for each in cells if f"(attachment:{picture.name})" in "".join(each["source"])]
    assert base64.b64decode(cell["attachments"][picture.name]["image/png"]) == picture.read_bytes()


def test_a_picture_of_the_lesson_is_no_part_of_the_suite_but_another_is(tmp_path):
    for side in ("exercises", "solutions"):
        shutil.copytree(ROOT / side / "03_logistic", tmp_path / side / "03_logistic")
    exercise = Course(tmp_path).find("03")
    before = suite_digest(exercise)
    shutil.copy(exercise.figure_image, exercise.folder / "lesson_curve.png")
    assert suite_digest(exercise) == before
    shutil.copy(exercise.figure_image, exercise.folder / "photo.png")
    assert suite_digest(exercise) != before


@pytest.mark.sweep
def test_the_script_draws_the_pictures_that_are_kept(tmp_path):
    for name in SCRIPT["PICTURES"]:
        (tmp_path / name).mkdir()
    SCRIPT["draw_all"](tmp_path)
    for kept in ROOT.glob("exercises/*/lesson_*.png"):
        old, new = map(matplotlib.image.imread, (kept, tmp_path / kept.parent.name / kept.name))
        assert abs(old - new).mean() < 0.02  # Versions of matplotlib place text a little apart.
