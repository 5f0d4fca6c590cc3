"""Hostile text stays text in every report, and a feedback page gives nothing away."""

import csv
import io
import json
import shutil
import sys

import pexpect
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.common.text import cell, one_line
from tests.support.hostile import ESCAPE, FORMULA, IDS
from tests.support.term import NO_MEAN, RIGHT, TOTALS, VISIBLE_SUITE, sums


def test_no_report_or_terminal_gets_a_live_tag_or_escape(hostile):
    explained = hostile.run("explain", FORMULA, "--code")
    assert "\\x1b[2J" in explained
    assert "[bold red]x[/nothing]" in hostile.output
    texts = {path.name: path.read_text() for path in hostile.out.rglob("*.html")}
    assert all("<script>alert" not in text for text in texts.values())
    texts["csv"] = (hostile.out / "gradebook.csv").read_text()
    texts["json"] = (hostile.out / "results.json").read_text()
    for name, text in (texts | {"grade": hostile.output, "explain": explained}).items():
        assert not {"\x1b", "\x07", "\x9b", "\u202e"} & set(text), name


def test_no_cell_of_the_csv_is_a_formula(hostile):
    cells = [text for row in hostile.rows for text in row.values()]
    assert f"'{FORMULA}" in cells
    assert not [text for text in cells if text.lstrip().startswith(("=", "+", "-", "@"))]


def test_every_id_keeps_its_spelling_and_has_its_own_page_inside_the_folder(hostile):
    assert hostile.totals().keys() == TOTALS.keys() | set(IDS)
    pages = [hostile.out / entry["feedback"] for entry in hostile.students.values()]
    assert {page.resolve().parent for page in pages} == {hostile.out / "feedback"}
    assert len({page.name.lower() for page in pages}) == len(pages)
    assert not [page for page in pages if page.name.lower().startswith((".", "con."))]
    assert set(hostile.root.parent.rglob("*.html")) == {
        *pages,
        *(hostile.out / name for name in ("class.html", "similarity.html")),
    }
    assert hostile.students[ESCAPE]["score"] == 10


def test_a_page_holds_no_secret_even_when_the_code_tries_to_show_one(term):
    spy = sums(
        total="print(values); raise type(str(values), (Exception,), {})(values)", mean="return 1"
    )
    term.write(VISIBLE_SUITE)
    term.write({"class/417/sums.py": spy, "roster.csv": "id,name\n00417,Mira Tolvane\n417,Bram\n"})
    term.policy(
        '[[override]]\nstudent = "417"\nexercise = "02"\nscore = 0\n'
        'reason = "Copied from Mira Tolvane"\ncomment = "See me after class."'
    )
    term.grade("class", "--roster", "roster.csv", "--jobs", 1)
    page, entry = term.page("417"), json.dumps(term.students["417"]["exercises"]["01_sums"])
    assert "<mark>    print(values)" in page
    assert "See me after class." in page
    for secret in (
        "918273",
        "918918",
        "459459",
        "reference-only",
        ".given(",
        "Mira",
        "00417",
        "zoe",
    ):
        assert secret not in page + entry
    assert "Copied from Mira" in term.class_page

    explained = term.run("explain", "bram", "-e", "sums")
    assert all(fact in explained for fact in ("918273", "459459"))
    assert "Copied from Mira" in term.run("explain", "bram", "-e", "signs")
    assert "has changed" not in explained


def test_explain_says_when_the_suite_has_changed_and_changes_no_grade(term):
    suite = term.root / "solutions/01_sums/test_hidden_sums.py"
    suite.write_text(
        suite.read_text().replace("[918273, 645]).returns(459459)", "[0, 0]).returns(0)")
    )
    shutil.rmtree(term.root / "class")
    before = (term.out / "gradebook.sqlite").read_bytes()
    explained = term.run("explain", "1e5")
    assert "has changed since this grade was stored" in explained
    assert "Passed  mean  6 / 6\n    The gradebook has 0 / 6." in explained
    assert (term.out / "gradebook.sqlite").read_bytes() == before


def test_explain_names_what_is_wrong_with_the_call(term):
    assert "Did you mean zoe?" in term.run("explain", "zoey", status=2)
    assert "holds no gradebook" in term.run("explain", "zoe", "--out", "class", status=2)


def test_the_summary_of_a_big_class_is_short_and_the_class_page_has_the_rest(term):
    term.grade(term.write({f"s{number}/sums.py": NO_MEAN for number in range(80)}, "big"))
    output = term.grade(term.write({f"s{number}/sums.py": RIGHT for number in range(80)}, "big"))
    assert "80 scores moved" in output
    assert len(output.splitlines()) < 40
    assert term.class_page.count("4 → 10") == 80


def test_a_terminal_shows_a_progress_bar(term):
    term.write({"class/zoe/sums.py": RIGHT + "# New.\n"})
    command = f"{sys.executable} -m grader grade class"
    screen = pexpect.run(command, cwd=term.root, env={"TERM": "xterm"})
    assert b"Grading" in screen
    assert b"1/1" in screen


@settings(derandomize=True, max_examples=200)
@given(st.text(st.characters() | st.sampled_from("=+-@ \t\r\n\x1b\ud800")))
def test_any_text_makes_one_harmless_cell(text):
    stream = io.StringIO()
    csv.writer(stream).writerow(["x", cell(text)])
    (line,) = stream.getvalue().encode().splitlines()
    (_, read) = next(csv.reader([line.decode()]))
    assert read.removeprefix("'") == one_line(text).removeprefix("'")
    assert not read.lstrip().startswith(("=", "+", "-", "@"))
