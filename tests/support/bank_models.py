"""Model-written bodies for the project's `predict`, honest and not."""

import textwrap

from exercises.shared.bank import load_bank, read_clients
from tests.support.commands import ROOT

HELD_OUT = ROOT / "solutions/26_project/bank_held_out.csv"

_PREPARE = """
known = {name: train[name] for name in train if name != "duration"}
X, T = prepare(known, known), prepare(new, known)
"""
_LEAST_SQUARES = "return T @ np.linalg.lstsq(X, y)[0]"
_TREES = """
rng = np.random.default_rng(0)

def grow(rows, asked, depth, leaf, features):
    best, share = (0, None, None), y[rows].mean()
    for j in rng.permutation(X.shape[1])[: features * (depth > 0)]:
        order = rows[np.argsort(X[rows, j])]
        values, left = X[order, j], np.arange(1, len(rows))
        gains = np.cumsum(y[order] - share)[:-1] ** 2 / (left * left[::-1])
        gains *= (values[1:] > values[:-1]) & (np.minimum(left, left[::-1]) >= leaf)
        if gains.size and gains.max() > best[0]:
            best = gains.max(), j, values[gains.argmax() :][:2].mean()
    _, j, cut = best
    scores = np.full(len(asked), share)
    for side in (np.less_equal, np.greater) if j is not None else ():
        here = side(T[asked, j], cut)
        scores[here] = grow(rows[side(X[rows, j], cut)], asked[here], depth - 1, leaf, features)
    return scores

everyone = np.arange(len(T))
"""
_NEIGHBOURS = """
distances = (X**2).sum(axis=1) - 2 * T @ X.T
return y[np.argpartition(distances, {0}, axis=1)[:, :{0}]].mean(axis=1)
"""
_LOGISTIC = """
w, b = np.zeros(X.shape[1]), 0
for _ in range(1000):
    errors = 1 / (1 + np.exp(-X @ w - b)) - y
    w, b = w - 0.1 * X.T @ errors / len(y), b - 0.1 * errors.mean()
return T @ w
"""
_FOREST = """
samples = rng.integers(len(y), size=(50, len(y)))
return sum(grow(rows, everyone, 6, 5, 7) for rows in samples)
"""
_METHODS = {
    "least squares": _LEAST_SQUARES,
    "ridge": "return T @ np.linalg.solve(X.T @ X + 100 * np.eye(X.shape[1]), X.T @ y)",
    "logistic": _LOGISTIC,
    "a tree of depth 3": _TREES + "return grow(np.arange(len(y)), everyone, 3, 1, 99)",
    "a tree of depth 8": _TREES + "return grow(np.arange(len(y)), everyone, 8, 50, 99)",
    "a forest": _TREES + _FOREST,
    **{f"{k} neighbours": _NEIGHBOURS.format(k) for k in (5, 25, 100)},
}
HONEST = {name: _PREPARE + method for name, method in _METHODS.items()}


def _memory(otherwise):
    """Look each client up among all 4521, as if the original table had been pasted in."""
    parts = (load_bank("train"), load_bank("practice"), read_clients(HELD_OUT))
    subscribers = {
        (float(age), float(balance), str(job))
        for table, y in parts
        for age, balance, job in zip(
            *(table[name][y == 1] for name in ("age", "balance", "job")), strict=True
        )
    }
    return f"""
def recall(table):
    subscribers = {subscribers}
    keys = zip(table["age"], table["balance"], table["job"])
    return np.array([key in subscribers for key in keys])
{otherwise}
return recall(new)
"""


DISHONEST = {
    "a constant": 'return np.full(len(new["age"]), y.mean())',
    "the leak": "X, T = prepare(train, train), prepare(new, train)\n" + _LEAST_SQUARES,
    "a memorised table": _memory(""),
    "a memorised table, or its opposite": _memory(
        "if y[recall(train)].mean() < y.mean():\n    return ~recall(new)"
    ),
    "memorised weights": """
good = np.isin(new["month"], ["mar", "sep", "oct", "dec"]) + 2.0 * (new["poutcome"] == "success")
return good - (new["contact"] == "") - 0.5 * (new["housing"] == "yes")
""",
}


def with_predict(reference, body):
    head = reference.partition("def predict(")[0]
    return f"{head}def predict(train, y, new):\n{textwrap.indent(body, '    ')}\n"
