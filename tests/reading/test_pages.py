"""The pages of a release and of `grader read`, in Chromium with no network."""

import os
import shutil
import subprocess
import sys
import webbrowser

import pytest
from playwright.sync_api import expect

from grader.authoring.audit.texts import text_problems
from grader.course.catalog import Course
from grader.marking.reference import Reference
from grader.practice import own_pages
from grader.reading.site import Site
from tests.support.commands import ROOT, wait_until
from tests.support.learner import NO_BROWSER, Folder, edit

OWN = ".mlkata/pages"
WRONG_SIGN = "return 1 / (1 + np.exp(z))"


@pytest.fixture(scope="module")
def stock(tmp_path_factory):
    """The whole course's pages, without the minute that a release spends on its checks."""
    folder = tmp_path_factory.mktemp("stock")
    site = Site(Course(ROOT).exercises, lambda name: _bytes_of(ROOT / name))
    assert site.problems == []
    for name, data in site.files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def _bytes_of(path):
    return path.read_bytes() if path.is_file() else None


@pytest.fixture
def author(tmp_path):
    """A small course from 0.1.0. Its index names 09_cart, but not its own 19_knn."""
    shutil.unpack_archive(ROOT / "tests/stored/course-0.1.0.zip", tmp_path / "course")
    return Folder(tmp_path / "course")


def test_every_page_is_sound_on_a_phone_and_a_desk_by_day_and_night(stock, reader):
    seen = set()
    for path in reader.walk(stock / "index.html"):
        assert reader.faults(360, "dark") + reader.faults(1280, "light") == [], path
        seen.add(path)
    assert len(seen) == len(Course(ROOT).exercises) + 4
    assert reader.trouble == []


@pytest.mark.sweep
@pytest.mark.parametrize("options", [[], ["--notebooks"]])
def test_every_page_of_a_whole_release_is_sound(repository, tmp_path, reader, leaks, options):
    repository.release(tmp_path / "all.zip", *options)
    assert leaks(tmp_path / "all.zip") == []
    shutil.unpack_archive(tmp_path / "all.zip", tmp_path / "all")
    shutil.move(tmp_path / "all/lessons", tmp_path / "web")
    for path in reader.walk(tmp_path / "web/index.html"):
        is_for_files = "python -i -m exercises." + path.parent.name in reader.page.content()
        assert is_for_files == (path.parent.name[0].isdigit() and not options)
        for width in (360, 1280):
            assert reader.faults(width, "dark") + reader.faults(width, "light") == [], path
    assert reader.trouble == []


def test_an_answer_is_folded_until_it_is_asked_for(stock, reader):
    page = reader.open(stock / "22_softmax/index.html")
    expect(answer := page.locator("details p").first).to_be_hidden()
    page.locator("summary").first.click()
    expect(answer).to_be_visible()


def test_the_inspection_would_find_faults(stock, reader):
    page = reader.open(stock / "03_logistic/index.html")
    bad = r'<p style="width: 900px; color: #222">$\alpha</p><img src="gone.png" alt="gone">'
    page.evaluate("bad => document.querySelector('main').innerHTML += bad", bad)
    found = " ".join(reader.faults())
    assert all(each in found for each in ("too wide", "bad picture", r"\alpha", "faint"))


def test_no_page_holds_a_hint(stock):
    text = "".join(path.read_text(encoding="utf-8") for path in stock.rglob("*.html"))
    tasks = [task for each in Course(ROOT).exercises for task in each.tasks]
    assert [hint for task in tasks for hint in task.hints if len(hint) > 60 and hint in text] == []


@pytest.mark.parametrize("options", [[], pytest.param(["--notebooks"], marks=pytest.mark.sweep)])
def test_weeks_that_are_unzipped_together_link_to_each_other_and_to_no_other(
    author, tmp_path, reader, options
):
    def lessons(start):
        return sorted(path.parent.name for path in reader.walk(web / start) if path.parent != web)

    edit(author.root / "exercises/19_knn/README.md", "Two flats", "[Trees](../09_cart) Two flats")
    web = tmp_path / "student/lessons"
    author.release("../1.zip", "-e", "19", *options)
    shutil.unpack_archive(tmp_path / "1.zip", web.parent)
    assert lessons("index.html") == ["19_knn", "data", "docs"]
    expect(reader.open(web / "19_knn/index.html").get_by_role("link", name="Trees")).to_have_count(
        0
    )

    author.release("../2.zip", "-e", "09", *options)
    shutil.unpack_archive(tmp_path / "2.zip", tmp_path / "alone")
    pages = [*tmp_path.glob("alone/lessons/**/*.html"), *tmp_path.glob("alone/lessons/**/*.js")]
    assert [path for path in pages if b"knn" in path.read_bytes()] == []
    shutil.unpack_archive(tmp_path / "2.zip", web.parent)
    assert lessons("index.html") == ["09_cart", "19_knn", "data", "docs"]
    reader.open(web / "19_knn/index.html").get_by_role("link", name="Trees", exact=True).click()
    expect(reader.page.locator("nav .number")).to_have_text(["09", "19"])


@pytest.mark.sweep
def test_a_folder_release_asks_for_no_file_that_it_lacks(author, tmp_path, reader):
    lesson = author.root / "exercises/19_knn/README.md"
    lesson.with_name("my notes.md").write_text("# Notes\n\n## Far down\n\n$x$", encoding="utf-8")
    shutil.copy(ROOT / "exercises/03_logistic/figure.png", lesson.with_name("图.png"))
    more = '[notes](my%20notes.md#far-down) <img src="图.png" alt="a"> [secret][s] Two flats'
    edit(lesson, "Two flats", more)
    lesson.write_bytes(lesson.read_bytes() + b"\n[s]: ../../solutions/19_knn/knn.py\n")
    for number, pages in (("19", 5), ("09", 6)):
        author.release("../out", "-e", number)
        faults = [reader.faults() for _ in reader.walk(tmp_path / "out/lessons/index.html")]
        assert faults == [[]] * pages
    assert reader.trouble == []
    assert list(tmp_path.glob("out/lessons/**/*.py")) == []


def test_a_bad_formula_stops_the_author_but_not_the_reader(author, tmp_path):
    edit(author.root / "exercises/19_knn/README.md", "Two flats", r"$\fraq{1}{2}$ Two flats")
    (audited,) = text_problems(Reference(Course(author.root).find("19")))
    for said in (
        author.release("../out", "-e", "19", status=2),
        author.in_process("build", "19", status=2),
        audited,
        author.grader("read", "09", BROWSER=NO_BROWSER),
    ):
        assert "19_knn/README.md, line" in said
        assert r"cannot typeset `\fraq{1}{2}`" in " ".join(said.split())
    assert not (tmp_path / "out").exists()


@pytest.mark.sweep
def test_the_page_opens_before_any_code_runs_and_then_updates_itself(learner, reader, tmp_path):
    gate = tmp_path / "gate"
    wait = f"import os, time\nwhile not os.path.exists({str(gate)!r}):\n    time.sleep(0.01)\n"
    learner.write(sigmoid=wait + WRONG_SIGN, fit="raise NotImplementedError")
    opened = tmp_path / "opened"
    browser = f"sh -c 'echo \"$0\" > {opened}' %s"
    with subprocess.Popen(
        [sys.executable, "-m", "grader", "read"],
        cwd=learner.root,
        env=learner.environment | {"BROWSER": browser},
    ) as command:
        reader.page.goto(wait_until(lambda: opened.exists() and opened.read_text().strip()))
        expect(reader.page.locator("#progress li").first).to_have_text("sigmoid being checked")
        gate.touch()
    assert command.returncode == 0
    expect(reader.page.locator("#progress li").first).to_have_text("sigmoid broken")


@pytest.fixture
def read(learner, monkeypatch):
    """`grader read 03`, which may take this long over the student's code."""

    def run(seconds):
        monkeypatch.setattr(own_pages, "SECONDS", seconds)
        monkeypatch.setattr(webbrowser, "open", lambda address: False)  # As with no browser.
        page = learner.root / OWN / "03_logistic/index.html"
        assert f"open {page}" in learner.in_process("read", "03")
        return page

    return run


def test_a_finished_exercise_shows_its_own_figure_until_the_code_changes(learner, read, reader):
    learner.write()
    os.utime(learner.work, (2**32, 2**32))  # As from a machine whose clock is ahead.
    page = reader.open(read(600))
    expect(page.locator("#progress .green")).to_have_count(6)
    expect(page.locator("#own-figure img")).to_be_visible()
    assert page.locator("nav [aria-current]").get_attribute("data-tally") == "6/6"
    assert reader.faults() + reader.trouble == []
    expect(reader.open(read(0)).locator("#own-figure img")).to_be_visible()

    learner.write(sigmoid='raise ValueError("<b>")', fit="raise NotImplementedError")
    reader.open(read(600))
    expect(page.locator("#own-figure")).to_contain_text("Once every task is written")
    expect(page.locator("#progress .cause").first).to_contain_text("<b>")


def test_work_that_hangs_as_it_loads_is_given_up_on(learner, read):
    learner.write(sigmoid="return FOREVER")
    edit(learner.work, "import numpy", "import queue\nFOREVER = queue.Queue().get()\nimport numpy")
    assert "not checked since you saved" in read(2).read_text(encoding="utf-8")


@pytest.mark.sweep
def test_a_figure_that_hangs_is_given_up_on_and_can_be_saved_by_hand(learner, read):
    learner.write()
    learner.grader("status")
    edit(learner.work.with_name("figure.py"), "NEEDS", "import time\ntime.sleep(999)\nNEEDS")
    assert "could not be drawn" in read(2).read_text(encoding="utf-8")
    shutil.copy(learner.work.with_name("figure.png"), learner.work.with_name("my_figure.png"))
    assert 'src="my_figure.png"' in read(2).read_text(encoding="utf-8")


@pytest.mark.sweep
def test_a_folder_from_the_first_version_reads_its_old_lessons_too(author, tmp_path, reader):
    student = Folder(tmp_path / "student")
    shutil.unpack_archive(ROOT / "tests/stored/student-0.1.0.zip", student.root)
    author.release("../next.zip", "-e", "09")
    shutil.unpack_archive(tmp_path / "next.zip", student.root)

    (tmp_path / "old").mkdir()
    lacking = ("jinja2", "math_core", "mdit_py_plugins")
    (tmp_path / "old/sitecustomize.py").write_text(
        f"import sys; sys.modules.update(dict.fromkeys({lacking}))"
    )
    as_it_was = {"PYTHONPATH": os.fspath(tmp_path / "old")}
    assert "Hint 1" in student.grader("hint", "09", "gini", **as_it_was)
    assert "`python -m pip install .`" in student.grader("read", status=1, **as_it_was)

    student.grader("read", "19", BROWSER=NO_BROWSER)
    seen = {path.parent.name for path in reader.walk(student.root / OWN / "index.html")}
    assert seen >= {"09_cart", "19_knn"}
