"""A synthetic term of six weeks, with its accidents, through the commands of the manual."""

import json
from datetime import timedelta

import pytest

from tests.support import downloads
from tests.support.downloads import zipped
from tests.support.lms import Canvas, Moodle, table
from tests.support.six_weeks import Instructor
from tests.support.syllabus import (
    BOTH,
    NEITHER,
    POSITIVE,
    SCALE,
    SHIFT,
    WEEKS,
    Student,
    days_late,
    due,
    exercise_files,
    packed,
    source,
)

CHINESE_WORKSHEET = """\
标识符,全名,状态,成绩,最高成绩,最后修改 (提交),最后修改 (成绩)
参与者5821,王 诚,已提交,,20.00,2026年11月7日 17:00,-
"""


def odd_files_and_hostile_names(term):
    term.ordinary_week(1)
    ahead, hostile, nested, slow, renamed, notebook, rar, stub, absent = term.people[5:14]
    right, wrong = source("01_adding", BOTH), source("01_adding", NEITHER)
    term.hand_in(ahead, 1, BOTH, {"adding.py": right, "bounds.py": source("02_bounds", BOTH)})
    as_moodle, as_canvas = "Dee_5821_assignsubmission_file_adding.py", "lee_40100_99_adding.py"
    term.hand_in(hostile, 1, BOTH, {as_moodle: right, as_canvas: right})
    for student in term.people[2:4]:
        term.hand_in(student, 1, BOTH)
    folders = {f"{term.lms.identify(s)}/adding.py": wrong for s in (nested, *term.people[2:4])}
    term.hand_in(nested, 1, NEITHER, {f"{term.lms.identify(nested)}.zip": zipped(folders)})
    long_name = zipped({"a" + ".py" * 20000 + "x": "", "Adding (1).PY": right})
    term.hand_in(slow, 1, BOTH, {"outer.zip": zipped({"inner.zip": long_name})})
    term.hand_in(renamed, 1, SCALE, {"hw1_final-2.py": source("01_adding", SCALE)})
    cells = [{"cell_type": "code", "input": right, "language": "python", "outputs": []}]
    format_3 = json.dumps({"nbformat": 3, "metadata": {}, "worksheets": [{"cells": cells}]})
    term.hand_in(notebook, 1, BOTH, {"adding.ipynb": format_3})
    term.hand_in(rar, 1, None, {"work.rar": b"Rar!\x1a\x07\x00"})
    term.withheld.add((rar, 1))
    term.hand_in(stub, 1, None)
    term.hand_in_nothing(absent, 1)

    outside = term.root.parent
    assert "--course" in term.grade(term.download(1), cwd=outside, status=2)
    term.write({"grades/gradebook.csv": "the instructor's own"})
    assert "gradebook.csv" in term.grade(term.download(1), status=2)
    assert (term.out / "gradebook.csv").read_text() == "the instructor's own"
    (term.out / "gradebook.csv").unlink()
    term.grade_week(1)
    term.check()
    term.export(1)

    roster = term.saved("roster.csv", "id\n1\n")
    export = ["export", term.lms.name.lower(), term.grade_file(1), *term.lms.export_options(1)]
    assert "roster.csv" in term.run(*export, "--to", roster, status=2)
    assert roster.read_text() == "id\n1\n"


def earlier_files_again_and_late_zips(term):
    def with_week_1_redone(answer):
        redone = term.lot.choice([BOTH, SHIFT])
        return {"submission.zip": packed({"01_adding": redone, "02_bounds": answer})}

    term.ordinary_week(2, with_week_1_redone)
    was_ahead, ahead, ada, bob, extended, drafter, positive = term.people[5:12]
    term.hand_in(was_ahead, 2, SHIFT)
    term.hand_in(ahead, 2, BOTH, {"all.zip": packed({"02_bounds": BOTH, "03_counts": BOTH})})
    term.hand_in(positive, 2, POSITIVE, after=timedelta(hours=5))
    term.hand_in_nothing(ada, 2)
    term.hand_in_nothing(bob, 2)
    if on_moodle(term):
        until = due(2) + timedelta(days=3, minutes=239)
        term.hand_in(extended, 2, BOTH, after=timedelta(days=2), extended_to=until)
        term.hand_in(drafter, 2, BOTH, draft=True)
        term.credit(drafter, 2, None)
        term.withheld.add((drafter, 2))
    edited = (term.out / "gradebook.csv").read_bytes() + b"a note to myself"
    (term.out / "gradebook.csv").write_bytes(edited)
    term.grade_week(2)
    assert edited in [path.read_bytes() for path in (term.out / "backups").rglob("*.csv")]
    term.check()
    term.export(2)
    if on_moodle(term):
        term.settle(term.lms.identify(drafter))
        term.credit(drafter, 2, BOTH)

    late = {ada: BOTH, bob: SCALE}
    files = {f"late/{term.lms.identify(s)}/bounds.py": source("02_bounds", late[s]) for s in late}
    downloads.write(term.root / "late.zip", files)
    above = {"cwd": term.root.parent}
    term.grade(term.root / "late.zip", "--out", term.out, *term.usual(2), **above)
    for student, answer in late.items():
        term.credit(student, 2, answer)
    term.check()


def changed_people_and_second_attempts(term):
    newcomer = Student("Nia", "Quill", 50001, "nia@example.edu")
    term.people.append(newcomer)
    stale = term.saved("week-old.csv", term.lms.grade_file(3))
    term.withheld.add((newcomer, 2))  # Not yet in the gradebook.
    term.export(2)  # It raises the late students' zeros, which the old file still holds.
    term.withheld.remove((newcomer, 2))
    moved, was_ahead, married, better, too_late, half = term.people[5:11]
    moved.email, married.last = "new.address@example.edu", "Zorn"
    term.ordinary_week(3)
    term.hand_in(newcomer, 3, BOTH)
    term.hand_in_nothing(was_ahead, 3)
    term.hand_in(better, 3, SHIFT)
    term.hand_in(too_late, 3, BOTH)
    term.hand_in(half, 3, SCALE, {"dots.py": source("04_dots", SCALE)})
    del term.ledger.work[half, "03_counts"]
    term.grade_week(3)
    if moved.email in term.students:
        term.run("student", "merge", moved.email, term.lms.identify(moved))
    term.check()

    term.hand_in(better, 3, BOTH, after=timedelta(hours=30))
    term.hand_in(too_late, 3, SCALE, after=timedelta(hours=30))
    term.credit(too_late, 3, BOTH)
    term.grade_week(3)
    term.check()
    term.export(3, grade_file=None if on_moodle(term) else stale)


def the_clocks_go_back_and_the_gradebook_is_lost(term):
    term.ordinary_week(4)
    sunday, monday, extended, forgotten = term.people[5:9]
    term.hand_in(sunday, 4, BOTH, after=timedelta(hours=23, minutes=30))
    term.hand_in(monday, 4, BOTH, after=timedelta(hours=36))
    term.hand_in(extended, 4, BOTH, after=timedelta(hours=36))
    term.hand_in_nothing(forgotten, 4)
    roster = None
    if not on_moodle(term):
        rows = [["id", "name", "submitted"]]
        for student in term.people:
            upload = term.lms.uploads[4].get(student)
            rows.append([student.number, student.name, upload and f"{upload.sent:%Y-%m-%d %H:%M}"])
            if upload:
                answer, _ = term.ledger.work[student, "05_errors"]
                term.credit(student, 4, answer, days_late(upload.sent, due(4)))
        roster = term.saved("times.csv", table(rows))
    which = 'assignment = "hw4"' if term.declared else 'exercise = "05_errors"'
    who = f'student = "{term.lms.identify(extended)}"'
    term.write_policy(f"[[extension]]\n{who}\n{which}\ndue = 2026-10-26\nreason = 'Ill'\n")
    term.credit(extended, 4, BOTH)
    term.grade_week(4, roster=roster)
    assert [term.ledger.score(s, "05_errors") for s in (sunday, monday, extended)] == [9, 8, 10]
    term.check()

    (term.out / "gradebook.sqlite").write_bytes(b"")
    (term.root / "by mail.zip").write_bytes(packed({"05_errors": SCALE, "06_folds": BOTH}))
    late = ["by mail.zip", "--student", term.lms.identify(forgotten), *term.naming(4)]
    assert "grader undo" in term.grade(*late, status=2)
    term.check()
    term.run("undo")
    term.grade(*late)
    term.credit(forgotten, 4, SCALE)
    term.check()
    term.export(4)


def group_work(term):
    term.lms.group_week = 5
    for place, student in enumerate(term.people[:-3]):
        student.group = f"Team_{place // 3 + 1}"
    term.ordinary_week(5)
    term.hand_in(term.people[0], 5, BOTH, as_group=True)
    term.hand_in_nothing(term.people[3], 5)
    term.hand_in(term.people[4], 5, SCALE)  # Under their own name.
    for student in term.people[6:9]:
        term.hand_in_nothing(student, 5)
    term.hand_in(term.people[9], 5, BOTH, after=timedelta(hours=2), as_group=True)
    term.hand_in(term.people[-1], 5, BOTH)  # Those in no group are not a group.
    term.hand_in_nothing(term.people[-2], 5)
    roster = None
    if not on_moodle(term):
        term.grade_week(5)  # Canvas's gradebook does not say who is in a group.
        term.run("export", "canvas", term.grade_file(5), *term.naming(5), "--column", "Homework 5")
        term.lms.take_grades(term.out / "canvas.csv", 5)
        for student, grade in term.lms.grades[5].items():
            assert grade == pytest.approx(10 * term.ledger.score(student, "06_folds"))
        roster = term.saved("groups.csv", term.lms.group_file())
    term.grade_week(5, roster=roster)
    term.check()
    term.export(5)


def a_forgotten_roster(term):
    term.ordinary_week(6)
    term.hand_in(term.people[0], 6, BOTH)
    term.hand_in(term.people[1], 6, SHIFT)
    term.hand_in(term.people[5], 6, BOTH, after=timedelta(hours=50))
    term.hand_in_nothing(term.people[10], 6)  # Last week's group is no help now.
    if on_moodle(term):
        term.hand_in(term.people[6], 6, BOTH, draft=True)
        term.credit(term.people[6], 6, None)
        term.withheld.add((term.people[6], 6))
    term.grade_week(6, roster=False)
    if not on_moodle(term):
        term.check()  # Canvas's names say all that is needed.
    term.grade_week(6)
    term.check()
    term.export(6)


def files_that_must_be_refused(term):
    before = term.outputs()
    if on_moodle(term):
        last_weeks = term.grade_file(4)
        assert "worksheet" in term.grade(term.download(6), "--roster", last_weeks, status=2)
        assert "worksheet" in term.run("export", "moodle", last_weeks, *term.naming(6), status=2)
        chinese = term.saved("chinese.csv", CHINESE_WORKSHEET)
        assert "language" in term.run("export", "moodle", chinese, status=2)
    else:
        rows = [["Student", "ID", "Section", "Homework 6 (88306)"]]
        rows += [[student.name, student.number, "ML", "N/A"] for student in term.people]
        export = ["export", "canvas", term.saved("anonymous.csv", table(rows)), *term.naming(6)]
        assert "anonymous" in term.run(*export, "--column", "Homework 6", status=2)
    assert term.outputs() == before


def the_wrong_assignment_and_undo(term):
    before = term.outputs()
    term.grade(term.download(2), *term.naming(1))
    assert term.outputs()["gradebook.csv"] != before["gradebook.csv"]
    term.run("undo")
    assert term.outputs() == before


def fixes_and_a_dispute(term):
    term.write({"solutions/02_bounds/cases/x.txt": "-7"})
    term.ledger.tries_negatives.add("02_bounds")
    term.write(exercise_files("03_counts", tasks=SCALE))
    term.grade("--stored", *term.naming(2))
    term.check()

    student = term.people[11]
    identity = term.lms.identify(student)
    assert "-21" in term.run("explain", identity, "-e", "02", "--code")
    term.ledger.tasks["03_counts"] = SCALE
    term.ledger.weights["01_adding"] = 0
    term.ledger.overrides[student, "02_bounds"] = 7.5
    override = f'student = "{identity}"\nexercise = "02_bounds"\nscore = 7.5\nreason = "Appeal"\n'
    term.write_policy(f"[[override]]\n{override}")
    term.grade("--stored", "--out", term.out, cwd=term.root.parent)
    term.check()
    term.export(2)
    term.export(3)


def next_year(term):
    term.out.rename(term.root / "last-year")
    term.exceptions, term.graded = "", []
    term.ledger.overrides.clear()
    term.write_policy()
    folder = downloads.write(term.root / "unzipped", term.lms.download(6))
    term.out = folder / "grades"
    for _ in range(2):  # The second run finds the first one's output among the submissions.
        term.grade(folder, "--roster", term.grade_file(6), "--out", term.out)
    term.graded += WEEKS[6]
    term.lms.first_addresses = {}
    term.check()


def on_moodle(term):
    return isinstance(term.lms, Moodle)


SIX_WEEKS = [
    odd_files_and_hostile_names,
    earlier_files_again_and_late_zips,
    changed_people_and_second_attempts,
    the_clocks_go_back_and_the_gradebook_is_lost,
    group_work,
    a_forgotten_roster,
]
AFTERWARDS = [
    files_that_must_be_refused,
    the_wrong_assignment_and_undo,
    fixes_and_a_dispute,
    next_year,
]


def test_every_grade_of_a_small_class_is_right(tmp_path):
    term = Instructor(tmp_path / "course", Moodle, size=20, declared=False)
    for step in SIX_WEEKS:
        step(term)


@pytest.mark.sweep
@pytest.mark.parametrize("declared", [True, False], ids=["declared", "undeclared"])
@pytest.mark.parametrize("lms", [Canvas, Moodle])
def test_every_grade_of_a_whole_term_is_right(tmp_path, lms, declared):
    term = Instructor(tmp_path / "course", lms, size=180, declared=declared)
    for step in (*SIX_WEEKS, *AFTERWARDS):
        step(term)
