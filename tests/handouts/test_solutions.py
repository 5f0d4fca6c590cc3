import ast
import html
import json
import re
import shutil
import zipfile
from datetime import UTC, datetime, timedelta

import pytest

from grader.course.catalog import Course
from tests.support.commands import ROOT
from tests.support.learner import Folder

PAST, FUTURE = "2020-03-04", "2090-03-09"
WORKSHEET = (
    "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Last modified (submission)\n"
)
EXTENDED = "Extension granted until: Thursday, 9 March 2090, 11:59 PM"


@pytest.fixture
def teacher(tmp_path):
    """One who teaches the stock course, from any folder."""

    class Teacher(Folder):
        def declare(self, due, more="", exercises=("03",)):
            hw = f'[assignments.hw]\nexercises = {list(exercises)}\ndue = "{due}"\n'
            (self.root / "course.toml").write_text(f'time_zone = "UTC"\n{hw}{more}')

        def solutions(self, *words, status=0):
            return self.in_process("solutions", *words, status=status)

    (tmp_path / "term").mkdir()
    return Teacher(tmp_path / "term")


def code_in(page):
    blocks = re.findall("<pre.*?</pre>", page.read_text(encoding="utf-8"), re.DOTALL)
    return [html.unescape(re.sub("<.*?>", "", each)) for each in blocks]


def test_each_reference_goes_out_whole_and_clean(teacher):
    exercises = Course(ROOT).exercises
    teacher.declare(PAST, exercises=[each.name for each in exercises])
    teacher.solutions("all.html", "-a", "hw")
    for exercise, code in zip(exercises, code_in(teacher.root / "all.html"), strict=True):
        assert ast.dump(ast.parse(code)) == ast.dump(ast.parse(exercise.reference.read_bytes()))
        assert "SOLUTION" not in code


@pytest.mark.sweep
def test_unzipped_in_a_students_folder_it_is_not_their_work(teacher, learner, reader):
    teacher.declare(PAST)
    teacher.solutions("s.zip", "-a", "hw")
    learner.write(sigmoid="raise NotImplementedError")
    shutil.unpack_archive(teacher.root / "s.zip", learner.root)
    shutil.unpack_archive(teacher.root / "s.zip", learner.work.parent)
    (name,) = zipfile.ZipFile(teacher.root / "s.zip").namelist()
    assert "Next: write sigmoid" in learner.grader("status", "03")

    shutil.copytree(learner.root, teacher.root / "class/417")
    teacher.grader("grade", "class", "-a", "hw")
    graded = json.loads((teacher.root / "grades/results.json").read_bytes())["students"]["417"]
    assert graded["exercises"]["03_logistic"]["tasks"]["sigmoid"]["status"] == "todo"
    assert not graded.get("problems")

    reader.open(learner.root / name)
    assert reader.faults() + reader.faults(1280, "light") + reader.trouble == []


@pytest.mark.parametrize(
    ("due", "more", "said"),
    [
        (FUTURE, "", "the class has until 2090-03-09 23:59 UTC for 03_logistic"),
        (PAST, f'[exercises.03]\ndue = "{FUTURE}"', "the class has until 2090"),
        ("just now", "[late]\ngrace_minutes = 60", "the class has until"),
        (
            PAST,
            f'[[extension]]\nstudent = "00417"\nassignment = "hw"\ndue = "{FUTURE}"\nreason = "x"',
            "00417 has until 2090-03-09",
        ),
    ],
)
def test_nothing_goes_out_while_someone_has_time(teacher, due, more, said):
    just_now = (datetime.now(UTC) - timedelta(minutes=1)).isoformat()
    teacher.declare(just_now if due == "just now" else due, more)
    for words in (["-a", "hw"], ["-e", "03"]):
        assert said in teacher.solutions("s.html", *words, status=2)
    assert not (teacher.root / "s.html").exists()
    teacher.solutions("s.html", "-a", "hw", "--now")


def test_it_needs_an_assignment_and_a_deadline(teacher):
    assert "-a or -e" in teacher.solutions("s.html", "--now", status=2)
    assert "no deadline for 03_logistic" in teacher.solutions("s.html", "-e", "3", status=2)


def test_moodles_extensions_count_whether_or_not_the_work_is_in(teacher):
    def worksheet(*statuses):
        rows = (
            f'Participant {n},Ada {n},{n}@x,"{each}",,20,-\n' for n, each in enumerate(statuses, 1)
        )
        (teacher.root / "w.csv").write_text(WORKSHEET + "".join(rows))

    teacher.declare(PAST)
    (folder := teacher.root / "class/Ada 1_1_assignsubmission_file").mkdir(parents=True)
    (folder / "logistic.py").write_text(teacher.answer(), encoding="utf-8")
    worksheet(f"Submitted for grading - {EXTENDED}", "No submission")
    teacher.grader("grade", "class", "-a", "hw", "--roster", "w.csv")
    said = teacher.solutions("s.html", "-a", "hw", status=2)
    assert re.search(r"Ada 1 .* has until 2090(.*\n)+.*add --roster", said)

    worksheet("Submitted for grading", f"No submission - {EXTENDED}")
    said = teacher.solutions("s.html", "-a", "hw", "--roster", "w.csv", status=2)
    assert re.findall(r"(Ada \d).* has until", said) == ["Ada 2"]
    worksheet("Submitted for grading", "No submission")
    teacher.solutions("s.html", "-a", "hw", "--roster", "w.csv")


def test_a_task_that_answers_an_open_exercise_is_held_back(teacher):
    def is_given(*words):
        teacher.solutions("s.html", "-a", "hw", *words)
        (code,) = code_in(teacher.root / "s.html")
        assert ("raise NotImplementedError" in code) != ("logs.max(axis=1)" in code)
        return ast.parse(code) and "logs.max(axis=1)" in code

    teacher.declare(PAST, exercises=["21"])
    assert "all of log_sum_exp in 25_gaussian_mixtures" in teacher.solutions("s.html", "-a", "hw")
    assert (is_given(), is_given("--whole")) == (False, True)
    for due in (FUTURE, PAST):
        teacher.declare(PAST, f'[exercises.25]\ndue = "{due}"', exercises=["21"])
        assert is_given() == (due == PAST)


def test_it_overwrites_nothing_of_others_and_holds_no_other_secret(teacher, leaks):
    teacher.declare(PAST)
    for name in ("notes.html", "hw.zip", "logistic.py"):
        (teacher.root / name).write_text("mine")
        teacher.solutions(name, "-a", "hw", status=2)
        assert (teacher.root / name).read_text() == "mine"
    teacher.solutions(ROOT / "exercises/s.html", "-a", "hw", status=2)
    for _ in range(2):
        teacher.solutions("s.zip", "-a", "hw")
    assert zipfile.ZipFile(teacher.root / "s.zip").namelist() == ["reference-solutions-03.html"]
    assert dict(leaks(teacher.root / "s.zip")).keys() == {"solutions/03_logistic/logistic.py"}
