"""In the sheets and pages, students' text stays text, and their names can be left out."""

import csv
import re

import pytest

from grader.by_hand.anonymity import NameHider
from grader.intake.records import Person
from tests.support.hostile import FORMULA, NASTY, SCRIPT
from tests.support.marked_class import PUPILS, answer_file, handed_in, read_sheet, write_sheet
from tests.support.term import RIGHT


def test_hostile_answers_code_and_comments_stay_text(marking, page):
    answers = [NASTY, FORMULA, f"a;{FORMULA}", "\t+1", "@x" * 500]
    for number, text in enumerate(answers, 7):
        files = {"hw1-answers.md": answer_file(text), "sums.py": f"{RIGHT}'''{NASTY}'''"}
        marking.write(handed_in(f"s{number:02}", files), "again")
    marking.write(handed_in(FORMULA.replace("/", ""), files), "again")
    marking.grade("again", "-a", "hw1", "--jobs=1")
    marking.run("marks", "write")
    sheet = marking.sheet("marks", 2)
    text = sheet.read_text(encoding="utf-8-sig")
    assert "cmd()" in text and "\x1b" not in text
    for separator in ",;\t":
        cells = (cell for row in csv.reader(text.splitlines(), delimiter=separator) for cell in row)
        assert not [cell for cell in cells if cell.lstrip(' "').startswith(("=", "+", "-", "@"))]
    assert all(re.fullmatch("[b-df-hj-np-tv-z]{12}", row["key"]) for row in read_sheet(sheet))

    write_sheet(sheet, [row | {"mark": "1", "comment": NASTY} for row in read_sheet(sheet)])
    marking.run("student", "remove", "s08")  # Their row is still in the sheet.
    marking.run("marks", "read")
    assert "\x1b" not in marking.run("explain", "s07")
    page.set_viewport_size({"width": 360, "height": 800})
    for name in ("marking/2/hw1.why", "marking/2/hw1.style", "feedback/s07", "feedback/s11"):
        page.goto((marking.out / f"{name}.html").as_uri())
        assert SCRIPT in page.inner_text("main") and not page.query_selector("script, img")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.goto((marking.out / "class.html").as_uri())
    cells = page.locator("tbody tr", has_text="s04").locator("td").all_text_contents()
    assert cells[:5] == ["EX"] * 5


def test_anonymous_sheets_and_pages_name_nobody(marking):
    author, friend = PUPILS[7], PUPILS[8]
    signature = f"{author.name.upper()} ({author.id}, {author.id}@example.edu), with {friend.name}"
    files = {
        "s07-hw1.md": answer_file(f"Zero. {signature}"),
        "s07/sums.py": f"# {signature}\n{RIGHT}",
    }
    marking.write(handed_in("s07", files), "again")
    marking.grade("again", "-a", "hw1", "--jobs=1")
    marking.run("marks", "write", "--anonymous", "--for=ann")
    texts = [f"{each.name} {each.read_text()}" for each in (marking.out / "marking/2").iterdir()]
    assert sum("[name] ([name], [name]), with [name]" in each for each in texts) == 3
    assert not re.search(r"(?i)ilka|rvane|\bs\d\d|example.edu|heron", " ".join(texts))


@pytest.mark.parametrize(
    ("author", "text", "shown"),
    [
        (Person("40117", "tolvanemira"), "By Mira Tolvane, 40117", "By [name], [name]"),
        (Person("7", "de Núñez, José"), "jose_nunez = 7  # José", "[name]_[name] = 7  # [name]"),
        (Person("m.t@x.edu", "Mira"), "m.t@x.edu admiral", "[name] admiral"),
        (Person("00417"), "rate = 0.0417  # 00417", "rate = 0.0417  # [name]"),
        (Person("7", "王 小明"), "我是王小明。", "我是[name]。"),
        (Person("7", "Max Long"), "Max Long: max_iter is too long", "[name]: max_iter is too long"),
        (Person("7", "Yi He"), "Yi He: y[i], as he says. Yi", "[name]: y[i], as he says. [name]"),
        (Person("a1"), "range(1000), like Bram Okwendo", "range(1000), like [name]"),
    ],
)
def test_names_are_hidden_and_code_is_not(author, text, shown):
    hider = NameHider([author, Person("1000", "Okwendo, Bram")], "How long does he take? max_iter")
    assert hider.hide(text, [author]) == shown
