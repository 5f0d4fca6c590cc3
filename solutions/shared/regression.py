"""Seeded data for the hidden suites of the linear models."""

from collections.abc import Callable

import numpy as np

from exercises.shared.tolerances import ROOM


def away_from_zero(rng: np.random.Generator, size: int | None = None) -> np.ndarray:
    """Numbers of either sign, between 1 and 3 in size, so that leaving one out always shows."""
    return rng.choice([-1, 1], size) * rng.uniform(1, 3, size)


def linear_rows(
    rng: np.random.Generator, n: int, d: int, noise: float = 0.5
) -> tuple[np.ndarray, np.ndarray]:
    """X and y near a plane that misses the origin. The columns differ in mean and in spread."""
    X = rng.normal(away_from_zero(rng, d) / 2, rng.uniform(0.7, 1.5, d), (n, d))
    return X, X @ away_from_zero(rng, d) + away_from_zero(rng) + rng.normal(0, noise, n)


def linear_model(rng: np.random.Generator, d: int) -> tuple[np.ndarray, float]:
    """Some w and b, fitted to nothing."""
    return away_from_zero(rng, d), float(away_from_zero(rng))


def whole_rows(rng: np.random.Generator, n: int, d: int) -> tuple[np.ndarray, np.ndarray]:
    """X and y as arrays of integers. With a column of ones, X has full rank; y is not constant."""
    if n < d + 2:
        raise ValueError("there must be at least two more rows than features")
    while True:
        X, y = rng.integers(-3, 6, (n, d)), rng.integers(-4, 10, n)
        if np.linalg.matrix_rank(np.column_stack([X, y, np.ones(n)])) == d + 2:
            return X, y


def hard_to_round(answer: Callable[..., float], draw: Callable[[], tuple]) -> tuple:
    """Drawn arguments whose answer is one number that rounding to four places moves past ROOM."""
    while True:
        arguments = draw()
        value = answer(*arguments)
        if abs(value) < 15 and abs(value - round(value, 4)) > 3 * ROOM:
            return arguments
