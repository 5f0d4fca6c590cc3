"""The project: from a messy table to a model that can be trusted.

The lesson is in README.md. Check your work with `pytest exercises/26_project`.

A table is a dict from each column's name to an array of shape (n,). A column holds either
numbers, where a missing cell is NaN, or text, where a missing cell is "".
y has shape (n,) and holds 0s and 1s.

A model is a function model(train, y, new). It learns from the table train and its labels y, and
returns a score for each row of the table new: the higher, the likelier a 1.

You may add functions of your own, and paste in your code from other exercises.
No function may change its arguments.
"""

from collections.abc import Callable

import numpy as np

Table = dict[str, np.ndarray]
Model = Callable[[Table, np.ndarray, Table], np.ndarray]


def is_text(column: np.ndarray) -> bool:
    """Whether a column holds text. This is written for you."""
    return column.dtype.kind == "U"


def take(table: Table, rows: np.ndarray) -> Table:
    """Some rows of a table, chosen by their numbers or by a mask. This is written for you."""
    return {name: column[rows] for name, column in table.items()}


def fill_missing(column: np.ndarray, seen: np.ndarray) -> np.ndarray:
    """A copy of a column of numbers, with each NaN replaced by the median of `seen`.

    seen is the same column in the training rows, and may be of another length. Its own NaNs do
    not count towards the median. If it holds nothing else, fill with 0.

    >>> fill_missing(np.array([7.0, np.nan]), np.array([1.0, np.nan, 2.0, 90.0]))
    array([7.0, 2.0])
    """
    ### BEGIN SOLUTION
    known = seen[~np.isnan(seen)]
    filling = np.median(known) if known.size else 0.0
    return np.where(np.isnan(column), filling, column)
    ### END SOLUTION


def one_hot(column: np.ndarray, seen: np.ndarray) -> np.ndarray:
    """Turn a column of text into 0s and 1s, with one column for each category in `seen`.

    seen is the same column in the training rows. Its different texts are the categories, in
    sorted order, and "" is one like any other. Each row of the result has a 1 under its own
    category and 0s elsewhere, so a text that is not in seen gets only 0s.
    Returns shape (len(column), number of categories).

    >>> one_hot(np.array(["single", "widowed", ""]), np.array(["single", "", "married", "single"]))
    array([[0, 0, 1], [0, 0, 0], [1, 0, 0]])
    """
    ### BEGIN SOLUTION
    return (column[:, None] == np.unique(seen)).astype(float)
    ### END SOLUTION


def prepare(table: Table, train: Table) -> np.ndarray:
    """Turn a table into a matrix of numbers, using only what the training rows show.

    Go through the columns of train, in its order, and find each in table by its name. Ignore any
    others that table has. Put these side by side, with a row for each row of table:

    - For a column of text, its one_hot.
    - For a column of numbers, its fill_missing, standardised by the mean and the standard
      deviation (over n) of train's column once that is filled too. If the values there are all
      the same, subtract the mean and do not divide. Tell that by the min and the max: rounding
      gives three copies of 0.1 a standard deviation of 1.4e-17.
    - Straight after that, and only if train's column has a NaN, a flag: 1 where table's cell was
      missing, and 0 elsewhere.

    Only the numbers are standardised, not the 0s and 1s. Returns an array of floats.

    >>> train = {"loan": np.array(["yes", "no", "no", "no"]), "age": np.array([20, 40, 20, 40.0])}
    >>> prepare({"loan": np.array(["no", "yes"]), "age": np.array([50, np.nan])}, train)
    array([[1, 0, 2], [0, 1, 0]])
    >>> prepare({"age": np.array([45, np.nan])}, {"age": np.array([40, np.nan])})
    array([[5, 0], [0, 1]])
    """
    ### BEGIN SOLUTION
    parts = []
    for name, seen in train.items():
        column = table[name]
        if is_text(seen):
            parts.append(one_hot(column, seen))
            continue
        filled = fill_missing(seen, seen)
        scale = filled.std() if filled.min() < filled.max() else 1.0
        parts.append((fill_missing(column, seen) - filled.mean()) / scale)
        if np.isnan(seen).any():
            parts.append(np.isnan(column))
    return np.column_stack(parts).astype(float)
    ### END SOLUTION


def auc(y: np.ndarray, scores: np.ndarray) -> float:
    """The chance that a random row labelled 1 has a higher score than a random row labelled 0.

    An exact tie counts as half. y holds both labels, and the scores are any finite numbers.

    >>> auc(np.array([0, 1, 0, 1]), np.array([0.1, 0.4, 0.4, 0.9]))
    0.875
    """
    ### BEGIN SOLUTION
    ones, zeros = scores[y == 1][:, None], scores[y == 0]
    return np.mean(ones > zeros) + np.mean(ones == zeros) / 2
    ### END SOLUTION


def cross_validate(model: Model, table: Table, y: np.ndarray, folds: np.ndarray) -> np.ndarray:
    """The model's auc on each fold, when it learns from all the rows outside that fold.

    folds has shape (n,), and gives each row's fold, from 0 to k - 1. k is at least 2, and every
    fold holds both labels. Hand the model tables, not matrices: it does its own preparing.
    Returns shape (k,), with fold 0 first.

    >>> def oldest_first(train, y, new):
    ...     return new["age"]
    >>> table, y = {"age": np.array([20, 30, 40, 50])}, np.array([0, 1, 1, 0])
    >>> cross_validate(oldest_first, table, y, np.array([1, 0, 1, 0]))
    array([0.0, 1.0])
    """
    ### BEGIN SOLUTION
    aucs = []
    for fold in np.unique(folds):
        inside = folds == fold
        scores = model(take(table, ~inside), y[~inside], take(table, inside))
        aucs.append(auc(y[inside], scores))
    return np.array(aucs)
    ### END SOLUTION


def column_worth(model: Model, table: Table, y: np.ndarray, folds: np.ndarray) -> dict[str, float]:
    """For each column, how far the mean of cross_validate falls when it alone is left out.

    A column that is left out is in neither of the tables that the model gets. Its worth is
    negative if the model does better without it. table has at least two columns.
    Returns a dict from each column's name to its worth.

    >>> def add_up(train, y, new):
    ...     return sum(new.values())
    >>> table = {"a": np.array([0, 0, 5, 5]), "b": np.array([1, 1, 0, 0])}
    >>> column_worth(add_up, table, np.array([0, 0, 1, 1]), np.array([0, 1, 0, 1]))
    {'a': 1.0, 'b': 0.0}
    """
    ### BEGIN SOLUTION
    with_all = np.mean(cross_validate(model, table, y, folds))
    worth = {}
    for name in table:
        rest = {other: column for other, column in table.items() if other != name}
        worth[name] = with_all - np.mean(cross_validate(model, rest, y, folds))
    return worth
    ### END SOLUTION


def choose_model(
    models: dict[str, Model], table: Table, y: np.ndarray, folds: np.ndarray
) -> tuple[str, float]:
    """Pick the model whose cross_validate has the highest mean. In a tie, pick the first.

    Returns (its name, that mean).

    >>> models = {"young": lambda train, y, new: -new["age"]}
    >>> models["old"] = lambda train, y, new: new["age"]
    >>> table, y = {"age": np.array([20, 30, 40, 50])}, np.array([0, 0, 1, 1])
    >>> choose_model(models, table, y, np.array([0, 1, 0, 1]))
    ('old', 1.0)
    """
    ### BEGIN SOLUTION
    means = {name: np.mean(cross_validate(models[name], table, y, folds)) for name in models}
    best = max(means, key=means.get)
    return best, means[best]
    ### END SOLUTION


def predict(train: Table, y: np.ndarray, new: Table) -> np.ndarray:
    """Your model for the bank: a score for each client in new, whom nobody has called yet.

    Both tables have the lesson's 13 columns. train has 500 to 2000 rows, and new has one or more.
    In new, any cell may be missing, and a category may be one that train lacks.
    Returns a finite number for each row of new. Only their order counts.

    The method is yours to choose, under two rules:

    - One column is a leak. In new it holds nonsense, and the scores must not depend on it.
    - Learn from the train and y that you are given. You are also tried at another bank, where the
      same columns matter in other ways.

    The marks come in steps: for an auc, at both banks, of at least 0.55, 0.65 and 0.69.
    The checks call this nine times, and allow 30 seconds in all.

    A tiny table shows the idea. It is not checked: your function need work only on the bank's.

    >>> names = ["job", "marital", "education", "housing", "loan", "contact", "month", "poutcome"]
    >>> train = {name: np.array(["a", "b", "a", "b"]) for name in names}
    >>> scores = predict(train, np.array([0, 1, 0, 1]), take(train, np.array([0, 1])))
    >>> scores[1] > scores[0]
    True
    """
    ### BEGIN SOLUTION
    # duration is the leak. Beside these four, the other columns add next to nothing.
    known = {name: train[name] for name in ("housing", "contact", "month", "poutcome")}
    # One-hot columns add up to 1, so they are their own intercept.
    w = np.linalg.lstsq(prepare(known, known), y)[0]
    return prepare(new, known) @ w
    ### END SOLUTION
