"""A failing call can be typed in again, so its numbers are shown as they are."""

import numpy as np
import pytest

from grader.checks.display import show


@pytest.mark.parametrize("numbers", [[1e-12, 3e-12], [1e9 + 1, 1e9 + 2], [0.5, 2.5e-7], [0.25, 3]])
@pytest.mark.parametrize("wrap", [lambda a: a, lambda a: (a, 1), lambda a: {"column": [a]}])
def test_tiny_and_huge_numbers_keep_their_digits(numbers, wrap):
    shown = show(wrap(np.array(numbers)))
    assert eval(shown, {"array": list}) == wrap(numbers)
