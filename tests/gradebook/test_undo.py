"""Every change can be taken back, the gradebook is private, and no file of the user's is lost."""

import os
import stat
import subprocess

import pytest

from tests.support.term import CLASS, NO_MEAN, RIGHT, TOTALS


def test_undo_goes_back_step_by_step_to_nothing(term):
    seen = [term.outputs()]
    term.grade(term.write({"zoe/sums.py": RIGHT, "new/sums.py": NO_MEAN}, "late"))
    seen.append(term.outputs())
    term.run("student", "merge", "new", "417")
    for earlier in reversed(seen):
        term.run("undo")
        assert term.outputs() == earlier
    assert "first run" in term.run("undo")
    assert not [*term.out.glob("*.csv"), *term.out.glob("*.sqlite"), *term.out.glob("feedback/*")]


@pytest.mark.parametrize("size", [0, 5000, None], ids=["empty", "cut", "gone"])
def test_a_lost_gradebook_is_refused_and_brought_back(term, size):
    before, path = term.outputs(), term.out / "gradebook.sqlite"
    path.unlink() if size is None else os.truncate(path, size)
    refusal = term.grade(term.write({"zoe/sums.py": RIGHT}, "late"), status=2)
    assert "backups/1.sqlite" in refusal
    assert term.outputs() == before
    term.run("undo")
    term.grade("late")
    assert term.totals() == TOTALS | {"zoe": 10}


def test_the_users_files_and_edits_are_kept(term):
    edited = {
        name: (term.out / name).read_text() + "mine"
        for name in ("gradebook.csv", "feedback/zoe.html")
    }
    term.write(edited, "grades")
    assert "backups/edited-1" in term.grade(term.write({"zoe/sums.py": RIGHT}, "late"))
    assert {path.read_text() for path in term.out.glob("backups/edited-1/*")} == {*edited.values()}
    assert "edited" not in term.grade("late")

    term.write({"lms.csv": "Student,ID,Section\nZ,zoe,ML\n", "roster.csv": "mine", "a.zip": "mine"})
    term.run("export", "canvas", "lms.csv", "--to", "roster.csv", status=2)
    term.run("export", "gradescope", "--to", "a.zip", status=2)
    assert (term.root / "roster.csv").read_text() == (term.root / "a.zip").read_text() == "mine"
    for _ in range(2):
        term.run("export", "canvas", "lms.csv", "--to", "up.csv")


def test_a_refused_first_run_claims_no_file(fresh):
    fresh.grade(fresh.write({"a/essay.txt": "", "b/essay.txt": ""}, "essays"), status=2)
    fresh.write({"grades/gradebook.csv": "mine"})
    assert "could overwrite" in fresh.grade(fresh.write(CLASS, "class"), status=2)


def test_the_gradebook_is_private_and_git_ignores_it(_graded, term):
    for path in (_graded.out, *_graded.out.rglob("*.sqlite")):
        assert not stat.S_IMODE(path.stat().st_mode) & 0o077
    subprocess.run("git init -q && git add -A", shell=True, cwd=term.root, check=True)
    assert b"grades" not in subprocess.check_output(["git", "ls-files"], cwd=term.root)


@pytest.mark.parametrize("out", ["class/deep/grades", "a?b#c%20"])
def test_any_output_folder_works(term, out):
    (term.root / out).parent.mkdir(exist_ok=True)
    term.out = term.out.rename(term.root / out)
    term.grade("class", "--out", f"/{term.out}", "--course", ".")  # As a network path starts.
    assert term.totals() == TOTALS


def test_a_closed_output_ends_quietly(term):
    reader, writer = os.pipe()
    os.close(reader)
    for options in ({"stdout": writer}, {"preexec_fn": lambda: os.close(1)}):
        assert not term.start("grade", "class", stderr=subprocess.PIPE, **options).communicate()[1]
    os.close(writer)
