"""For estimators that take plain steps downhill, on data of any scale."""

import warnings
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning


def safe_rate(X: np.ndarray, curvature: float, penalty: float = 0.0) -> float:
    """A learning rate that never overshoots, if a row's loss bends by at most `curvature`."""
    steepest = np.linalg.norm(np.insert(X, 0, 1, axis=1), 2) ** 2 / len(X)
    return float(1 / (curvature * steepest + penalty))


def warn_if_unfinished(estimator: Any, is_unfinished: bool) -> None:
    if is_unfinished:
        advice = "Standardise the columns, or raise max_iter."
        message = f"{type(estimator).__name__} was still going downhill when it stopped. {advice}"
        warnings.warn(message, ConvergenceWarning, stacklevel=2)
