"""What holds for any download. The fixture has graded these files before, so a run is quick."""

import random
import shutil

import pytest

from grader.batch.request import Batch
from grader.batch.run import grade_batch
from grader.batch.undo import undo
from grader.common.errors import UsageError
from tests.support.downloads import write, zipped
from tests.support.term import ABS, FLIP, NO_MEAN, NO_TOTAL, RIGHT, STUB, Term

DECLARED = '[assignments.a]\nexercises = ["01"]\n[assignments.b]\nexercises = ["02"]\n'
SOURCES = {"sums.py": (RIGHT, NO_TOTAL, NO_MEAN, STUB), "signs.py": (FLIP, ABS)}
CLASS = ("501", "502", "503", "504")
LAYOUTS = (
    "{0}/{1}",
    "s{0}_{0}_9{0}{2}_{1}",
    "S {0}_{0}_assignsubmission_file/{1}",
    "S {0}_{0}_assignsubmission_file_{1}",
    "{0}-88 - S {0} - Mar 4, 2026 907 PM - {1}",
)
# Names that a student could give a file, each like something that a system writes.
DISGUISES = (
    "{}",
    "502_9502_{}",
    "s502_502_95029_{}",
    "S 502_502_assignsubmission_file_{}",
    "502-88 - S 502 - Mar 9, 2026 907 PM - {}",
    "hw_502_attempt_2026-03-04-21-07-45_{}",
    "502.zip",
    "submission_metadata.yml",
    "timestamp.txt",
)
seeds = pytest.mark.parametrize("seed", range(10))


def files_of(chance, layout, student, disguises=("{}",)):
    files = {}
    for number, name in enumerate(chance.sample(list(SOURCES), chance.randint(1, 2))):
        content, disguise = chance.choice(SOURCES[name]), chance.choice(disguises)
        if disguise.endswith(".zip"):
            content = zipped({f"{each}/{name}": content for each in CLASS})
        files[layout.format(student, disguise.format(name), number)] = content
    return files


def class_of(chance, layout, students=CLASS):
    return {k: v for each in students for k, v in files_of(chance, layout, each).items()}


def grade(term, name, files, **options):
    """Every score, by student and exercise, or None if the run asked a question."""
    path = write(term.root / name, files)
    try:
        grade_batch(Batch(term.out, term.root, path, workers=1, **options))
    except UsageError:
        return None
    return {
        (student, exercise): each["score"]
        for student, entry in term.students.items()
        for exercise, each in entry["exercises"].items()
    }


def twin(term):
    return Term(shutil.copytree(term.root, term.root.with_name("twin")))


@seeds
def test_zipped_and_unzipped_downloads_grade_alike(term, seed):
    chance, other = random.Random(seed), twin(term)
    files = class_of(chance, LAYOUTS[seed % 5], CLASS[: chance.randint(1, 4)])
    wrapper = chance.choice(["", "hw/", "ML 101/"])
    files = {wrapper + name: content for name, content in files.items()}
    assert grade(term, "hw.zip", files) == grade(other, "hw", files) is not None


@seeds
def test_a_run_moves_no_score_outside_one_assignment_and_undo_restores_all(term, seed):
    chance = random.Random(seed)
    term.policy(DECLARED)
    layout = LAYOUTS[seed % 5]
    whole = {layout.format(each, name, 0): SOURCES[name][0] for each in CLASS for name in SOURCES}
    scores, outputs = grade(term, "start", whole, assignment="a"), []
    for week in range(4):
        files = class_of(chance, layout, chance.sample(CLASS, chance.randint(1, 4)))
        assignment, before = chance.choice(["", "a", "b"]), term.outputs()
        if (now := grade(term, f"week{week}", files, assignment=assignment)) is None:
            assert term.outputs() == before
            continue
        moved = {
            exercise for (who, exercise), score in now.items() if scores[who, exercise] != score
        }
        assert len(moved) <= 1
        assert moved.isdisjoint({"a": ["02_signs"], "b": ["01_sums"], "": []}[assignment])
        scores = now
        outputs.append(before)
    assert outputs
    for before in reversed(outputs):
        undo(term.out)
        assert term.outputs() == before


@pytest.mark.parametrize("seed", range(30))
def test_one_students_files_move_no_classmates_score(term, seed):
    chance, other, layout = random.Random(seed), twin(term), LAYOUTS[seed % 5]
    rest = class_of(chance, layout, CLASS[1 : chance.randint(2, 4)])
    plain = grade(term, "hw", rest | files_of(chance, layout, "501"))
    odd = grade(other, "hw", rest | files_of(chance, layout, "501", DISGUISES))
    assert plain.keys() == odd.keys()
    assert {who for who, exercise in plain if plain[who, exercise] != odd[who, exercise]} <= {"501"}
