import doctest

import pytest

from tests.support.lessons import with_every_right_answer


def test_the_numbers_in_the_lesson(lesson):
    linear = lesson("01_linear")
    ours, figure = linear.reference, linear.figure
    x, y = figure["temperatures"][:, 0], figure["heights"]
    slope, intercept = ours.fit_line(x, y)
    patients, progress = figure["patients"], figure["progress"]
    fitted = ours.predict(patients, *ours.least_squares(patients, progress))

    linear.quotes(
        *x,
        *y,
        x @ y,
        x @ x,
        ours.slope_through_origin(x, y),
        slope,
        intercept,
        ours.r2_score(y, slope * x + intercept),
        slope * 2 + intercept,
        len(patients),
        ours.r2_score(progress, fitted),
    )


def test_the_numpy_session_is_true(lesson):
    session = lesson("01_linear").text.partition("```pycon")[2].partition("```")[0]
    examples = doctest.DocTestParser().get_doctest(session, {}, "lesson", None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted > 0
    assert failed == 0


@with_every_right_answer("01_linear")
def test_the_things_to_try(lesson, answer):
    tried = lesson("01_linear", answer)
    true, first, third, (fitted, _), (reversed_, _), (product, r2) = tried.printed()
    assert abs(first - true) > 5 * abs(third - true)
    assert [fitted, reversed_, product] == pytest.approx([1, 1, r2])
    tried.answers_quote(1)
