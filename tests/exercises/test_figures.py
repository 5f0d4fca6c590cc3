"""Every figure's settings and animation. The audit plays each with its reference."""

import io

import pytest

from grader.course.catalog import Course
from grader.marking.reference import Reference
from grader.practice import animation, drawing
from tests.support.commands import ROOT

COURSE = Course(ROOT)
PLAYED = ["02", "03", "04", *(f"{n:02}" for n in range(7, 17)), "22", "23", "24", "25"]
WITH_A_RATE = ["02", "03", "04", "12", "13", "15", "22", "23"]
# Their greatest values only take long.
COUNTS = {"steps", "n_rounds", "epochs", "sweeps", "n_trees", "runs", "updates"}


def played(exercise, source=None, **settings):
    source = source or Reference(exercise).source
    recording = animation.record(exercise, source, viewer=drawing.Viewer(settings))
    recording.require_whole()
    return recording


def drawn(exercise, source=None, **settings):
    source = source or Reference(exercise).source
    return drawing.draw(exercise, source, viewer=drawing.Viewer(settings))


def pixels(figure):
    figure.savefig(stream := io.BytesIO(), format="raw", dpi=40)
    return stream.getvalue()


def last_frame(recording):
    recording.fix_layout()
    return pixels(recording.figure)


def labels(figure):
    return [label for axes in figure.axes for label in axes.get_legend_handles_labels()[1]]


def test_every_figure_has_settings_and_what_learns_in_steps_plays():
    scripts = {each.name[:2]: each.figure_script.read_text("utf-8") for each in COURSE.exercises}
    assert all("setting(" in text for text in scripts.values())
    assert [number for number, text in scripts.items() if "def play(" in text] == PLAYED


@pytest.mark.parametrize(
    "number", [n if n == "02" else pytest.param(n, marks=pytest.mark.sweep) for n in WITH_A_RATE]
)
@pytest.mark.parametrize("rate", [1000, pytest.param(1e6, marks=pytest.mark.sweep)])
def test_a_rate_that_is_far_too_large_draws_the_divergence(number, rate):
    exercise = COURSE.find(number)
    (allowed,) = (s.allowed for s in drawing.settings_of(exercise) if s.name == "learning_rate")
    rate = min(rate, max(allowed))
    figures = [drawn(exercise, learning_rate=rate), played(exercise, learning_rate=rate).figure]
    for figure in figures:
        assert pixels(figure)
    titles = [axes.get_title() for figure in figures for axes in figure.axes]
    assert any(title.startswith("The loss diverges") for title in titles)


def test_the_library_follows_the_settings():
    recording = played(COURSE.find("10"), max_depth=4, min_samples_leaf=10)
    assert len(recording.frames) == 4
    for frame in recording.frames:
        yours, theirs = (line for line in recording.figure.axes[0].lines if line in frame.artists)
        assert yours.get_ydata() == pytest.approx(theirs.get_ydata())
    assert len(set(yours.get_ydata())) <= 10


@pytest.mark.parametrize("k", [1, 4, 5, 6, 7])
def test_the_library_ends_at_the_same_centroids_for_any_k(lesson, k):
    kmeans = lesson("16_kmeans")
    figure = drawing.load_script(kmeans.exercise, {"k": k})
    ours, _ = kmeans.reference.fit(figure["X"], figure["start"], figure["UPDATES"])
    assert ours == pytest.approx(figure["library_ends"])


@pytest.mark.parametrize(
    ("number", "settings", "library"),
    [
        ("15", {"depth": 1}, "CatBoost: new rows"),
        pytest.param("13", {"n_rounds": 3}, "XGBoost", marks=pytest.mark.sweep),
        pytest.param("14", {"n_bins": 4}, "LightGBM", marks=pytest.mark.sweep),
    ],
)
def test_a_stored_result_is_left_out_under_other_settings(number, settings, library):
    assert library in labels(drawn(COURSE.find(number)))
    assert library not in labels(drawn(COURSE.find(number), **settings))


@pytest.mark.sweep
@pytest.mark.parametrize("exercise", COURSE.exercises, ids=lambda each: each.name)
def test_each_setting_changes_the_figure_and_works_at_both_ends(exercise):
    usual = pixels(drawn(exercise))
    for setting in drawing.settings_of(exercise):
        ends = setting.allowed[:1] if setting.name in COUNTS else setting.allowed
        for value in set(ends) - {setting.default}:
            assert pixels(drawn(exercise, **{setting.name: value})) != usual, (setting.name, value)
            if exercise.name[:2] in PLAYED:
                assert last_frame(played(exercise, **{setting.name: value}))


@pytest.mark.sweep
@pytest.mark.parametrize("number", PLAYED)
def test_every_other_right_answer_plays_to_the_end(number):
    exercise = COURSE.find(number)
    for path in exercise.other_answers:
        recording = played(exercise, path.read_text("utf-8"))
        assert len(recording.frames) > 5, path.name
