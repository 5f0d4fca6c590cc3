"""Which folder or file is a student, where only the names can tell."""

import pytest

from tests.support.downloads import zipped
from tests.support.intake import problems
from tests.support.tiny_course import answer


@pytest.mark.parametrize("suffix", ["", ".zip"])
@pytest.mark.parametrize(
    ("outer", "folders", "students"),
    [
        ("00417", ["hw3"], {"00417"}),
        ("00417", ["my stuff"], {"00417"}),
        ("00417", ["hw3/draft", "hw3/final"], {"00417"}),
        ("ada", ["logistic"], {"ada"}),
        ("class", ["00417"], {"00417"}),
        ("class", ["ada"], {"ada"}),
        ("hw3", ["ada"], {"ada"}),
        ("2026", ["ada"], {"ada"}),
        ("cs229", ["ada"], {"ada"}),
        ("10601", ["00417"], {"00417"}),
        ("10601", ["ada", "bo"], {"ada", "bo"}),
        ("late", ["hw3/00417"], {"00417"}),
        ("late", ["ada", "lab"], {"ada", "lab"}),
        ("class", ["ada", "venv"], {"ada", "venv"}),
    ],
)
def test_the_student_is_told_from_the_folders_around_and_inside(
    take, outer, folders, students, suffix
):
    files = {f"{folder}/logistic.py": answer() for folder in folders}
    assert take(files, outer + suffix).sources().keys() == students


def test_the_roster_settles_which_name_is_the_students(take, roster):
    listed = roster("id,name\nada,Ada L\nv2,Vera T\n")
    assert take({"stuff/logistic.py": answer()}, "ada", roster=listed).students.keys() == {"ada"}
    weeks = {"Week 1/logistic.py": answer(), "src/logistic.py": answer()}
    assert take(weeks, "ada.zip", roster=listed).students.keys() == {"ada"}
    assert take({"v2/logistic.py": answer()}, "00417", roster=listed).students.keys() == {"v2"}


def test_a_real_environment_is_no_student(take):
    files = {"ada/logistic.py": answer(), "venv/pyvenv.cfg": "", "venv/logistic.py": answer()}
    assert take(files).students.keys() == {"ada"}


def test_single_files_among_zips_or_folders_are_students(take):
    loose = {"1e5.py": answer(), "555.py": answer(), "logistic.py": answer(), "run.py": "x = 1"}
    zips = {f"{name}.zip": zipped({"logistic.py": answer()}) for name in ("00417", "417")}
    taken = take(zips | loose)
    assert taken.sources().keys() == {"00417", "417", "1e5", "555"}
    assert [line.split()[0] for line in taken.unmatched] == ["logistic.py", "run.py"]
    taken = take({"ada/logistic.py": answer(), "555.py": answer(), "model.py": answer()})
    assert taken.sources().keys() == {"ada", "555"}


@pytest.mark.parametrize("name", ["test_logistic.py", "setup.py", ".logistic.py"])
def test_a_file_that_was_passed_over_is_named_if_there_is_no_other_work(alone, name):
    (problem,) = problems(alone({name: answer()}))
    assert f"{name} (not read" in problem
