"""The bank's table for the project, and the ways in which its suites put a model to the test.

Do not read on until you have found the leak: this file names it.
"""

import csv
from functools import partial

import numpy as np

from exercises.shared.tables import DATA
from grader.checks import require, require_numbers

FILES = {"train": DATA / "bank_train.csv", "practice": DATA / "bank_practice.csv"}
NUMBERS = ("age", "balance", "duration", "pdays", "previous")
BEATS_A_CONSTANT, BEATS_ONE_COLUMN, NEAR_LINEAR = 0.55, 0.65, 0.69
# At the other bank, how far each column moves the log odds. They matter most at the real one too.
SWAY = {"month": 0.75, "poutcome": 0.5, "contact": 0.4, "housing": 0.35}
LEAK = "duration"


def load_bank(part="train"):
    """(table, y) of the "train" or the "practice" clients."""
    return read_clients(FILES[part])


def read_clients(path):
    with path.open(newline="", encoding="utf-8") as file:
        columns = {name: cells for name, *cells in zip(*csv.reader(file), strict=True)}
    y = np.array(columns.pop("subscribed"), dtype=int)
    return {
        name: np.array([float(cell or "nan") for cell in cells] if name in NUMBERS else cells)
        for name, cells in columns.items()
    }, y


def rows_of(table, rows):
    return {name: column[rows] for name, column in table.items()}


def before_the_call(table, y, rng):
    """(table, y) in a random order, with nothing in the leaking column that bears on y."""
    order = rng.permutation(len(y))
    return rows_of(table, order) | {LEAK: rng.permutation(table[LEAK])}, y[order]


def other_bank(train, new, rule):
    """(y of train, y of new), made up. The number `rule` settles what each category does."""
    draws = np.random.RandomState(rule)  # Unlike a Generator's, its draws never change.
    log_odds = -1.0
    for name, sway in SWAY.items():
        names, codes = np.unique(np.append(train[name], new[name]), return_inverse=True)
        effects = draws.normal(size=len(names))[codes]
        log_odds = log_odds + sway * (effects - effects.mean()) / effects.std()
    y = (draws.logistic(size=len(log_odds)) < log_odds).astype(int)
    return np.split(y, [len(train[LEAK])])


class Exam:
    """The checks of `predict`, on these clients.

    The seed changes no training row and no outcome, so it decides no honest model's marks.
    """

    def __init__(self, new, y_new, rule):
        self.train, self.y = load_bank()
        self.new = new
        self.outcomes = {
            "the real bank": (self.y, y_new),
            "the other bank": other_bank(self.train, new, rule),
        }

    def reaches(self, predict, bar, rng):
        for bank, (y, y_new) in self.outcomes.items():
            new, y_new = before_the_call(self.new, y_new, rng)
            predict.given(self.train, y, new).satisfies(partial(_reaches, bar, bank, y_new))

    def ignores_the_leak(self, predict, rng):
        """Each of 100 clients comes twice, once after a short call and once after a long one."""
        twice = rows_of(self.new, np.tile(np.arange(100), 2))
        is_long, order = np.repeat([0, 1], 100), rng.permutation(200)
        twice[LEAK] = np.where(is_long, 1500.0, 20.0)
        self._on_few_rows(predict, rows_of(twice, order), partial(_is_blind_to, is_long[order]))

    def copes_with_mess(self, predict, rng):
        new = rows_of(self.new, rng.choice(len(self.new[LEAK]), 5, replace=False))
        for name, column in new.items():
            column[0] = np.nan if name in NUMBERS else ""
        new["job"][1], new["month"][2] = "pilot", "new"
        self._on_few_rows(predict, new, _finite)
        self._on_few_rows(predict, rows_of(new, [3]), _finite)

    def _on_few_rows(self, predict, new, validator):
        predict.given(rows_of(self.train, slice(500)), self.y[:500], new).satisfies(validator)


def _finite(scores, train, y, new):
    scores = require_numbers(scores, new[LEAK].shape, "the scores")
    require(np.isfinite(scores).all(), "every score should be finite, and not NaN")


def _auc(y, scores):
    from sklearn.metrics import roc_auc_score

    return roc_auc_score(y, np.asarray(scores, dtype=float))


def _reaches(bar, bank, y_new, scores, *arguments):
    _finite(scores, *arguments)
    found = _auc(y_new, scores)
    text = f"at {bank}, the AUC is {np.floor(1000 * found) / 1000}, and this step needs {bar}"
    if len(np.unique(scores)) == 2:
        text += ". There are only two different scores: a yes or a no cannot rank the clients"
    else:
        text += ". The lesson's baselines show what to aim for, and cross_validate compares models"
    require(found >= bar, text)


def _is_blind_to(is_long, scores, *arguments):
    _finite(scores, *arguments)
    require(
        abs(_auc(is_long, scores) - 0.5) < 0.03,
        "we gave you each client twice, changing only a column that nobody knows before the call, "
        "and the scores changed. Find it with column_worth, and leave it out",
    )
