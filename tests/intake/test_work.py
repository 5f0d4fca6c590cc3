import json
import os
import zipfile

import pytest

from grader.course.catalog import Course
from grader.intake.download import open_download
from tests.support import downloads
from tests.support.commands import ROOT
from tests.support.downloads import MIRA, write, zipped
from tests.support.intake import notes, problems
from tests.support.tiny_course import TASKS, answer, functions, stub

MB = 2**20


def sources(submission):
    return {name: work.source for name, work in submission.work.items()}


def notebook(source):
    return json.dumps({"cells": [{"cell_type": "code", "source": source}]})


def course_copy(student, **filled):
    files = {"grader/__init__.py": "", "grader/logistic.py": answer("runtime"), "conftest.py": ""}
    files["exercises/shared/trees.py"] = answer("shared", "09_cart")
    files[".mlkata/backups/logistic.py"] = answer("backup")
    for name in TASKS:
        files[f"exercises/{name}/{name[3:]}.py"] = filled.get(name[3:], stub(name))
        files[f"exercises/{name}/test_{name[3:]}.py"] = answer("test", name)
        files[f"exercises/{name}/figure.py"] = answer("figure", name)
        files[f"exercises/{name}/exercise.toml"] = ""
        files[f"exercises/{name}/estimators.py"] = answer("estimators", name)
        files[f"solutions/{name}/{name[3:]}.py"] = answer("reference", name)
        files[f"solutions/{name}/test_hidden_{name[3:]}.py"] = ""
    return {f"{student}/{name}": text for name, text in files.items()}


@pytest.mark.parametrize(
    "name",
    [
        "Logistic (1).PY",
        "logistic-2.py",
        "logistic-0f8fad5b-d9cb-469f-a165-70867728950e.py",
        "logistic - Copy (2).py",
        "logistic.py.txt",
        "03_logistic.py",
        "a/b c/logistic.py.py",
    ],
)
@pytest.mark.parametrize("content", [answer(), "", "\0\1\2"], ids=["code", "empty", "binary"])
def test_a_file_with_the_exercises_name_is_the_work_whatever_it_holds(alone, name, content):
    submission = alone({name: content})
    assert sources(submission) == {"03_logistic": content}
    assert not notes(submission) + problems(submission)


@pytest.mark.parametrize("name", ["03_logistic.ipynb", "logistic (1).ipynb", "Untitled3.ipynb"])
def test_a_notebook_beats_the_stub_beside_it(alone, name):
    submission = alone({name: notebook(answer()), "logistic.py": stub()})
    assert submission.work["03_logistic"].source.strip() == answer().strip()


@pytest.mark.parametrize(
    ("name", "content", "exercises"),
    [
        ("hw3_final.py", answer(), ["03_logistic"]),
        ("hw3_final.py", answer().replace("(x):", "(x"), ["03_logistic"]),
        ("hw.py", functions("sigmoid"), ["03_logistic"]),
        ("tree.py", answer(0, "10_regression_tree"), ["10_regression_tree"]),
        ("all.py", answer() + answer(0, "16_kmeans"), ["03_logistic", "16_kmeans"]),
        ("linear.py", answer(), ["03_logistic"]),
    ],
)
def test_other_files_are_known_by_their_functions(alone, name, content, exercises):
    submission = alone({name: content})
    assert list(submission.work) == exercises
    assert name in notes(submission)[0]


def test_every_real_exercise_is_known_by_its_functions_alone(tmp_path):
    course = Course(ROOT)
    written = [each for each in course.exercises if each.reference.exists()]
    files = {f"s{n}/hw.py": each.reference.read_bytes() for n, each in enumerate(written, 100)}
    with open_download(write(tmp_path, files), course) as download:
        assert [list(each.work) for each in download.submissions] == [
            [each.name] for each in written
        ]


def test_asking_for_one_exercise_settles_a_doubt_but_takes_no_other_exercises_file(alone):
    partial = functions("best_split", "build_tree", "predict")
    assert list(alone({"tree.py": partial}, wanted=["09_cart"]).work) == ["09_cart"]
    other = alone({"tree.py": answer(0, "10_regression_tree")}, wanted=["09_cart"])
    assert not other.work
    assert problems(other)[0] == "No work on 09_cart was found in tree.py."


def test_a_helper_does_not_hand_in_another_exercise(alone):
    submission = alone({"logistic.py": answer(), "utils.py": functions("mean_squared_error")})
    assert [name for name, work in submission.work.items() if work.is_sure] == ["03_logistic"]


@pytest.mark.parametrize(
    "clutter",
    [
        "__MACOSX/logistic.py",
        "._logistic.py",
        ".ipynb_checkpoints/logistic-checkpoint.py",
        ".venv/lib/logistic.py",
        "myenv/lib/logistic.py",
        "lib/site-packages/sklearn/logistic.py",
        "logistic.py.bak",
        "logistic.py~",
        "logistic_old.py",
        "Backup/logistic (2).py",
    ],
)
def test_clutter_and_backups_are_passed_over(alone, clutter):
    half = functions("sigmoid", "log_loss")
    submission = alone({"hw/logistic.py": half, clutter: answer(), "myenv/pyvenv.cfg": ""})
    assert sources(submission) == {"03_logistic": half}
    assert not problems(submission)


@pytest.mark.parametrize("idle", [stub(), ""], ids=["stub", "empty"])
@pytest.mark.parametrize("name", ["hw3_final.py", "work/logistic.py", "logistic (1).py"])
def test_real_work_beats_a_stub(alone, name, idle):
    submission = alone({"logistic.py": idle, name: answer()})
    assert sources(submission) == {"03_logistic": answer()}
    assert not problems(submission)


def test_a_later_attempt_with_no_work_in_it_does_not_wipe_out_an_earlier_one(take):
    files = downloads.brightspace(MIRA, answer(), "Mar 4, 2026 907 PM")
    (submission,) = take(
        files | downloads.brightspace(MIRA, stub(), "Mar 5, 2026 907 PM")
    ).students.values()
    assert sources(submission) == {"03_logistic": answer()}


@pytest.mark.parametrize(
    ("taken", "other"),
    [
        (("logistic (2).py", answer(2)), ("logistic.py", answer(1))),
        (("hw3.py", answer()), ("logistic.py", stub() + functions("sigmoid"))),
    ],
)
def test_a_doubt_between_two_files_is_listed(alone, taken, other):
    submission = alone(dict([taken, other]))
    assert submission.work["03_logistic"].filename == taken[0]
    assert [each.filename for each in submission.work["03_logistic"].rivals] == [other[0]]


def test_identical_copies_are_no_doubt(alone):
    assert not problems(
        alone({"logistic.py": answer(), "hw.zip": zipped({"logistic.py": answer()})})
    )


def test_in_copies_of_the_course_only_the_stubs_and_the_work_are_read(take):
    taken = take(course_copy("ann") | course_copy("bram", cart=answer(1, "09_cart")))
    stubs = {name: stub(name) for name in TASKS}
    assert {key: sources(each) for key, each in taken.students.items()} == {
        "ann": stubs,
        "bram": stubs | {"09_cart": answer(1, "09_cart")},
    }
    assert not any(each.remarks for each in taken.students.values())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "gbk", "cp1252"])
def test_encodings_and_line_ends_leave_the_code_as_it_was(alone, encoding):
    comment = "# 逻辑回归\n" if encoding == "gbk" else "# régression\n"
    data = (answer() + comment).replace("\n", "\r\n").encode(encoding)
    assert alone({"hw.py": data}).work["03_logistic"].source.startswith(answer() + "# ")


def test_links_and_special_files_reach_nothing(take, tmp_path):
    root = write(tmp_path / "class", {"bram/logistic.py": answer(), "mira/a": "", "pipe/a": ""})
    (root / "mira/logistic.py").symlink_to("../bram/logistic.py")
    (root / "mira/folder").symlink_to("../bram")
    (root / "twin").symlink_to("bram")
    os.mkfifo(root / "pipe/logistic.py")
    link = zipfile.ZipInfo("logistic.py")
    link.external_attr = 0o120777 << 16
    (root / "zipper.zip").write_bytes(zipped({link: "../bram/logistic.py"}))
    taken = take(root)
    assert taken.sources().keys() == {"bram"}
    for student in ("mira", "pipe", "zipper"):
        assert "never followed" in problems(taken.students[student])[0]
    assert taken.unmatched[0].startswith("twin is a link")


def test_dots_in_a_zip_do_not_reach_a_classmate(take):
    files = {"bram/logistic.py": answer(1), "mira/../bram/logistic.py": answer(2)}
    taken = take(files | {"../bram/logistic.py": answer(3)}, "class.zip")
    assert taken.sources() == {"bram": answer(1), "mira": answer(2)}
    assert taken.unmatched[0].startswith("..")


def nested(depth):
    return zipped({"again.zip": nested(depth - 1)} if depth else {"logistic.py": answer()})


def understated():
    """A zip whose directory says that two megabytes are ten bytes."""
    size = (2 * MB).to_bytes(4, "little")
    return zipped({"logistic.py": "#" * 2 * MB}).replace(size, (10).to_bytes(4, "little"))


REFUSED = {
    "limit of 1 MB": lambda: zipped({"logistic.py": "#" * (MB + 1)}),
    "more code than the limit": lambda: zipped({"logistic.ipynb": notebook("#" * (MB + 1))}),
    "5 MB of code": lambda: zipped({f"{n}.py": "#" * MB for n in range(7)}),
    "50,000 cells": lambda: zipped({"a.ipynb": "{" + '"cell_type"' * 50_001}),
    "inside 3 others": lambda: nested(3),
    "50,000 files": lambda: b"PK\1\2" * 50_001,
    "folders deep": lambda: zipped({"a/" * 5000 + "logistic.py": answer()}),
    "cannot be read": understated,
    "unusual method": lambda: zipped({"logistic.py": answer()}, zipfile.ZIP_BZIP2),
    "damaged": lambda: nested(0)[:-9],
    "only zips": lambda: zipped({"hw.tar.gz": ""}),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_is_past_a_limit_is_refused_for_that_student_only(take, cause):
    taken = take({"mira.zip": REFUSED[cause](), "bram.zip": nested(2)})
    assert taken.sources() == {"bram": answer()}
    assert cause in problems(taken.students["mira"])[0]
