import time
from datetime import UTC, datetime

import pytest

from grader.common.errors import UsageError
from grader.intake.records import Person
from tests.support import downloads
from tests.support.downloads import BRAM, JOSE, LAYOUTS, MIRA, download, write, zipped
from tests.support.intake import notes, problems
from tests.support.tiny_course import answer

CLASS = {person: answer(person.login) for person in (MIRA, BRAM, JOSE)}
each_layout = pytest.mark.parametrize("layout", LAYOUTS, ids=lambda layout: layout.__name__)


def logistic(taken, student):
    return taken.students[student].work["03_logistic"]


@each_layout
@pytest.mark.parametrize("name", ["week3", "week3.zip"])
@pytest.mark.parametrize("wrapper", ["", "ML 101/"])
def test_every_layout_yields_each_students_own_file(take, layout, name, wrapper):
    files = {wrapper + path: content for path, content in download(layout, CLASS).items()}
    taken = take(files | {"__MACOSX/._x": "", ".DS_Store": ""}, name)
    label, field = LAYOUTS[layout]
    assert taken.layout == label
    assert taken.sources() == {getattr(person, field): text for person, text in CLASS.items()}
    assert not taken.unmatched
    assert not any(problems(each) for each in taken.students.values())


@each_layout
@pytest.mark.parametrize("name", ["late", "late.zip"])
def test_one_late_student_keeps_the_id_that_the_class_gave_them(take, layout, name):
    if layout is downloads.repositories:  # One name alone does not show where its prefix ends.
        name = "hw1-submissions" + name.removeprefix("late")
    taken = take(download(layout, {MIRA: answer()}), name)
    assert taken.sources() == {getattr(MIRA, LAYOUTS[layout][1]): answer()}


@pytest.mark.parametrize(
    ("layout", "submitted"),
    [
        (downloads.plain, None),
        (downloads.canvas, None),
        (downloads.blackboard, datetime(2026, 3, 4, 20, 7, 45, tzinfo=UTC)),
        (downloads.brightspace, datetime(2026, 3, 4, 21, 7)),
        (downloads.flat_brightspace, datetime(2026, 3, 4, 21, 7)),
        (downloads.gradescope, datetime(2026, 3, 4, 21, 7, 45, 120000, UTC)),
        (downloads.nbgrader, datetime(2026, 3, 4, 21, 7, 45, 120000, UTC)),
    ],
)
def test_times_come_from_the_lms_alone(take, layout, submitted):
    taken = take(download(layout, CLASS))
    assert {logistic(taken, key).submitted for key in taken.students} == {submitted}


def test_a_student_cannot_supply_their_own_timestamp(take):
    files = download(downloads.plain, CLASS) | {"00417/hw/timestamp.txt": "2020-01-01 00:00:00"}
    assert take(files).layout == "plain folders"


def test_nbgraders_submitted_folder_can_be_named_directly(take, tmp_path):
    course = write(tmp_path / "course", download(downloads.nbgrader, CLASS))
    (course / "submitted/417/ps1/timestamp.txt").write_text("2026-03-04 12:00:00.000000 -0800")
    (course / "submitted/1e5/ps1/timestamp.txt").write_text("yesterday")
    taken = take(course / "submitted")
    assert logistic(taken, "417").submitted == datetime(2026, 3, 4, 20, tzinfo=UTC)
    assert "cannot be read" in problems(taken.students["1e5"])[0]


def test_canvas_flags_anonymous_names_and_text_entries(take):
    taken = take(
        {
            "okwendobram_LATE_40152_9920388_logistic.py": answer(1),
            "team_heron_late_7_12_1_2_logistic.py": answer(2),
            "LATE_anon_k3Xq9_9920410_logistic.py": answer(3),
            "anon_b7Zz1_9920411_work.zip": zipped({"src/logistic.py": answer(4)}),
            "tolvanemira_40117_text.html": "<p>Sorry</p>",
            "rubric.pdf": "",
        }
    )
    late = {key: logistic(taken, key).late for key in taken.sources()}
    assert late == {"40152": True, "7": True, "k3Xq9": True, "b7Zz1": False}
    assert "text.html" in problems(taken.students["40117"])[0]
    assert "rubric.pdf" in taken.unmatched[0]


@pytest.mark.parametrize("pattern", ["{0}_2026_03_hw", "hw_2026_03_{0}", "2026_{1}_03_{0}"])
def test_dated_zips_are_not_mistaken_for_one_canvas_user(take, pattern):
    sources = {pattern.format(name, n): answer(name) for n, name in enumerate(("mira", "bram"))}
    files = {f"{name}.zip": zipped({"logistic.py": text}) for name, text in sources.items()}
    assert take(files).sources() == sources


@pytest.mark.parametrize(
    "files",
    [
        downloads.blackboard(MIRA, answer("new"), "2026-03-04-21-07-45")
        | downloads.blackboard(MIRA, answer("old"), "2026-03-04-09-00-00"),
        # Quarter past one is earlier than seven minutes past nine.
        downloads.brightspace(MIRA, answer("new"), "Mar 4, 2026 907 PM")
        | downloads.brightspace(MIRA, answer("old"), "Mar 4, 2026 115 PM"),
        {"mira_1_100_logistic-1.py": answer("new"), "mira_1_99_logistic-7.py": answer("old")},
    ],
    ids=["Blackboard", "Brightspace", "Canvas"],
)
def test_the_latest_attempt_is_taken_and_that_is_said(take, files):
    (submission,) = take(files).students.values()
    assert submission.work["03_logistic"].source == answer("new")
    assert "the latest of 2 attempts" in notes(submission)[0]
    assert not problems(submission)


def test_each_exercise_keeps_the_time_of_its_own_attempt(take):
    files = downloads.brightspace(MIRA, answer(), "Mar 4, 2026 907 PM") | {
        "40117-88310 - Mira Tolvane - Mar 9, 2026 1201 AM/cart.py": answer(0, "09_cart")
    }
    work = take(files).students["40117"].work
    assert work["03_logistic"].submitted == datetime(2026, 3, 4, 21, 7)
    assert work["09_cart"].submitted == datetime(2026, 3, 9, 0, 1)


@pytest.mark.parametrize("prefix", ["s00417 ", "s00417 - "])
def test_brightspace_with_a_number_before_the_name(take, prefix):
    taken = take(downloads.brightspace(MIRA._replace(first=f"{prefix}Anna-Mira"), answer()))
    student = taken.students["40117"].student
    assert (student.name, student.login) == ("Anna-Mira Tolvane", "s00417")


def test_blackboard_without_receipts_and_an_attempt_without_files(take):
    files = download(downloads.blackboard, CLASS)
    code = {name: text for name, text in files.items() if name.endswith(".py")}
    assert take(code).sources().keys() == {"m_tolvane", "bram-o", "jnunez"}
    taken = take({name: text for name, text in files.items() if name not in code})
    assert taken.students["jnunez"].student.name == "José de Núñez"
    assert "no files" in problems(taken.students["jnunez"])[0]


def test_gradescope_groups_mistyped_numbers_and_missing_parts(take):
    metadata = """---
submission_1:
  :submitters:
  - {":name": Mira, ":sid": '00417', ":email": mira@example.edu}
  - {":name": Bram, ":sid": , ":email": bram@example.edu}
  :history: [{":created_at": &1 2026-03-04 21:07:45.000000000 Z}]
  :created_at: *1
submission_2: {":submitters": [{":name": Ann, ":sid": 5, ":email": ann@example.edu}]}
submission_3: {":submitters": [{":name": Ben, ":sid": 5, ":email": ben@example.edu}]}
submission_4: {":submitters": null}
submission_6: {":submitters": [{":name": Lost}]}
"""
    files = {f"submission_{number}/logistic.py": answer(number) for number in range(1, 6)}
    taken = take(files | {"submission_metadata.yml": metadata})
    assert taken.sources() == {
        "00417": answer(1),
        "bram@example.edu": answer(1),
        "ann@example.edu": answer(2),
        "ben@example.edu": answer(3),
        "submission_4": answer(4),
    }
    assert taken.students["00417"].group == ("bram@example.edu",)
    assert logistic(taken, "00417").submitted == datetime(2026, 3, 4, 21, 7, 45, tzinfo=UTC)
    assert [line.split()[0] for line in taken.unmatched] == ["submission_6,", "submission_5"]
    with pytest.raises(UsageError, match="damaged"):
        take(files | {"submission_metadata.yml": metadata[:-9]})


@pytest.mark.parametrize(
    "files",
    [
        {"03_logistic/logistic.py": answer(), "09_cart/cart.py": answer(0, "09_cart")},
        {"exercises/03_logistic/logistic.py": answer(), "README.md": ""},
        {"logistic.py": answer(), "data/points.csv": ""},
        {"hw3_final.py": answer(), "helpers.py": "x = 1"},
    ],
)
@pytest.mark.parametrize("name", ["mira.t", "mira.t.zip"])
def test_one_students_folder_or_zip_is_named_after_it(take, files, name):
    assert take(files, name).sources() == {"mira.t": answer()}


def test_a_lone_folder_is_a_student_unless_it_holds_a_class(take):
    two = {"mira/v1/logistic.py": answer(1), "mira/v2/logistic.py": answer(2)}
    assert take(two).students.keys() == {"v1", "v2"}
    assert take(two, known=[Person("mira")]).students.keys() == {"mira"}
    assert take({"late/mira/logistic.py": answer()}, "late.zip").students.keys() == {"mira"}
    assert take({"mira/hw/src/logistic.py": answer()}, "x.zip").students.keys() == {"mira"}


@pytest.mark.parametrize("name", ["late", "late.zip"])
@pytest.mark.parametrize("wrapper", ["", "late/"])
def test_late_students_with_different_exercises_are_two(take, name, wrapper):
    files = {"ada/linear.py": answer(0, "01_linear"), "bob/logistic.py": answer()}
    assert take({wrapper + k: v for k, v in files.items()}, name).students.keys() == {"ada", "bob"}


@pytest.mark.parametrize("known", [[], ["417", "418", "419"]])
@pytest.mark.parametrize("name", ["417", "417.zip", "late/417.zip"])
def test_a_students_zip_of_classmates_folders_is_theirs_alone(take, known, name):
    files = {f"{number}/logistic.py": answer(number) for number in (417, 418, 419)}
    if name.startswith("late"):
        files, name = {"417.zip": zipped(files)}, "late"
    assert take(files, name, known=map(Person, known)).students.keys() == {"417"}


@pytest.mark.parametrize("size", [1, 3])
@pytest.mark.parametrize(
    "outer", [downloads.canvas, downloads.old_moodle, downloads.flat_brightspace]
)
@pytest.mark.parametrize(
    "inner", [downloads.canvas, downloads.old_moodle, downloads.flat_brightspace]
)
def test_an_upload_named_as_another_system_would_is_still_its_owners(take, size, outer, inner):
    files = download(outer, dict(list(CLASS.items())[:size]))
    (ours,), (theirs,) = outer(MIRA, ""), inner(BRAM, "")
    files[ours.rsplit("logistic" if "logistic" in ours else "hw3", 1)[0] + theirs] = files.pop(ours)
    taken = take(files)
    assert taken.layout == LAYOUTS[outer][0]
    assert taken.sources() == {each.number: CLASS[each] for each in list(CLASS)[:size]}


def test_a_newcomers_zip_of_a_classmates_folder_is_asked_about(take):
    with pytest.raises(UsageError, match="--student 420"):
        take({"418/logistic.py": answer()}, "420.zip", known=map(Person, ("417", "418", "419")))


def test_a_second_copy_of_a_zip_is_the_same_students(take):
    files = {f"{name}.zip": zipped({"logistic.py": answer()}) for name in ("a", "a (1)", "b")}
    assert take(files).students.keys() == {"a", "b"}


@pytest.mark.parametrize("known", [[], ["40117", "40152", "7"]])
def test_canvas_groups_with_numbers_and_files_with_numbers(take, known):
    names = ("team_1_40117_9920031_logistic.py", "team_2_LATE_40152_9920032_logistic.py")
    files = dict.fromkeys((*names, "libo_7_9920033_03_logistic.py"), answer())
    assert take(files, known=map(Person, known)).sources().keys() == {"40117", "40152", "7"}


@pytest.mark.parametrize("tail", [" - logistic.py", "- logistic.py", "/logistic.py"])
def test_brightspace_with_no_space_before_the_dash(take, tail):
    taken = take({f"61204-88310 - Ila Aven-Ro- Mar 4, 2026 907 PM{tail}": answer()})
    assert taken.students["61204"].student.name == "Ila Aven-Ro"
    assert logistic(taken, "61204").submitted == datetime(2026, 3, 4, 21, 7)


@pytest.mark.parametrize("unit", [".py", "_1", " (1)", "1-1 - ", "_attempt_", "1", "-", "a/"])
@pytest.mark.parametrize("start", ["a", "mira/a", "1-1 - a - ", "mira_1_2_"])
def test_no_name_takes_long_to_read(take, start, unit):
    began = time.process_time()
    name = start + unit * (60_000 // len(unit)) + "x"
    assert take({name: "", "bram/logistic.py": answer()}, "class.zip").sources()
    assert time.process_time() - began < 1


@pytest.mark.parametrize(
    ("name", "layout"),
    [
        ("Team_{0}_560{0}_assignsubmission_file/logistic.py", "Moodle"),
        ("Team_{0}_560{0}_assignsubmission_file_logistic.py", "Moodle"),
        ("hw_1_41{0}_attempt_2026-03-04-21-07-45_logistic.py", "Blackboard"),
    ],
)
def test_numbers_in_a_groups_name_or_a_title_do_not_make_it_canvas(take, name, layout):
    taken = take({name.format(number): answer() for number in (1, 2)})
    assert (taken.layout, len(taken.sources())) == (layout, 2)


def test_a_file_for_each_student(take):
    taken = take({"mira.py": answer(1), "bram.py": answer(2), "data/points.csv": ""})
    assert taken.sources() == {"mira": answer(1), "bram": answer(2)}


def test_a_stray_file_is_listed_and_a_students_folder_and_zip_are_joined(take):
    cart = zipped({"cart.py": answer(0, "09_cart")})
    taken = take(download(downloads.plain, CLASS) | {"logistic.py": answer(), "417.zip": cart})
    assert taken.unmatched == ["logistic.py is in no student's folder."]
    assert taken.students["417"].work.keys() == {"03_logistic", "09_cart"}


def test_numbered_repositories_keep_their_names(take):
    names = ("student-017", "student-020")
    taken = take({f"{name}/{file}": answer() for name in names for file in (".git", "logistic.py")})
    assert tuple(taken.students) == names


def test_names_from_windows_and_macos_zips(take, tmp_path):
    data = zipped({"JosXXX/logistic.py": answer(1), "mira\\hw\\logistic.py": answer(2)})
    (tmp_path / "x.zip").write_bytes(data.replace(b"XXX", "e\u0301".encode()))
    assert take(tmp_path / "x.zip").sources() == {"José": answer(1), "mira": answer(2)}


def test_what_is_not_a_download_is_refused_with_the_cause(take, tmp_path):
    write(tmp_path, {"cut.zip": zipped({"a/logistic.py": answer()})[:-30]})
    causes = {"cut.zip": "damaged"}
    for name, cause in causes.items():
        with pytest.raises(UsageError, match=cause):
            take(tmp_path / name)
