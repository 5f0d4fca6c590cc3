"""Marks go out to two assistants and come back, and every output has the figures that it should."""

import json
import re
import subprocess
import sys
import zipfile
from fractions import Fraction

import pytest

from tests.support.lms import table
from tests.support.marked_class import (
    ANSWERS,
    EXCEPTIONS,
    FILES,
    PARTS,
    POLICY,
    PUPILS,
    WHY,
    answer_file,
    handed_in,
    notebook,
    read_sheet,
    rounded,
    write_sheet,
)
from tests.support.term import COURSE, FLIP, RIGHT, Term

TOTALS = {each.id: float(each.total()[0]) for each in PUPILS}


def export(term, system):
    """By student: what the LMS is given, out of 100."""
    if system == "canvas":
        rows = [["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "hw1 (7)"]]
        rows += [["    Points Possible", "", "", "", "", "100.00"]]
        rows += [[each.name, 400 + each.number, each.id, "", "ML", ""] for each in PUPILS]
    else:
        rows = [
            [
                "Identifier",
                "Full name",
                "ID number",
                "Grade",
                "Maximum Grade",
                "Last modified (grade)",
            ]
        ]
        rows += [[f"Participant {500 + e.number}", e.name, e.id, "", "100.00", "-"] for e in PUPILS]
    term.write({"lms.csv": table(rows)})
    term.said = term.run("export", system, "lms.csv", "-a", "hw1")
    columns = ("SIS User ID", "hw1 (7)") if system == "canvas" else ("ID number", "Grade")
    return {student: cell for student, cell in term.exported(system, *columns).items() if cell}


def test_identical_answers_are_one_row_and_the_rows_are_shared_evenly(marking):
    ann, bob = (read_sheet(marking.sheet(name)) for name in ("ann", "bob"))
    assert len(ann) == len(bob) == (len(ANSWERS) + len(FILES)) / 2
    assert len({row["key"] for row in ann + bob}) == len(ann + bob)


def test_before_marking_no_item_is_a_zero_anywhere(marking):
    for pupil, row in zip(PUPILS, marking.rows, strict=True):
        if pupil.number not in (4, 6, 19):
            assert (row["hw1.why"], row["hw1.style"]) == ("", "")
            assert marking.item(pupil.id) == ("unmarked", None)
            assert (Fraction(row["score"]), int(row["max_score"])) == pupil.total(list(PARTS)[:2])
            page = marking.page(pupil.id)
            assert "5 more points" in page and not re.search(r">0 / [23]<", page)
    totals = [each.total(list(PARTS)[:2]) for each in PUPILS if each.number not in (4, 6, 19)]
    totals.append(PUPILS[6].total(list(PARTS)[:3]))
    shares = [
        (s - bonus) * 25 / m + bonus
        for (s, m), bonus in zip(totals, [1.25] + [0] * 17, strict=True)
    ]
    assert f"<dt>Mean</dt><dd>{sum(shares) / 18:.1f} " in marking.class_page
    assert re.search(r"s05</small><td>4<small> /10</small>", marking.class_page)
    assert export(marking, "canvas") == {"s04": "EX", "s19": "0.00"}
    assert "a mark by hand is lacking: see `grader marks write` (18)" in marking.said
    assert export(marking, "moodle") == {"s19": "0.00"}


def test_the_totals_pages_and_exports_have_the_figures_worked_out_apart(marking):
    ann, bob = marking.filled("ann"), marking.filled("bob")
    german = [
        dict(reversed((row | {"mark": row["mark"].replace(".", ",")}).items())) for row in ann
    ]
    write_sheet(marking.sheet("ann"), german[::-1], "utf-8-sig", delimiter=";")
    write_sheet(marking.root / "Bob (final).csv", bob, lineterminator="\n", delimiter="\t")
    assert "Read 8 marks" in marking.run("marks", "read", "grades/marking", "Bob (final).csv")

    assert marking.totals() == TOTALS
    for pupil, row in zip(PUPILS, marking.rows, strict=True):
        assert {k: None if row[k] == "EX" else Fraction(row[k]) for k in PARTS} == pupil.scores()
        assert int(row["max_score"]) == pupil.total()[1]
        shown = re.findall(r'<h2 class="row">.*class="number">([^<]*)', marking.page(pupil.id))
        assert shown == [
            "Excused" if score is None else f"{float(score):g} / {PARTS[name][1]}"
            for name, score in pupil.scores().items()
        ]
    assert marking.students["s02"]["items"]["hw1.why"]["deductions"] == {
        "vague": 1,
        "no example": 0.5,
    }
    assert "Why?\nSay more." in marking.page("s02") and "Très bien, «exact»." in marking.page("s00")
    assert "Thank you for the report." in marking.page("s00")
    assert "office hour" in marking.page("s01") and "office hour" not in marking.page("s02")
    pages = "".join(marking.page(each.id) for each in PUPILS)
    assert not re.search("Found our bug|hospital|Joined late|in person|ann.csv|Bob", pages)
    explained = marking.run("explain", "s02")
    assert re.search(r"hw1.why: 1.35 / 3\n.*1.5, from .*, line \d+\n +vague \(−1\)", explained)

    shares = {p.id: rounded(100 * p.total()[0] / p.total()[1]) for p in PUPILS if p.number != 4}
    assert shares["s00"] == 105
    assert export(marking, "canvas") == {k: f"{float(v):.2f}" for k, v in shares.items()} | {
        "s04": "EX"
    }
    assert export(marking, "moodle") == {k: f"{float(min(v, 100)):.2f}" for k, v in shares.items()}
    assert "being excused" in marking.said and "no grade above it (1)" in marking.said
    with zipfile.ZipFile(marking.out / "moodle-feedback.zip") as archive:
        (name,) = (each for each in archive.namelist() if "_502_" in each)
        assert "Say more." in archive.read(name).decode()
    assert "Nothing waits" in marking.run("marks", "write")
    marking.run("undo")
    assert marking.item("s00") == ("unmarked", None)


@pytest.mark.sweep
def test_marks_survive_a_regrade_a_rename_and_a_merge_and_can_be_undone(marking):
    before = marking.students
    marking.mark_everything()
    assert "Read 8 marks" in marking.run("undo")
    assert marking.students == before
    marking.run("marks", "read")
    marking.write(handed_in("s07-again", {"sums.py": PUPILS[7].code}, day=3), "extra")
    marking.grade("extra", "-a", "hw1", "--seed=5", "--jobs=1")
    marking.run("student", "merge", "s07", "s07-again")
    marking.run("student", "rename", "s00", "first")
    names = {"s00": "first", "s07": "s07-again"}
    assert marking.totals() == {names.get(k, k): v for k, v in TOTALS.items()}


@pytest.mark.sweep
def test_a_partly_excused_student_has_their_share_and_a_bonus_that_is_not_scaled(marking):
    marking.fill()
    bonus = '[[bonus]]\nstudent = "s05"\nassignment = "hw1"\npoints = 2\nreason = "Helped"\n'
    marking.policy(POLICY + EXCEPTIONS + bonus)
    marking.run("marks", "read")
    assert PUPILS[5].total() == (8.5, 15)
    assert export(marking, "canvas")["s05"] == "64.67"  # 8.5 of 15, and 2 of 25.


def test_a_changed_answer_is_up_for_review_and_only_that_is_handed_out(marking):
    marking.mark_everything()
    filled = marking.sheet("ann").read_bytes()
    rewrapped = answer_file(PUPILS[10].answer.replace(" ", "\n"))
    marking.write(
        handed_in("s01", {"hw1-answers.md": answer_file("0 / 0 has no value, as in mean([]).")})
        | handed_in("s09", {"sums.py": RIGHT + "# Tidied.\n"})
        | handed_in("s10", {"hw1-answers.md": rewrapped})
        | handed_in("s12", {"hw1-answers.md": answer_file("")})
        | handed_in("s13", {"hw1-answers.md": answer_file("Late, but right.")}, day=6)
        | handed_in("s15", {"hw1-answers.md": answer_file("Late, and worse.")}, day=6),
        "again",
    )
    assert "No work on" not in marking.grade("again", "--jobs=1")
    changed = {"s01", "s09", "s13", "s15"}
    assert {k for k, each in marking.students.items() if "unmarked" in each} == changed
    assert marking.item("s01") == marking.item("s09", "hw1.style") == ("review", None)
    assert "looked at again" in marking.page("s01")
    assert export(marking, "canvas").keys() == TOTALS.keys() - changed

    marking.run("marks", "write", "--for=ann")
    assert marking.sheet("ann").read_bytes() == filled
    rows = read_sheet(marking.sheet("ann", 2))
    earlier = {row["students"][-4:-1]: row["earlier"] for row in rows}
    assert (earlier.keys(), earlier["s01"]) == (changed, "Was 2.5 (no example)")
    write_sheet(marking.sheet("ann", 2), [row | {"mark": "2"} for row in rows])
    marking.run("marks", "read")
    # 2 less a fifth beats s13's earlier 0.25, but not s15's 3. Their code stays on time.
    assert marking.totals() == TOTALS | {"s01": TOTALS["s01"] - 0.5, "s13": 18.1}


def test_only_those_who_added_no_text_are_in_the_blank_row(marking):
    blank, lesson = (
        answer_file(""),
        "# Signs\n\nA [sign](signs.md) is a plus or a minus.\n\n$$\nx\n$$",
    )
    typed_over = notebook(
        ("markdown", "A sign (handed out separately) is a plus or a minus.\n$$"),
        ("code", FLIP),
        ("raw", "Typed over."),
    )
    marking.write(
        handed_in("nb", {"02_signs.ipynb": typed_over, "hw1-answers.md": blank})
        | handed_in("s20", {"hw1-answers.md": blank.replace("## ", "Typed above.\n## ")})
        | handed_in("loose", {"hw1-answers.md": blank, "Untitled.txt": "Typed apart."})
        | handed_in("pdf", {"hw1-answers.md": blank, "mine.pdf": "%PDF"})
        | handed_in("blank", {"hw1-answers.md": blank, "signs.py": FLIP, "README.md": lesson})
        | handed_in("s19", {"signs.py": FLIP})
        | handed_in("s01", {"Untitled.txt": "Typed again."}),
        "again",
    )
    marking.write({"exercises/02_signs/README.md": lesson})
    (marking.root / "again/submitted/s19/hw/hw1.md").write_text(answer_file("0"), "utf-16")
    assert "hw1.md is not text in the UTF-8" in marking.grade("again", "-a", "hw1", "--jobs=1")
    marking.run("marks", "write", "--anonymous")
    rows = read_sheet(marking.sheet("marks", 2))
    added = {row["answer"].partition("added.] ")[2] for row in rows}
    assert added == {"", "Typed over.", "Typed above.", "Typed apart.", "Typed again."}
    # Those of s00 to s18 who left it empty, but for s04, who is excused, and then `blank`.
    assert [row["students"] for row in rows if "No answer" in row["answer"]] == ["3 students"]
    assert marking.item("s19") == marking.item("pdf") == ("unreadable", None)
    assert "s19" not in export(marking, "canvas") and "cannot be read" in marking.said


@pytest.mark.sweep
def test_an_item_that_is_declared_after_grading_is_no_zero_either(marking):
    marking.mark_everything()
    marking.policy(POLICY.replace("items.why", "items.reason").replace("points = 2", "points = 4"))
    assert "grade the download again" in marking.grade("--stored")
    export(marking, "canvas")
    assert "grade the download again" in marking.said
    assert marking.item("s00", "hw1.reason") == ("unread", None)
    assert marking.item("s00", "hw1.style") == ("review", None)
    marking.grade("week")
    assert (
        marking.item("s00", "hw1.reason") == marking.item("s18", "hw1.reason") == ("unmarked", None)
    )


@pytest.mark.sweep
def test_a_rubric_can_change_after_marking(marking):
    marking.mark_everything()
    marking.policy(POLICY.replace("vague = 1", "vague = 2"))
    assert "run `grader marks read --replace`" in marking.grade("--stored")
    for number in (2, 7, 12, 17):  # All whose answer was vague.
        marking.write(
            handed_in(f"s{number:02}", {"hw1.md": answer_file("It divides by zero.")}, 6), "again"
        )
    marking.policy(POLICY.replace("vague = 1, ", "").replace("= 0.5", "= 1"))
    marking.policy(
        (marking.root / "course.toml").read_text().replace("per_day = 10", "per_day = 0")
    )
    marking.grade("again", "-a", "hw1")
    assert "earlier rubric" not in marking.run("marks", "read", "--replace")
    assert marking.item("s01") == ("marked", 2)


@pytest.mark.sweep
def test_an_export_says_what_it_leaves_out(marking):
    comment = '[[comment]]\nstudent = "s18"\nassignment = "hw1"\ntext = "See me."\n'
    marking.policy(POLICY + EXCEPTIONS + comment)
    marking.mark_everything()
    marking.write({"torvanerilkar_417_9001_sums.py": PUPILS[17].code}, "canvas")
    marking.grade("canvas", "-a", "hw1")
    export(marking, "canvas")
    assert re.search(r"leaves out a member's own comment.*\(s18\)", marking.said)
    assert "the bonuses for hw1" in marking.run("export", "canvas", "lms.csv", "-e", "01")


@pytest.mark.sweep
def test_two_answers_in_one_attempt_are_both_marked_and_the_instructor_chooses(marking):
    files = {"a/hw1-answers.md": answer_file("Long, but wrong."), "b/hw1.md": answer_file("Right.")}
    marking.write(handed_in("s19", files), "again")
    marking.grade("again", "-a", "hw1")
    marking.run("marks", "write")
    rows = [row for row in read_sheet(marking.sheet("marks", 2)) if "s19" in row["students"]]
    write_sheet(
        marking.sheet("marks", 2), [r | {"mark": 3 * ("Right" in r["answer"])} for r in rows]
    )
    assert "grader settle hw/b/hw1.md s19" in marking.run("marks", "read")
    assert "s19" not in export(marking, "canvas")
    marking.run("settle", "hw/b/hw1.md", "s19")
    assert export(marking, "canvas")["s19"] == "12.00"


@pytest.mark.sweep
def test_an_answer_beside_refused_code_or_in_an_unsettled_file_gets_no_zero(marking):
    marking.mark_everything()
    answer = answer_file("It divides by zero.")
    marking.write({"s19/work.rar": "?", "s19/hw1.md": answer, "s09/sums.py": RIGHT}, "again")
    marking.write({"s09.md": answer}, "again")
    said = marking.grade("again", "-a", "hw1")
    assert marking.item("s19") == ("marked", 2.5)
    assert "s19" not in export(marking, "canvas")
    marking.run("settle", re.search(r"s09.md .* grader settle (\d+)", said)[1], "s09")
    assert marking.item("s09") == ("marked", 2.5)


@pytest.mark.sweep
def test_canvas_renames_the_answers_and_gets_the_marks_back_above_the_code(marking):
    marking.mark_everything()
    files = {"sums.py": RIGHT, "hw1-answers-1.md": answer_file("Because it is empty.")}
    marking.write({f"torvanetilkat_419_{9000 + len(k)}_{k}": v for k, v in files.items()}, "canvas")
    export(marking, "canvas")
    marking.grade("canvas", "-a", "hw1", "--roster=lms.csv")
    assert export(marking, "canvas")["s19"] == "54.00"
    with zipfile.ZipFile(marking.out / "canvas-feedback.zip") as archive:
        text = archive.read("torvanetilkat_419_9007_sums.py").decode()
    assert text.startswith("# Feedback on hw1.why: 1.5 / 3\n#     vague (−1)\n")
    assert "Why? Say more." in text


@pytest.mark.sweep
def test_gradescope_shows_the_marks_that_there_are_and_no_zero_for_the_rest(marking, tmp_path):
    marking.mark_everything()
    assert "set its points to 25" in marking.run("export", "gradescope", "-a", "hw1")
    with zipfile.ZipFile(marking.root / "autograder.zip") as archive:
        archive.extractall(tmp_path / "source")
    files = {
        "sums.py": RIGHT + "# New.\n",
        "signs.py": FLIP,
        "hw1.md": answer_file("It divides by zero."),
    }
    marking.write(files, tmp_path / "submission")
    (tmp_path / "results").mkdir()
    command = [sys.executable, "-m", "grader.integrations.gradescope.autograder"]
    subprocess.run(command, cwd=tmp_path, check=True)
    results = json.loads((tmp_path / "results/results.json").read_text())
    why, style = results["tests"][-2:]
    assert (results["score"], why["score"], why["output"]) == (22.5, 2.5, "no example (−0.5)")
    assert "score" not in style and "yet to mark hw1.style" in results["output"]


@pytest.mark.sweep
def test_gradescope_takes_no_other_assignments_answer(tmp_path):
    term = Term(tmp_path)
    term.write(COURSE)
    term.policy(
        "".join(
            f'[assignments.hw{n}]\nexercises = ["0{n}"]\n'
            f'items.why = {{ points = 3, question = "{WHY}" }}\n'
            for n in (1, 2)
        )
    )
    term.run("export", "gradescope", "-a", "hw2")
    with zipfile.ZipFile(tmp_path / "autograder.zip") as archive:
        archive.extractall(tmp_path / "source")
    term.write({"signs.py": FLIP, "hw1-answers.md": answer_file("Last week's.")}, "submission")
    (tmp_path / "results").mkdir()
    command = [sys.executable, "-m", "grader.integrations.gradescope.autograder"]
    subprocess.run(command, cwd=tmp_path, check=True)
    why = json.loads((tmp_path / "results/results.json").read_text())["tests"][-1]
    assert why["output"].startswith("Nothing was found")
