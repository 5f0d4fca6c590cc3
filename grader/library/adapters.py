"""What an exercise's `estimators.py` builds on. These classes keep scikit-learn's conventions.

A subclass lists its settings as a dataclass would, and gets clean input: X is its own dense table
of finite floats, with at least two different rows, and classes are numbered from 0.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import Any, ClassVar, Self, dataclass_transform

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.preprocessing import LabelBinarizer, normalize
from sklearn.utils import gen_batches
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from grader.library import finding
from grader.library.own_code import own_code
from grader.library.settings import check_settings

_MOST_NUMBERS = 2**21  # In one array of a task that broadcasts.


@dataclass_transform(eq_default=False)
class Adapter(BaseEstimator):  # type: ignore[misc]
    needs: ClassVar[tuple[str, ...]] = ()  # The tasks that it calls, as in `linear.predict`.
    # Settings for `grader compare`, where the columns and a numeric target are standardised.
    when_compared: ClassVar[dict[str, Any]] = {}
    precision: ClassVar[type] = np.float64  # What X is rounded to.

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        dataclass(cls, repr=False, eq=False)

    def counterpart(self) -> Any:
        """scikit-learn's nearest estimator, with these settings."""
        raise NotImplementedError

    def learn(self, student: Any, X: np.ndarray, y: Any) -> None:
        """Set the fitted attributes, to plain data that can be pickled."""
        raise NotImplementedError

    def fit(self, X: Any, y: Any = None) -> Self:
        check_settings(self)
        with self.student() as student:
            X, y = self._training_rows(X, y)
            if (X[0] == X).all():
                raise ValueError(f"{type(self).__name__} needs a column of X that varies.")
            self.learn(student, X, y)
        return self

    def student(self) -> AbstractContextManager[Any]:
        return own_code(finding.course(), type(self).__name__, self.needs)

    @contextmanager
    def given(self, X: Any) -> Iterator[tuple[Any, np.ndarray]]:
        """For a method of a fitted estimator: `with self.given(X) as (student, X)`."""
        check_is_fitted(self)
        with self.student() as student:
            yield student, self.convert(validate_data(self, X, reset=False, **self.input_rules()))

    def input_rules(self) -> dict[str, Any]:
        """For scikit-learn's `check_array`."""
        return {"dtype": self.precision}

    def convert(self, X: np.ndarray) -> np.ndarray:
        return np.array(X, dtype=float, order="C")

    def finite(self, result: Any) -> np.ndarray:
        """A task's result as floats, since a list is as right as an array."""
        numbers = np.asarray(result, dtype=float)
        if not np.isfinite(numbers).all():
            raise ValueError(
                f"{type(self).__name__} diverged: its numbers are no longer finite. "
                "Standardise the columns, or lower the learning rate if it has one."
            )
        return numbers

    def _training_rows(self, X: Any, y: Any) -> tuple[np.ndarray, Any]:
        rules = self.input_rules() | {"ensure_min_samples": 2}
        if not self.__sklearn_tags__().target_tags.required:
            return self.convert(validate_data(self, X, **rules)), None
        X, y = validate_data(self, X, y, **rules)
        return self.convert(X), self._targets(y)

    def _targets(self, y: np.ndarray) -> np.ndarray:
        return y


class Regressor(RegressorMixin, Adapter):  # type: ignore[misc]
    def values(self, student: Any, X: np.ndarray) -> Any:
        """A prediction for each row."""
        raise NotImplementedError

    def predict(self, X: Any) -> np.ndarray:
        with self.given(X) as (student, X):
            return self.finite(self.values(student, X))

    def _targets(self, y: np.ndarray) -> np.ndarray:
        numbers = y.astype(float)
        if not np.isfinite(numbers).all():  # None passes scikit-learn's check, and becomes NaN.
            raise ValueError("Input y contains NaN or infinity.")
        return numbers


class Classifier(ClassifierMixin, Adapter):  # type: ignore[misc]
    def labels(self, student: Any, X: np.ndarray) -> Any:
        """The number of each row's class."""
        raise NotImplementedError

    def predict(self, X: Any) -> np.ndarray:
        with self.given(X) as (student, X):
            numbers = np.asarray(self.labels(student, X)).astype(int)
        return np.asarray(self.classes_[numbers])

    def sides(self, y: np.ndarray) -> np.ndarray:
        """A row of 0s and 1s for each class against the rest. Two classes need only one."""
        return np.array(self._binarizer().transform(y).T)

    def winners(self, scores: np.ndarray, threshold: float) -> Any:
        """From a column for each class, or from one whose threshold parts the two."""
        return self._binarizer().inverse_transform(scores, threshold)

    def _binarizer(self) -> Any:
        return LabelBinarizer().fit(range(len(self.classes_)))

    def _targets(self, y: np.ndarray) -> np.ndarray:
        check_classification_targets(y)
        self.classes_, numbers = np.unique(y, return_inverse=True)
        if len(self.classes_) < 2:
            raise ValueError(f"{type(self).__name__} needs two classes, but y has one class.")
        return numbers


class ProbabilisticClassifier(Classifier):
    def probabilities(self, student: Any, X: np.ndarray) -> Any:
        """A row for each row, and a column for each class."""
        raise NotImplementedError

    def predict_proba(self, X: Any) -> np.ndarray:
        with self.given(X) as (student, X):
            # A right answer may have an epsilon, which scikit-learn's metrics would complain of.
            return np.asarray(normalize(self.finite(self.probabilities(student, X)), "l1"))

    def labels(self, student: Any, X: np.ndarray) -> Any:
        return self.winners(self.finite(self.probabilities(student, X)), 0.5)


class OneAgainstRest(ProbabilisticClassifier):
    """Any number of classes, from tasks that know only 0 and 1."""

    def learn_one(self, student: Any, X: np.ndarray, y: np.ndarray) -> Any:
        """A model, as plain data."""
        raise NotImplementedError

    def chances(self, student: Any, model: Any, X: np.ndarray) -> Any:
        """Each row's probability of being a 1."""
        raise NotImplementedError

    def learn(self, student: Any, X: np.ndarray, y: Any) -> None:
        self.models_ = [self.learn_one(student, X, side) for side in self.sides(y)]

    def probabilities(self, student: Any, X: np.ndarray) -> Any:
        p = np.column_stack([self.chances(student, model, X) for model in self.models_])
        # The smallest amount keeps a row from being all 0.
        return np.hstack([1 - p, p]) if len(self.models_) == 1 else p + 1e-12


def in_pieces(X: np.ndarray, other: np.ndarray) -> Iterator[np.ndarray]:
    """Few enough rows of X at a time that comparing each with all of `other` fits in memory."""
    return (X[rows] for rows in gen_batches(len(X), max(_MOST_NUMBERS // other.size, 1)))
