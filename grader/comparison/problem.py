"""What the models are to learn: a table as numbers, the same however it was saved."""

import hashlib
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

Kind = Literal["classification", "regression"]
FOLDS = 5
MOST_TESTED = 2000  # Rows, over all the folds.


@dataclass(eq=False)
class Problem:
    title: str
    kind: Kind
    X: np.ndarray  # A category is a code, and a missing number is NaN.
    is_category: np.ndarray  # For each column.
    y: np.ndarray
    notes: list[str] = field(default_factory=list)  # What was left out, and how the rest was read.

    @property
    def most_rows(self) -> int:
        """That every fold has to learn from."""
        return len(self.y) * (FOLDS - 1) // FOLDS

    @property
    def digest(self) -> str:
        parts = (self.kind.encode(), self.X.tobytes(), self.is_category.tobytes(), self.y.tobytes())
        return hashlib.sha256(b"".join(parts)).hexdigest()

    def folds(self, rows: int) -> list[tuple[np.ndarray, np.ndarray]]:
        """The rows to learn from and to test on. The latter do not depend on how many learn."""
        order = np.random.RandomState(0).permutation(len(self.y))
        groups = self.y[order] if self.kind == "classification" else np.zeros(len(order))
        order = order[np.argsort(groups, kind="stable")]
        fold = np.arange(len(order)) % FOLDS
        # Spread each class evenly, so that the first rows are a fair sample however few they are.
        _, sizes = np.unique(groups, return_counts=True)
        spread = np.argsort(np.concatenate([np.arange(n) / n for n in sizes]), kind="stable")
        order, fold = order[spread], fold[spread]
        learned = rows if rows < self.most_rows else None
        return [
            (order[fold != k][:learned], order[fold == k][: MOST_TESTED // FOLDS])
            for k in range(FOLDS)
        ]


def sample_problem(kind: Kind) -> Problem:
    from sklearn.datasets import load_diabetes, load_wine

    if kind == "classification":
        title, (X, y) = "the cultivar of a wine", load_wine(return_X_y=True)
    else:
        title, (X, y) = "the progress of diabetes", load_diabetes(return_X_y=True, scaled=False)
    note = "This real table comes with scikit-learn. For your own: TABLE.csv --target COLUMN."
    return Problem(title, kind, X, np.zeros(X.shape[1], bool), y, [note])
