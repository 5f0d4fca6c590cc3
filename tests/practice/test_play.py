"""`grader show` with settings and with --play: the files, the page and the window."""

import pytest
from matplotlib.backend_bases import KeyEvent, MouseEvent
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image

from grader.common.errors import KataError, UsageError
from grader.course.catalog import Course
from grader.practice import animation, drawing, picture
from grader.practice.player import Player
from tests.support.commands import ROOT
from tests.support.learner import Folder

COURSE = Course(ROOT)
LOGISTIC = COURSE.find("03")


def record(steps=3, **bodies):
    viewer = drawing.Viewer({"steps": steps})
    return animation.record(LOGISTIC, Folder.answer(**bodies), viewer=viewer)


def losses(recording):
    return [float(frame.caption.split()[-1]) for frame in recording.frames]


def test_with_no_screen_it_saves_a_gif_and_says_where(learner):
    learner.write()
    said = learner.grader("show", "03", "--play", "--set", "steps=3", "--set", "l2=0")
    assert "Saved" in said and said.strip().endswith("my_experiment.gif")
    with Image.open(learner.root / "my_experiment.gif") as gif:
        assert gif.n_frames == 3


def test_a_wrong_answer_plays_wrongly():
    right = losses(record())
    uphill = losses(record(gradient="e = y - predict_proba(X, w, b)\nreturn X.T @ e / 100, 0.0"))
    assert right == sorted(right, reverse=True) and right[0] == pytest.approx(0.438)
    assert uphill == sorted(uphill) and uphill[0] > 0.7


def test_the_frames_before_an_error_are_kept():
    recording = record(fit="return np.ones(2), 1 / (3 - n_iters)")
    assert len(recording.frames) == 2
    with pytest.raises(KataError, match=r"stops at “Step 2.*needs fit.*ZeroDivisionError"):
        recording.require_whole()


@pytest.mark.parametrize(
    ("number", "settings", "message"),
    [
        ("03", {"learningrate": "1"}, "no setting 'learningrate'. Did you mean learning_rate?"),
        ("03", {"k": "1"}, "It has learning_rate, steps and l2."),
        ("03", {"steps": "0"}, "steps must be a whole number from 1 to 100000, not '0'."),
        ("03", {"steps": True}, "steps must be a whole number"),
        ("03", {"l2": "0,1"}, "l2 must be a number from 0 to 1000, not '0,1'."),
        ("03", {"l2": "nan"}, "l2 must be a number"),
        ("03", {"l2": "\x1b[2J"}, "not ' [2J'."),
        ("25", {"start": "lucky"}, "start must be k-means or random, not 'lucky'."),
        ("01", {}, "is a still one"),
    ],
)
def test_a_wrong_request_is_named_before_any_work(number, settings, message):
    with pytest.raises(UsageError) as error:
        picture.play(COURSE.find(number), None, settings)
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("name", "message"), [("a.png", ".gif or .html"), ("b/a.gif", "no folder")]
)
def test_a_file_that_cannot_be_saved_is_refused_first(tmp_path, name, message):
    with pytest.raises(UsageError, match=message):
        picture.play(LOGISTIC, tmp_path / name, {})


def test_the_page_plays_offline_at_a_phones_width(page, tmp_path):
    record().save(tmp_path / "a.html", lambda doing: None)
    page.set_viewport_size({"width": 390, "height": 700})
    page.goto((tmp_path / "a.html").as_uri())
    first = page.locator("img[src]").get_attribute("src")
    page.get_by_label("Play", exact=True).click()
    page.wait_for_function("document.querySelector('input').value == 2")
    assert page.locator("img").get_attribute("src") != first
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    icons = page.locator("button i").evaluate_all(
        "all => all.map(each => getComputedStyle(each, '::before').content)"
    )
    assert len(set(icons) - {"none"}) == 9


def test_the_controls_pause_step_and_play_again():
    recording = record()
    canvas = FigureCanvasAgg(recording.figure)
    canvas.draw_idle = lambda: None  # Drawing would take most of this test's time.
    player = Player(recording)

    def state():
        return recording.figure.get_suptitle()[:6], player.button.label.get_text()

    def press(key):
        canvas.callbacks.process("key_press_event", KeyEvent("key_press_event", canvas, key))
        return state()

    assert state() == ("Step 1", "Pause")
    assert [press("left"), press("right")] == [("Step 1", "Play"), ("Step 2", "Play")]
    assert press(" ") == ("Step 2", "Pause")
    player.advance()
    assert state() == ("Step 3", "Play")
    assert press(" ") == ("Step 1", "Pause")
    middle = player.slider.ax.transAxes.transform((0.5, 0.5))
    click = MouseEvent("button_press_event", canvas, *middle, button=1)
    canvas.callbacks.process(click.name, click)
    assert state() == ("Step 2", "Play")
    assert [line.get_visible() for line in recording.figure.axes[1].lines[2:]] == [0, 1, 0]
