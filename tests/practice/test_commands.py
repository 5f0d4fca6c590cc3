import os
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest

from grader.course.identity import MARK
from tests.support.commands import needs

WRONG = "return 1 / (1 + np.exp(z))"
UNWRITTEN = "raise NotImplementedError"


def imports_of(learner, *words):
    """This also lists what a child process imports."""
    return learner.grader(*words, PYTHONPROFILEIMPORTTIME="1")


def test_status_lists_every_task_and_follows_the_work(learner):
    said = learner.grader("status")
    assert "  to do   sigmoid, predict_proba, log_loss, gradient, fit, predict\n" in said
    assert "16_kmeans" in said
    assert "Next: write sigmoid in exercises/03_logistic/logistic.py" in said

    learner.write(log_loss="return [b]", fit=UNWRITTEN)
    said = learner.grader("status")
    assert "  done    sigmoid, predict_proba, gradient, predict\n" in said
    assert "  broken  log_loss\n  to do   fit\n" in said
    assert "Next: fix log_loss in" in said


def test_status_names_a_renamed_file(learner):
    learner.write()
    assert "6 of 6 done\n" in learner.grader("status", "3")
    learner.work.rename(learner.work.with_name("mine.py"))
    assert "6 of 6 done, in mine.py\n" in learner.grader("status", "3")


def test_status_outlives_code_that_ends_python(learner):
    learner.write(log_loss="import os\nos._exit(3)", fit=UNWRITTEN)
    assert "4 of 6 done" in learner.grader("status")
    assert "03_logistic, log_loss" in learner.grader("hint")


def test_a_damaged_suite_is_reported_and_hides_no_other_exercise(learner):
    learner.write()
    learner.work.with_name("test_logistic.py").write_text("def (")
    said = learner.grader("status")
    assert "0 of 6 done\n  broken  sigmoid" in said
    assert "16_kmeans" in said


def test_hints_come_one_at_a_time_and_end(learner):
    said = [
        learner.grader("hint", name) for name in ("03", "3", "logistic", "exercises/03_logistic")
    ]
    assert [each.count("Hint ") for each in said] == [1, 2, 3, 3]
    assert "no more hints" in said[2]
    assert "Hint 1 of 2" in learner.grader("hint", "3", "predict")
    assert "Did you mean 03_logistic?" in learner.grader("hint", "logistc", status=2)
    assert "Choose from: 03_logistic" in learner.grader("hint", "13", status=2)
    assert "Did you mean log_loss?" in learner.grader("hint", "3", "logloss", status=2)


def test_hint_runs_the_checks_only_on_code_that_they_have_not_seen(learner):
    assert "numpy" not in imports_of(learner, "hint", "3")
    learner.write(log_loss="return 0", fit=UNWRITTEN)
    learner.run("pytest", "exercises/03_logistic", status=1)
    said = imports_of(learner, "hint", "3")
    assert "03_logistic, log_loss" in said
    assert "numpy" not in said

    learner.write(sigmoid=WRONG, fit=UNWRITTEN)
    said = imports_of(learner, "hint", "3")
    assert "03_logistic, sigmoid" in said
    assert "numpy" in said


@pytest.mark.parametrize(
    "words",
    [
        ["-k", "sigmoid"],
        ["-x"],
        ["exercises/03_logistic/test_logistic.py::test_sigmoid_of_a_number"],
    ],
)
def test_part_of_a_suite_is_not_remembered_as_the_whole(learner, words):
    learner.write(log_loss="return 0", fit=UNWRITTEN)
    learner.run("pytest", *words, status=int("-x" in words))
    assert "4 of 6 done" in learner.grader("status")


def test_damaged_memory_is_worked_out_again(learner):
    learner.write(sigmoid=WRONG, fit=UNWRITTEN)
    memory = learner.root / ".mlkata/03_logistic"
    for name in ("results.json", "hints.json", "given.json"):
        (memory / name).write_bytes(b'{"\xff": [')
    assert "sigmoid\n  Hint 1 of 3" in learner.grader("hint", "3")


def test_reset_keeps_every_version(learner):
    stub = learner.work.read_bytes()
    learner.grader("hint", "3")
    for version in (b"first \xff", b"second"):
        learner.work.write_bytes(version)
        assert "Your work is kept in" in learner.grader("reset", "3")
        assert learner.work.read_bytes() == stub
    assert "kept" not in learner.grader("reset", "3")
    backups = learner.root.glob(".mlkata/03_logistic/backups/*")
    assert {path.read_bytes() for path in backups} == {b"first \xff", b"second"}
    assert learner.grader("hint", "3").count("Hint ") == 1


def test_reset_changes_nothing_if_it_cannot_back_up(learner):
    learner.work.write_bytes(b"mine")
    (learner.root / ".mlkata/03_logistic/backups").write_bytes(b"")
    learner.grader("reset", "3", status=1)
    assert learner.work.read_bytes() == b"mine"


def test_submit_warns_but_packs_and_overwrites_only_its_own(learner):
    learner.write(predict="return X", fit=UNWRITTEN)
    learner.grader("submit", "16")
    said = learner.grader("submit", inside="exercises")
    assert "03_logistic is unfinished (failing: predict; not written: fit)" in said
    assert "Not started: 16_kmeans" in said
    with zipfile.ZipFile(learner.root / "submission.zip") as archive:
        work = [name for name in archive.namelist() if not name.endswith(MARK)]
        assert work == ["03_logistic/logistic.py", "16_kmeans/kmeans.py"]
        assert archive.read("03_logistic/logistic.py") == learner.work.read_bytes()

    (learner.root / "photos.zip").write_bytes(b"mine")
    for target in ("photos.zip", learner.work):
        learner.grader("submit", "--to", target, status=2)
    assert (learner.root / "photos.zip").read_bytes() == b"mine"


def test_show_says_what_it_lacks(learner):
    assert "must name a picture" in learner.grader("show", "3", "--save", learner.work, status=2)
    learner.write(sigmoid="import os\nos._exit(3)")
    assert "needs sigmoid, which hangs or crashes" in learner.grader("show", "3", status=1)


def test_the_loop_works_in_a_chinese_locale(learner, folder, tmp_path):
    needs(Path("/usr/share/i18n/locales").is_dir(), "locale sources")
    subprocess.run(["localedef", "-i", "C", "-f", "GBK", tmp_path / "C.GBK"], check=True)
    root = shutil.move(learner.root, tmp_path / os.fsdecode("我的 作业".encode("gbk")))
    learner = folder(root)
    learner.environment |= {"LOCPATH": str(tmp_path), "LC_ALL": "C.GBK", "PYTHONUTF8": "0"}
    assert "gbk" in learner.run("timeit", "-n1", "-r1", "import sys; print(sys.stdout.encoding)")
    source = learner.answer(sigmoid=f"{WRONG}  # 符号", fit=UNWRITTEN)
    learner.work.write_bytes(source.encode("gbk", errors="replace"))
    assert "first failure" in learner.run("pytest", status=1)
    assert "failing: sigmoid" in learner.grader("submit")
    assert "Your work is kept" in learner.grader("reset", "3")
