"""The pages in a real browser, offline, at desktop and phone width."""

import shutil
import subprocess

import pytest

from tests.support.commands import needs
from tests.support.hostile import FORMULA, SCRIPT
from tests.support.term import FLIP, NO_MEAN, NO_TOTAL, RIGHT, VISIBLE_SUITE, stamped, sums
from tests.support.wide_class import ABSENT, LATE, NAMES, WEEKS

CONTRAST = """() => {
  const light = (colour) => colour.match(/[\\d.]+/g).slice(0, 3).map((v) => v / 255)
    .map((v) => v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4)
    .reduce((sum, v, i) => sum + v * [0.2126, 0.7152, 0.0722][i], 0.05);
  const behind = (node) => {
    const colour = getComputedStyle(node).backgroundColor;
    return colour === "rgba(0, 0, 0, 0)" ? behind(node.parentElement) : colour;
  };
  return Math.min(...[...document.querySelectorAll("body :is(p, a, span, code, b, dt, td, small)")]
    .map((node) => light(getComputedStyle(node).color) / light(behind(node)))
    .map((ratio) => Math.max(ratio, 1 / ratio)));
}"""


# Whatever sticks out of the window, or is cut off by its own box.
CUT_OFF = """() => [...document.querySelectorAll("th, td, li, p, dd, h1, h3")]
  .filter((node) => node.getBoundingClientRect().right > innerWidth
    || node.scrollWidth > node.clientWidth + 1)
  .map((node) => node.outerHTML)"""
FOCUS_IS_IN_SIGHT = """() => {
  const box = document.activeElement.getClientRects()[0];
  return document.elementFromPoint(box.x + 3, box.y + box.height / 2) === document.activeElement;
}"""


def column(page, number):
    return page.locator(f"tbody tr > :nth-child({number})").all_text_contents()


def texts(page, selector):
    return [" ".join(text.split()) for text in page.locator(selector).all_inner_texts()]


def visit(page, term, name="class.html", view=None):
    page.goto((term.out / name).as_uri())
    if view:
        page.get_by_role("link", name=view, exact=True).click()
        page.wait_for_selector(f"nav [aria-current]:text-is('{view}')")


def attention(page):
    return {
        group.locator("h3").text_content(): group.locator("a").all_text_contents()
        for group in page.locator("#attention details").all()
    }


def printed(page, path):
    """The words on each sheet."""
    needs(shutil.which("pdftotext"), "pdftotext on the PATH")
    page.pdf(path=path, format="A4")
    text = subprocess.check_output(["pdftotext", "-raw", path, "-"], encoding="utf-8")
    return [" ".join(sheet.split()) for sheet in text.split("\f")[:-1]]


def test_the_class_page_sums_up_sorts_filters_and_links_to_feedback(page, term):
    term.write(VISIBLE_SUITE)
    term.grade("--stored", "--jobs", 1)
    page.goto((term.out / "class.html").as_uri())
    assert page.locator("dd").all_inner_texts() == ["4 of 4", "7.5 of 15", "7.5 of 15", "1"]
    bins = page.locator(".histogram b").all_inner_texts()
    assert bins == ["1", "", "1", "", "", "", "", "1", "", "1"]
    assert page.locator("#hardest .number").all_inner_texts() == ["2 of 4", "2 of 4"]
    assert "Did you divide by n - 1?" in page.inner_text("#mistakes")
    both = ["zoe", "1e5"]
    assert attention(page) == {"Handed in only a part 2": both, "Under half marks 2": both}

    page.get_by_role("button", name="Total").click()
    assert column(page, 2) == ["0", "4", "11", "15"]
    page.keyboard.press("Enter")
    assert column(page, 2) == ["15", "11", "4", "0"]
    page.get_by_label("Needs attention").check()
    assert column(page, 1) == ["1e5", "zoe"]
    page.get_by_role("searchbox").fill("1E5")
    page.locator("tbody a").click()

    assert page.inner_text("#total") == "4"
    assert page.locator(".status").all_inner_texts() == ["Passed", "Wrong result"]
    assert page.inner_text(".advice") == "Did you divide by n - 1?"
    page.click("summary")
    assert page.text_content("details pre") == NO_MEAN
    assert page.locator("mark").count() == 0  # A wrong value blames no line.
    facts = dict(zip(texts(page, ".example dt"), texts(page, ".example dd"), strict=True))
    assert (facts["call"], facts["result"], facts["expected"]) == ("mean([1, 2, 6])", "4.5", "3")
    assert "No file was found" in page.inner_text("[id='02_signs']")

    visit(page, term, "feedback/417.html")
    assert page.text_content("details mark").strip() == "return values[99]"


def test_a_big_class_shows_some_rows_but_sorts_and_searches_all(page, term):
    files = {f"s{number:03}/sums.py": RIGHT for number in range(600)} | {"s599/sums.py": NO_MEAN}
    term.grade(term.write(files, "big"))
    page.goto((term.out / "class.html").as_uri())
    assert page.locator("tbody tr").count() == 500
    page.click("thead th:nth-child(2) button")
    assert column(page, 1)[:3] == ["zoe", "1e5", "s599"]
    page.click("#more")
    assert page.locator("tbody tr").count() == 604
    page.reload()
    assert page.locator("tbody tr").count() == 604
    page.fill("#search", "s598")
    page.locator("tbody a").click()
    assert page.inner_text("h1") == "s598"


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (360, "dark")])
def test_hostile_text_is_shown_as_text_and_pages_fit_and_are_legible(page, hostile, width, scheme):
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme)
    for name, scripts in [("class.html", 1), (hostile.students[FORMULA]["feedback"], 0)]:
        page.goto((hostile.out / name).as_uri())
        assert SCRIPT in page.inner_text("main")
        assert page.locator("script, img").count() == scripts
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert page.evaluate(CONTRAST) >= 4.5


def test_mistakes_are_counted_by_their_cause(page, term):
    unimported = [
        "math.fsum(values)",
        "np.sum(values)",
        "1 * math.fsum(values)",
        "0 + np.sum(values)",
    ]
    crashes = ["values[99]", "{}['key']", "1 / 0", "values.size"]
    files = {
        f"s{number}/sums.py": "\n" * number + sums(total=f"return {answer}")
        for number, answer in enumerate(unimported + crashes)
    }
    absent = {
        f"t{number}/sums.py": "def total(values):\n    return sum(values)\n" for number in range(5)
    }
    term.write(VISIBLE_SUITE)
    term.grade(term.write(files | absent, "more"), "--jobs", 1)
    visit(page, term)
    assert texts(page, "#mistakes b") == ["4", "2", "1", "1", "1", "1"]
    imports, same_crash, *_ = texts(page, "#mistakes li")
    assert "without its import: math and np." in imports
    assert "has no such position" in same_crash  # 417 made it too.
    assert "no function" not in page.inner_text("#mistakes")


def test_each_assignment_has_its_own_view_and_the_term_has_the_totals(page, wide_class_in_weeks):
    visit(page, wide_class_in_weeks)
    assert texts(page, "nav a") == [*WEEKS, "Term"]
    assert page.inner_text("h1") == "one: Topic 1"  # The last download's.
    assert attention(page) == {"Handed in nothing 7": ABSENT}

    visit(page, wide_class_in_weeks, view="three")
    assert attention(page) == {"Handed in nothing 7": ABSENT, "Late 8": LATE}
    assert texts(page, "#attention details:last-child p") == ["1 day late, 10% off."] * 8
    page.get_by_label("Needs attention").check()
    assert set(column(page, 6)) == {"1 day late, 10% off.", "Handed in nothing."}

    page.get_by_role("link", name="Term").click()
    page.wait_for_selector("h1:text-is('The term so far')")
    assert page.locator("tbody tr").first.locator("td").all_text_contents() == [
        *("460.18", "19.25", "51.99", "311.94", "77"),
        "three and eighteen: 1 day late, 10% off.",
    ]
    page.go_back()
    page.wait_for_selector("h1:has-text('three')")
    assert wide_class_in_weeks.totals()["s00"] == 460.18


def test_search_forgives_spelling_and_survives_a_visit_to_a_student(page, wide_class_in_weeks):
    visit(page, wide_class_in_weeks, view="three")
    for query, name in [
        ("jose", "José Núñez"),
        ("O’Brien", "Dee O'Brien"),
        ("Tolvane, Mira", "Mira Tolvane"),
        ("soren aven raman", "Søren Aven-Raman"),
        ("S03@example.edu", "Søren Aven-Raman"),
    ]:
        page.fill("#search", query)
        assert page.locator("tbody a").all_text_contents() == [name]
    page.fill("#search", "late")
    page.get_by_role("button", name="Student").dblclick()
    before = column(page, 1)
    assert len(before) == len(LATE) and before != sorted(before)
    page.locator("tbody a").first.click()
    page.wait_for_selector("#total")
    page.go_back()
    assert (page.input_value("#search"), column(page, 1)) == ("late", before)
    assert page.inner_text("h1").startswith("three")


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (360, "dark")])
def test_nothing_is_cut_off_however_many_exercises(
    page, wide_class, wide_class_in_weeks, width, scheme
):
    page.set_viewport_size({"width": width, "height": 600})
    page.emulate_media(color_scheme=scheme)
    weeks = [(wide_class_in_weeks, view) for view in ("one", "three", "eighteen", "Term")]
    for term, view in [(wide_class, None), *weeks]:
        visit(page, term, view=view)
        # Rows out of sight are laid out one by one, which is slow.
        everything = page.add_style_tag(content="tr { content-visibility: visible !important }")
        assert page.evaluate(CUT_OFF) == []
        assert page.evaluate(CONTRAST) >= 4.5
        everything.evaluate("(style) => style.remove()")
        page.locator("tbody a").last.focus()
        # A score is never far from its heading: that stays in sight, or the cell has its own.
        label = "(cell) => getComputedStyle(cell, '::before').content"
        is_labelled = page.locator("td:nth-child(3)").last.evaluate(label) != "none"
        assert is_labelled or page.locator("thead").bounding_box()["y"] >= 0
        for _ in range(0 if is_labelled else 15):
            page.keyboard.press("Shift+Tab")
        assert page.evaluate(FOCUS_IS_IN_SIGHT)
    visit(page, wide_class, "feedback/s00.html")
    assert page.evaluate(CUT_OFF) == []


def test_the_class_page_prints_whole(page, wide_class, wide_class_in_weeks, tmp_path):
    page.emulate_media(color_scheme="dark")
    for term, view, exercises in [(wide_class, None, 26), (wide_class_in_weeks, "eighteen", 18)]:
        visit(page, term, view=view)
        paper = " ".join(printed(page, tmp_path / "class.pdf"))
        table = paper.partition("Showing")[2]
        assert all(name in table for name in NAMES)
        assert table.count("17.33") == exercises * len(LATE)
        assert table.count("1 day late, 10% off.") == len(LATE)

    visit(page, wide_class_in_weeks, view="three")
    sheets = [each for each in printed(page, tmp_path / "class.pdf") if "57.75 19.25" in each]
    assert len(sheets) > 1 and all("Total" in each and "Notes" in each for each in sheets)
    page.emulate_media(media="print")
    bar = "(bar) => getComputedStyle(bar).printColorAdjust"
    assert page.locator(".histogram div").last.evaluate(bar) == "exact"
    assert page.evaluate(CONTRAST) >= 4.5


def test_a_student_can_follow_every_sum(page, term):
    override = '[[override]]\nstudent = "ann"\nreason = "staff only"\n'
    term.policy(
        'time_zone = "UTC"\nlate.percent_per_day = 10\n'
        '[exercises.01]\ndue = "2027-03-04"\nweight = 1.5\n'
        f'{override}exercise = "01"\ntask = "total"\nscore = 3.25\ncomment = "Nearly."\n'
        f'{override}exercise = "02"\nscore = 4\n'
    )
    files = stamped("ann", NO_TOTAL, "2027-03-05 12:00:00 UTC") | {"ann/hw/signs.py": FLIP}
    term.grade(term.write(files, "late"))
    visit(page, term, "feedback/ann.html")
    assert texts(page, "nav tr") == [
        "Sums 8.33 / 10 × 1.5 = 12.495 / 15",
        "Signs 4 / 5",
        "Total 16.495, rounded 16.5 / 20",
    ]
    assert texts(page, ".sum tr") == [
        "Your tasks add up to 9.25",
        "The work was 1 day late, 10% off − 0.925",
        "Your score 8.325, rounded 8.33",
        "Your tasks add up to 5",
        "Set by your instructor 4",
    ]
    assert texts(page, ".tasks .row")[0] == "total Set by hand 3.25 / 4"
    assert "The checks gave 0. Nearly." in page.inner_text(".tasks .notice")
    assert "staff only" not in page.content()


def test_a_refused_file_and_unsettled_work_are_explained(page, term):
    term.write({"class/ann/work.rar": "Rar!\x1a\x07\0", "class/sums.py": RIGHT + "# Whose?\n"})
    term.grade("class")
    visit(page, term)
    assert attention(page)["Files need a look 1"] == ["ann"]
    assert "grader settle" in page.inner_text("#unsettled")
    visit(page, term, "feedback/ann.html")
    assert "work.rar is an archive that cannot be opened" in page.inner_text("[id='01_sums']")
    assert "No file was found" not in page.inner_text("main")
