"""A grade depends neither on the sandbox, nor on the files that it was marked beside."""

import json
import random

import pytest

from grader.authoring.audit.auditor import audit
from grader.authoring.synthetic import Answers, hand_in
from grader.course.catalog import Course
from grader.staff_cli.demo import ACCIDENTS, SCRATCH
from tests.support.commands import ROOT

COURSE = Course(ROOT)
MISBEHAVING = ACCIDENTS | {
    "eats-memory": "kept = []\nwhile True:\n    kept.append(np.ones(10**7))",
    "recurses": "def again():\n    return max([0], key=lambda _: again())\nreturn again()",
    "writes": "open('notes.txt', 'w')",
    "crashes": "import os\nos.abort()",
    "waits": "import queue\nqueue.Queue().get()",
}


def scores(grader, folder, out, *options):
    grader("grade", "class", "--out", out, *options)
    students = json.loads((folder / out / "results.json").read_bytes())["students"]
    return {
        (student, exercise, task): (result["score"], result["status"])
        for student, graded in students.items()
        for exercise, each in graded["exercises"].items()
        for task, result in each["tasks"].items()
    }


@pytest.mark.parametrize(
    ("seed", "size"), [(1, 1), *(pytest.param(n, 3, marks=pytest.mark.sweep) for n in (2, 3, 4))]
)
def test_both_sandboxes_give_the_same_scores(grader, tmp_path, seed, size):
    chance = random.Random(seed)
    exercises = chance.sample(COURSE.exercises, size + 1)
    for answers in map(Answers, exercises):
        sources = {f"right{n}": each for n, each in enumerate(answers.right[:size])}
        sources |= {f"flawed{n}": answers.flawed(chance) for n in range(size)}
        for student, source in sources.items():
            hand_in(tmp_path / "class", student, answers.exercise, source)
    misbehaving = {"kills-python": ACCIDENTS["kills-python"]} if size == 1 else MISBEHAVING
    for student, body in misbehaving.items():
        source = answers.with_bodies({answers.exercise.task_names[-1]: body})
        hand_in(
            tmp_path / "class", student, answers.exercise, source + SCRATCH * (student == "writes")
        )

    options = [f"--seed={seed}", *(f"--exercise={each.name}" for each in exercises)]
    wasm = scores(grader, tmp_path, "wasm", "--sandbox=wasm", *options)
    assert wasm == scores(grader, tmp_path, "default", *options)
    assert {"passed", "error"} <= {status for _, status in wasm.values()}


def test_a_students_files_neither_spoil_nor_help_each_other(grader, tmp_path):
    first, second = (Answers(COURSE.find(name)) for name in ("01", "03"))
    needs_help = second.with_bodies({"sigmoid": "return 1 / (1 + np.helper(-z))"})
    spoils = "\nimport sys\n_ = vars(sys.modules['numpy']).update(exp=None)\n"
    for student, body, source in (
        ("helped", "np.helper = np.exp", needs_help),
        ("spoilt", spoils, second.reference),
    ):
        task = first.exercise.task_names[0]
        wrapped = (
            f"\n_f = {task}\ndef {task}(*a, **k):\n    exec({body!r})\n    return _f(*a, **k)\n"
        )
        hand_in(tmp_path / "class", student, first.exercise, first.reference + wrapped)
        hand_in(tmp_path / "class", student, second.exercise, source)
    graded = scores(grader, tmp_path, "grades", "-e01", "-e03")
    lost = [key for key, (_, status) in graded.items() if status != "passed"]
    assert lost == [("helped", "03_logistic", "sigmoid")]


def test_an_exercise_passes_its_audit_under_wasm():
    assert audit(COURSE.find("01"), range(1, 2), "wasm", False, stride=17).problems == []
