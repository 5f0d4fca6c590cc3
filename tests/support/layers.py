"""A course of one exercise whose tasks are methods, with a way to grade answers to it."""

import json
import shutil
from pathlib import Path

import pytest

from grader.authoring.synthetic import hand_in
from grader.course.catalog import Exercise
from tests.support.commands import ROOT

PARTS = Path(__file__).with_name("layers_exercise")
LAYERS = (PARTS / "layers.py").read_text(encoding="utf-8")


def changed(*pairs, source=LAYERS):
    """The reference, with each text replaced by the next."""
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in source, old
        source = source.replace(old, new, 1)
    return source


@pytest.fixture(scope="session")
def built_layers(tmp_path_factory, python_m):
    exercise = Exercise(tmp_path_factory.mktemp("layers"), "01_layers")
    for folder in (exercise.folder, exercise.secrets):
        folder.mkdir(parents=True)
    shutil.copy(PARTS / "exercise.toml", exercise.manifest_file)
    for name, place in {
        "README.md": exercise.lesson,
        "layers.py": exercise.reference,
        "suite.py": exercise.visible_suite,
    }.items():
        shutil.copy(PARTS / name, place)
    shutil.copy(PARTS / "suite.py", exercise.hidden_suite)
    for name in ("conftest.py", "pyproject.toml"):
        shutil.copy(ROOT / name, exercise.root)
    python_m("grader", "build", cwd=exercise.root)
    return exercise


@pytest.fixture
def layers(built_layers, tmp_path):
    """A copy to edit. The `grader` fixture runs in the same folder."""
    shutil.copytree(built_layers.root, tmp_path, dirs_exist_ok=True)
    return Exercise(tmp_path, built_layers.name)


def grade_layers(python_m, exercise, folder, sources, *options):
    """Each student's entry in results.json."""
    for student, source in sources.items():
        hand_in(folder / "class", student, exercise, source)
    python_m("grader", "grade", "class", "-j1", "--course", exercise.root, *options, cwd=folder)
    students = json.loads((folder / "grades/results.json").read_text("utf-8"))["students"]
    return {name: each["exercises"][exercise.name] for name, each in students.items()}
