"""The students' path and the instructors' commands, as they are typed, on any operating system.

This file needs nothing but the kit, so run it with `--noconftest`. `tox -e wine` does, as Windows.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from tests.support.commands import ROOT, wait_until
from tests.support.learner import NO_BROWSER, Folder, edit

pytestmark = pytest.mark.sweep
IS_WINE = "WINEPREFIX" in os.environ
SANDBOX = ["--no-sandbox"] * IS_WINE  # Deno does not start under Wine.
OWN_PAGE = ".mlkata/pages/03_logistic/index.html"
WRONG_SIGN = "return 1 / (1 + np.exp(z))  # 符号"


class Terminal(Folder):
    """A folder, and an activated environment whose programs are run by name."""

    def __init__(self, root, scripts=None):
        super().__init__(root)
        self.scripts = scripts or sysconfig.get_path("scripts")
        self.python = []

    def run(self, name, *words, **options):
        program = shutil.which(name, path=self.scripts)
        return super().run(program, *words, **options).replace("\\", "/")

    def scores(self, out="grades"):
        students = json.loads((self.root / out / "results.json").read_bytes())["students"]
        return {name: each["score"] for name, each in students.items()}


@pytest.fixture
def teacher(tmp_path):
    (tmp_path / "José's 课程").mkdir()
    return Terminal(tmp_path / "José's 课程")


@pytest.fixture(scope="module")
def pupil(tmp_path_factory):
    """One who has unzipped a release, and set it up as its README says."""
    home = Terminal(tmp_path_factory.mktemp("student"))
    home.grader("release", "week1.zip", "-e", "03", "-e", "16")
    folder = home.root / "机器 学习"
    home.run("python", "-m", "zipfile", "-e", "week1.zip", folder)
    home.run("python", "-m", "venv", folder / ".venv")
    pupil = Terminal(folder, folder / ".venv" / Path(home.scripts).name)
    pupil.run("python", "-m", "pip", "install", ".")
    return pupil


def hand_in(teacher, student, **bodies):
    path = teacher.root / "class" / student / "logistic.py"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(teacher.answer(**bodies), encoding="utf-8")


def test_a_student_fails_asks_passes_draws_submits_and_resets(pupil, teacher):
    pupil.grader("reset", "03")
    assert "Next: write sigmoid" in pupil.run("pytest", "exercises/03_logistic", status=1)
    pupil.write(sigmoid=WRONG_SIGN)
    assert "Check the sign" in pupil.run("pytest", inside="exercises/03_logistic", status=1)
    assert "Next: fix sigmoid" in pupil.grader("status")
    assert "Hint 1 of 3" in pupil.grader("hint", Path("exercises", "03_logistic"))

    pupil.write()
    assert "6 of 6 done" in pupil.run("pytest", "exercises/03_logistic")
    again = pupil.run("pytest", "-s", "exercises/03_logistic", PYTHONPROFILEIMPORTTIME="1")
    assert ("6 of 6 done" in again, "sklearn" in again) == (True, False)
    pupil.grader("show", "03", "--save", "图.png")
    assert (pupil.root / "图.png").read_bytes().startswith(b"\x89PNG")
    assert "03_logistic/index.html" in pupil.grader("read", "03", BROWSER=NO_BROWSER)
    assert "sigmoid</code> <span>done" in (pupil.root / OWN_PAGE).read_text(encoding="utf-8")
    assert "Every visible check passes" in pupil.grader("submit", "03")

    (teacher.root / "class").mkdir()
    shutil.copy(pupil.root / "submission.zip", teacher.root / "class/00417.zip")
    teacher.grader("grade", "class", *SANDBOX)
    assert teacher.scores() == {"00417": 20}

    teacher.grader("release", "week2.zip", "-e", "18")
    pupil.run("python", "-m", "zipfile", "-e", teacher.root / "week2.zip", ".")
    assert "18_pca" in pupil.grader("status")
    assert "Your work is kept" in pupil.grader("reset", "03")
    assert "raise NotImplementedError" in pupil.work.read_text(encoding="utf-8")


def test_a_student_plays_and_compares_their_own_model(pupil):
    pupil.write()
    pupil.grader("show", "03", "--play", "--set", "learning_rate=0.5", "--save", "图.gif")
    assert (pupil.root / "图.gif").read_bytes().startswith(b"GIF")
    rows = (f"{n % 7},5;{'北南'[n % 2]};{'sí' if n % 7 > 3 else 'no'}" for n in range(70))
    (pupil.root / "表.csv").write_text("\n".join(["größe;区;答", *rows]), encoding="utf-8-sig")
    said = pupil.grader("compare", "表.csv", "--target", "答", "--seconds", 240)
    assert re.search(r"LogisticRegression .*1\.000.*1\.000", said)


def test_watch_outlives_an_endless_loop_and_a_crash(pupil, tmp_path):
    pupil.write(sigmoid=WRONG_SIGN)
    command = [shutil.which("grader", path=pupil.scripts), "watch", "03"]
    with (tmp_path / "screen").open("wb") as screen:
        watch = psutil.Popen(command, cwd=pupil.root, stdin=subprocess.DEVNULL, stdout=screen)
    try:
        wait_until(lambda: b"Check the sign" in (tmp_path / "screen").read_bytes())
        for bodies, words in (
            ({"sigmoid": "while True:\n    pass"}, b"endless loop"),
            ({"sigmoid": "import os\nos._exit(1)"}, b"crash"),
            ({}, b"03_logistic passes every visible check"),
        ):
            pupil.write(**bodies)
            wait_until(lambda words=words: words in (tmp_path / "screen").read_bytes())
    finally:
        for process in (*watch.children(recursive=True), watch):
            with suppress(psutil.NoSuchProcess):
                process.kill()
        watch.wait()


def test_the_demo_grades_its_class(teacher):
    if IS_WINE:  # Starting a child takes seconds there, so the course is one small exercise.
        shutil.unpack_archive(ROOT / "tests/stored/course-0.1.0.zip", teacher.root)
        shutil.rmtree(teacher.root / "exercises/09_cart")
    assert "20 students" in teacher.grader("demo", *SANDBOX)
    scores, most = teacher.scores("demo/grades"), 20 if IS_WINE else 60
    assert scores["right-1"] == scores["scratch-code"] == most
    assert all(
        most / 2 < scores[name] < most for name in ("endless-loop", "kills-python", "sleeps")
    )


def test_an_instructor_grades_explains_exports_and_undoes(teacher):
    hand_in(teacher, "ada")
    hand_in(teacher, "李雷", sigmoid=WRONG_SIGN)
    teacher.grader("grade", "class", "--jobs", 2, *SANDBOX)
    assert teacher.scores() == {"ada": 20, "李雷": 18}
    assert "Check the sign" in teacher.grader("explain", "李雷", *SANDBOX)

    sheet = "Student,ID,SIS User ID,SIS Login ID,Section,Kata (7)\n"
    sheet += "    Points Possible,,,,,20.00\nAda,1,ada,ada,A,\n雷 李,2,李雷,lei,A,\n"
    (teacher.root / "canvas.csv").write_text(sheet, encoding="utf-8")
    teacher.grader("export", "canvas", "canvas.csv", "--column", "Kata")
    exported = (teacher.root / "grades/canvas.csv").read_bytes().decode()
    assert re.search(r"李雷,lei,A,18(\.0+)?\r?\n", exported)
    teacher.grader("export", "gradescope", "-e", "03")
    shutil.unpack_archive(teacher.root / "autograder.zip", teacher.root / "autograder")
    assert b"\r" not in (teacher.root / "autograder/setup.sh").read_bytes()

    hand_in(teacher, "李雷")
    teacher.grader("grade", "class", *SANDBOX)
    assert teacher.scores() == {"ada": 20, "李雷": 20}
    teacher.grader("undo")
    assert teacher.scores() == {"ada": 20, "李雷": 18}
    teacher.grader("undo")
    assert not (teacher.root / "grades/gradebook.sqlite").exists()


def test_staff_mark_by_hand_hear_of_copies_and_hand_out_solutions(teacher):
    item = 'items.why = { points = 3, question = "¿Por qué?" }'
    policy = f'[assignments.hw]\nexercises = ["03"]\ndue = "2020-03-11 17:00Z"\n{item}\n'
    (teacher.root / "course.toml").write_text(policy, encoding="utf-8")
    for student in ("ada", "李雷"):
        hand_in(teacher, student)
        answer = teacher.root / "class" / student / "hw-answers.md"
        answer.write_text("## hw: why (3 points)\n\n因为 ½\n", encoding="utf-8")
    assert "Possible copies" in teacher.grader("grade", "class", "-a", "hw", *SANDBOX)
    assert "李雷" in (teacher.root / "grades/similarity.csv").read_text(encoding="utf-8")

    teacher.grader("marks", "write", "--for", "José")
    sheet = teacher.root / "grades/marking/1/José.csv"
    filled = sheet.read_text(encoding="utf-8").replace('"3","","",""', '"3","2,5","","很好"')
    sheet.write_text(filled, encoding="utf-8")
    teacher.grader("marks", "read")
    assert "因为 ½" in filled and teacher.scores() == {"ada": 22.5, "李雷": 22.5}
    assert "很好" in (teacher.root / "grades/feedback/ada.html").read_text(encoding="utf-8")

    teacher.grader("solutions", "答案.html", "-a", "hw")
    assert "sigmoid" in (teacher.root / "答案.html").read_text(encoding="utf-8")


def test_a_command_that_the_kit_suggests_runs_in_this_systems_shell(teacher):
    hand_in(teacher, "ada")
    teacher.grader("grade", "class", "--out", "my grades", *SANDBOX)
    (teacher.root / "my grades/gradebook.sqlite").write_bytes(b"")
    refusal = teacher.grader("explain", "ada", "--out", "my grades", status=2)
    path = {"PATH": teacher.scripts + os.pathsep + os.environ["PATH"]}
    suggested = refusal.partition("run: ")[2].strip()
    subprocess.run(suggested, shell=True, cwd=teacher.root, env=os.environ | path, check=True)
    assert (teacher.root / "my grades/gradebook.sqlite").stat().st_size


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows locks an open file")
def test_a_report_that_is_open_in_excel_stops_the_run_and_loses_nothing(teacher):
    hand_in(teacher, "ada")
    teacher.grader("grade", "class", *SANDBOX)
    hand_in(teacher, "bob")
    with (teacher.root / "grades/gradebook.csv").open():
        refusal = teacher.grader("grade", "class", *SANDBOX, status=1)
    assert "gradebook.csv is open in another program" in refusal
    teacher.grader("grade", "class", *SANDBOX)
    assert teacher.scores() == {"ada": 20, "bob": 20}


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows has these paths")
def test_the_gradebook_may_be_on_a_path_that_starts_like_a_network_drives(teacher):
    hand_in(teacher, "ada")
    teacher.grader("grade", "class", "--out", rf"\\?\{teacher.root}\grades", *SANDBOX)
    assert teacher.scores() == {"ada": 20}


def test_an_author_starts_builds_audits_and_releases_an_exercise(teacher):
    teacher.grader("init", ".")
    teacher.grader("new", "90_scaling")
    teacher.grader("build", "03", "90", "--check")
    teacher.grader("audit", "90", "--seeds", 1, "--no-mutants", *SANDBOX)

    # Windows and macOS find a folder however its name is capitalised.
    (teacher.root / "solutions/90_scaling/walkthrough.pdf").write_text("secret")
    link = "# [See](../../Solutions/90_scaling/walkthrough.pdf) "
    edit(teacher.root / "exercises/90_scaling/README.md", "# ", link)
    assert "which is left out" in teacher.grader("release", "../out", "-e", "90", "--notebooks")
    assert not [*(teacher.root.parent / "out").rglob("*.pdf")]


def test_the_references_pass_every_visible_and_hidden_check():
    options = ("-p", "no:cacheprovider", "-q", "--answer=solutions")
    assert "skipped" not in Terminal(ROOT).run("pytest", *options, "exercises", "solutions")
