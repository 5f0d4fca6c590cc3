"""The pages in a real browser, offline, at desktop and phone width."""

import pytest

from tests.support.hostile import FORMULA, SCRIPT
from tests.support.term import NO_MEAN, RIGHT

CONTRAST = """() => {
  const light = (colour) => colour.match(/[\\d.]+/g).slice(0, 3).map((v) => v / 255)
    .map((v) => v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4)
    .reduce((sum, v, i) => sum + v * [0.2126, 0.7152, 0.0722][i], 0.05);
  const behind = (node) => {
    const colour = getComputedStyle(node).backgroundColor;
    return colour === "rgba(0, 0, 0, 0)" ? behind(node.parentElement) : colour;
  };
  return Math.min(...[...document.querySelectorAll("body :is(p, a, span, code, b, dt, td)")]
    .map((node) => light(getComputedStyle(node).color) / light(behind(node)))
    .map((ratio) => Math.max(ratio, 1 / ratio)));
}"""


def column(page, number):
    return page.locator(f"tbody tr > :nth-child({number})").all_inner_texts()


def test_the_class_page_sums_up_sorts_filters_and_links_to_feedback(page, term):
    page.goto((term.out / "class.html").as_uri())
    assert page.locator("dd").all_inner_texts() == ["4 of 4", "7.5 of 15", "7.5 of 15", "1"]
    bins = page.locator(".histogram b").all_inner_texts()
    assert bins == ["1", "", "1", "", "", "", "", "1", "", "1"]
    assert page.locator("#hardest .number").all_inner_texts() == ["2 of 4", "2 of 4"]
    assert "Did you divide by n - 1?" in page.inner_text("#mistakes")
    assert page.locator("#attention a").all_inner_texts() == ["zoe", "1e5"]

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
    assert page.inner_text("details mark").strip() == "return total(values) / (len(values) - 1)"
    assert "No file was found" in page.inner_text("[id='02_signs']")


def test_a_big_class_shows_some_rows_but_sorts_and_searches_all(page, term):
    files = {f"s{number:03}/sums.py": RIGHT for number in range(600)} | {"s599/sums.py": NO_MEAN}
    term.grade(term.write(files, "big"))
    page.goto((term.out / "class.html").as_uri())
    assert page.locator("tbody tr").count() == 500
    page.click("thead th:nth-child(2) button")
    assert column(page, 1)[:3] == ["zoe", "1e5", "s599"]
    page.click("#more")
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
