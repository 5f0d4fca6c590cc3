"""ID3 and C4.5: trees that ask about one attribute and grow a branch for each of its values.

The lesson is in README.md. Check your work with `pytest exercises/08_id3_c45`.

All the data is text. X has shape (n, d): n rows of d attributes, such as "sun" or "rain".
x is one column of X, and y holds the labels. Both have shape (n,).
No function may change its arguments.
"""

import numpy as np


def entropy(y: np.ndarray) -> float:
    """How unsure we are of a label, in bits: 0 if they are all the same.

        H(y) = -Σ p log₂(p)

    The sum has a term for each different label, and p is the share of the rows with that label.
    With no rows at all, the result is 0.

    >>> entropy(np.array(["bus", "bus", "bike", "walk"]))  # 1/2 · 1 + 1/4 · 2 + 1/4 · 2
    1.5
    """
    ### BEGIN SOLUTION
    _, counts = np.unique(y, return_counts=True)
    shares = counts / len(y)
    return -np.sum(shares * np.log2(shares))
    ### END SOLUTION


def information_gain(x: np.ndarray, y: np.ndarray) -> float:
    """How many bits of doubt about y go away when we are told x.

        gain = H(y) - Σ (n_v / n) · H(the labels of the rows where x is v)

    The sum has a term for each different value v in x, and n_v rows have that value.

    >>> x, y = np.array(["sun", "sun", "rain", "fog"]), np.array(["bike", "bus", "bus", "bike"])
    >>> information_gain(x, y)  # 1 - (2/4 · 1 + 1/4 · 0 + 1/4 · 0)
    0.5
    """
    ### BEGIN SOLUTION
    groups = [y[x == value] for value in np.unique(x)]
    return entropy(y) - sum(len(group) / len(y) * entropy(group) for group in groups)
    ### END SOLUTION


def gain_ratio(x: np.ndarray, y: np.ndarray) -> float:
    """The information gain for each bit that it takes to state x.

        ratio = gain / H(x)

    If x has only one value, H(x) is 0, and the ratio counts as 0.

    >>> x, y = np.array(["sun", "snow", "rain", "fog"]), np.array(["bike", "bus", "bus", "walk"])
    >>> gain_ratio(x, y)  # 1.5 / 2
    0.75
    """
    ### BEGIN SOLUTION
    return information_gain(x, y) / entropy(x) if len(set(x)) > 1 else 0.0
    ### END SOLUTION


def id3_attribute(X: np.ndarray, y: np.ndarray) -> int | None:
    """ID3's choice: the number of the column with the highest information gain.

    The candidates are the columns with at least two different values. Returns the best of them,
    even if its gain is 0, or None if there are no candidates. In a tie, any winner is right.

    >>> X = np.array([["hot", "sun"], ["hot", "rain"], ["cold", "sun"]])
    >>> id3_attribute(X, np.array(["bike", "bus", "bike"]))
    1
    """
    ### BEGIN SOLUTION
    gains = {j: information_gain(x, y) for j, x in enumerate(X.T) if len(set(x)) > 1}
    return max(gains, key=gains.get, default=None)
    ### END SOLUTION


def c45_attribute(X: np.ndarray, y: np.ndarray) -> int | None:
    """C4.5's choice: the highest gain ratio, among the columns with at least the average gain.

    1. The candidates are the columns with at least two different values.
    2. Average the candidates' information gains. Keep those whose gain is at least
       that average minus 1e-9, a margin which stops rounding from shutting out equal gains.
    3. Of those that are kept, return the number of the column with the highest gain ratio.

    Returns None only if there are no candidates. In a tie, any winner is right.

    >>> X = np.array([["Mon", "sun"], ["Tue", "sun"], ["Wed", "rain"], ["Thu", "rain"]])
    >>> c45_attribute(X, np.array(["bike", "bike", "bus", "bus"]))  # Both gain 1. Ratios: 1/2, 1.
    1
    >>> c45_attribute(X, np.array(["bike", "walk", "bus", "bus"]))  # Gains: 3/2, 1. Ratios: 3/4, 1.
    0
    """
    ### BEGIN SOLUTION
    gains = {j: information_gain(x, y) for j, x in enumerate(X.T) if len(set(x)) > 1}
    if not gains:
        return None
    average = sum(gains.values()) / len(gains)
    kept = [j for j, gain in gains.items() if gain >= average - 1e-9]
    return max(kept, key=lambda j: gain_ratio(X[:, j], y))
    ### END SOLUTION


def build_tree(X: np.ndarray, y: np.ndarray, rule: str = "id3") -> dict | str:
    """Grow a tree, choosing the attribute at every node by the rule "id3" or "c45".

    A node is a leaf when all its labels are the same, or when the rule chooses None, and only
    then. A leaf is just the most frequent label among its rows. Any other node is

        {"attribute": a column number in X, "default": a label, "branches": {value: a tree}}

    There is a branch for each value that this node's own rows have in that column. The default is
    the most frequent label among those rows. When labels tie, any of the winners is right.

    >>> build_tree(np.array([["sun"], ["rain"], ["sun"]]), np.array(["bike", "bus", "bike"]))
    {'attribute': 0, 'default': 'bike', 'branches': {'rain': 'bus', 'sun': 'bike'}}
    """
    ### BEGIN SOLUTION
    labels, counts = np.unique(y, return_counts=True)
    majority = str(labels[counts.argmax()])
    choose = id3_attribute if rule == "id3" else c45_attribute
    attribute = None if len(labels) == 1 else choose(X, y)
    if attribute is None:
        return majority
    # Within a branch this column has one value, so it is no candidate and is never asked again.
    x = X[:, attribute]
    branches = {str(v): build_tree(X[x == v], y[x == v], rule) for v in np.unique(x)}
    return {"attribute": attribute, "default": majority, "branches": branches}
    ### END SOLUTION


def predict(tree: dict | str, X: np.ndarray) -> np.ndarray:
    """For each row of X, follow the branches with its values down to a label.

    If a node has no branch for the row's value, the answer is that node's default.
    The tree may be a single leaf. Returns shape (n,).

    >>> tree = {"attribute": 0, "default": "bike", "branches": {"rain": "bus", "sun": "bike"}}
    >>> predict(tree, np.array([["rain"], ["snow"]]))
    array(['bus', 'bike'])
    """
    ### BEGIN SOLUTION
    labels = []
    for row in X:
        node = tree
        while isinstance(node, dict):
            node = node["branches"].get(row[node["attribute"]], node["default"])
        labels.append(node)
    return np.array(labels)
    ### END SOLUTION
