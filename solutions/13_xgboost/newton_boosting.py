"""XGBoost: trees grown from gradients and Hessians, with a price on every leaf.

The lesson is in README.md. Check your work with `pytest exercises/13_xgboost`.

X has shape (n, d). y, scores, g and h have shape (n,), and every h is positive.
G and H are the sums of g and h over some rows. No function may change its arguments.

A tree is made of dicts. A leaf is {"weight": w}, and any other node is

    {"weight": w, "feature": j, "threshold": t, "gain": gain, "left": tree, "right": tree}

A row x goes left if x[j] < t, and right otherwise. The inequality is strict, as in XGBoost.
"""

import numpy as np

MIN_GAIN = 1e-6  # A gain no larger than this may be mere rounding.


def leaf_weight(G: float, H: float, l2: float) -> float:
    """The best amount to add to the scores of the rows in a leaf.

        weight = -G / (H + l2)

    >>> leaf_weight(-10.0, 2.0, l2=3.0)
    2.0
    """
    ### BEGIN SOLUTION
    return -G / (H + l2)
    ### END SOLUTION


def gradients(y: np.ndarray, scores: np.ndarray, loss: str) -> tuple[np.ndarray, np.ndarray]:
    """The first and second derivative of each row's loss, with respect to its score.

        loss is "squared":    g = score - y    h = 1
        loss is "logistic":   g = p - y        h = p (1 - p)    where p = 1 / (1 + e^(-score))

    With the logistic loss, y holds 0s and 1s. Returns (g, h), each of shape (n,).

    >>> gradients(np.array([1, 0]), np.array([0.0, np.log(3)]), "logistic")
    (array([-0.5, 0.75]), array([0.25, 0.1875]))
    """
    ### BEGIN SOLUTION
    if loss == "squared":
        return scores - y, np.ones(len(y))
    p = 1 / (1 + np.exp(-scores))
    return p - y, p * (1 - p)
    ### END SOLUTION


def split_gain(G_left: float, H_left: float, G_right: float, H_right: float, l2: float) -> float:
    """How much better two leaves are than one leaf with all their rows. It can be negative.

        gain = G_left² / (H_left + l2) + G_right² / (H_right + l2) - G² / (H + l2)

    G and H are the sums over both sides. As in the library, there is no factor of 1/2.

    >>> split_gain(2.0, 1.0, -10.0, 3.0, l2=1.0)  # 2 + 25 - 12.8
    14.2
    """
    ### BEGIN SOLUTION
    apart = G_left**2 / (H_left + l2) + G_right**2 / (H_right + l2)
    together = (G_left + G_right) ** 2 / (H_left + H_right + l2)
    return apart - together
    ### END SOLUTION


def best_split(
    X: np.ndarray, g: np.ndarray, h: np.ndarray, l2: float, min_child_weight: float
) -> tuple[int, float, float] | None:
    """The allowed split with the largest gain, as (feature, threshold, gain).

    A feature's thresholds are the midpoints between its neighbouring distinct values.
    A split is allowed if, on each side, the sum of h is at least min_child_weight.
    Returns None if no allowed split has a gain above MIN_GAIN. Any best split is right.

    >>> X = np.array([[1.0], [2.0], [3.0], [4.0]])
    >>> best_split(X, np.array([3.0, 0.0, -4.0, -5.0]), np.ones(4), l2=1.0, min_child_weight=1.0)
    (0, 2.5, 22.8)
    """
    ### BEGIN SOLUTION
    best, best_gain = None, MIN_GAIN
    for feature, column in enumerate(X.T):
        order = np.argsort(column)
        values, G, H = column[order], np.cumsum(g[order]), np.cumsum(h[order])
        for i in np.flatnonzero(values[:-1] < values[1:]):  # Equal values cannot be parted.
            G_right, H_right = G[-1] - G[i], H[-1] - H[i]
            gain = split_gain(G[i], H[i], G_right, H_right, l2)
            if min(H[i], H_right) >= min_child_weight and gain > best_gain:
                best, best_gain = (feature, (values[i] + values[i + 1]) / 2, gain), gain
    return best
    ### END SOLUTION


def grow_tree(
    X: np.ndarray, g: np.ndarray, h: np.ndarray, max_depth: int, l2: float, min_child_weight: float
) -> dict:
    """Take the best split, and grow a tree on each side of it in the same way.

    A node is a leaf if it is at max_depth (the root is at depth 0), or if it has no best split.
    Every node, leaf or not, holds the leaf weight of its rows: pruning may yet make it a leaf.
    The top of this file shows the keys.

    >>> grow_tree(np.array([[1.0], [3.0]]), np.array([2.0, -2.0]), np.ones(2), 1, 1.0, 1.0)
    {'weight': 0.0, 'feature': 0, 'threshold': 2.0, 'gain': 4.0,
     'left': {'weight': -1.0}, 'right': {'weight': 1.0}}
    """
    ### BEGIN SOLUTION
    node = {"weight": leaf_weight(g.sum(), h.sum(), l2)}
    split = best_split(X, g, h, l2, min_child_weight) if max_depth > 0 else None
    if split is None:
        return node
    feature, threshold, gain = split
    node.update(feature=feature, threshold=threshold, gain=gain)
    goes_left = X[:, feature] < threshold
    for side, rows in [("left", goes_left), ("right", ~goes_left)]:
        node[side] = grow_tree(X[rows], g[rows], h[rows], max_depth - 1, l2, min_child_weight)
    return node
    ### END SOLUTION


def prune(tree: dict, gamma: float) -> dict:
    """The tree without the splits that do not pay their price, gamma.

    Work from the bottom up. If a node's children are both leaves once they have been pruned,
    and its gain is less than gamma, it becomes a leaf with its own weight and no other key.
    So a weak split stays if a strong one hangs below it. Leave the tree you were given as it is.

    >>> stump = {"weight": 0.5, "feature": 0, "threshold": 2.0, "gain": 4.0,
    ...          "left": {"weight": -1.0}, "right": {"weight": 1.0}}
    >>> prune(stump, gamma=5.0)
    {'weight': 0.5}
    """
    ### BEGIN SOLUTION
    if "feature" not in tree:
        return tree
    left, right = prune(tree["left"], gamma), prune(tree["right"], gamma)
    if "feature" not in left and "feature" not in right and tree["gain"] < gamma:
        return {"weight": tree["weight"]}
    return {**tree, "left": left, "right": right}
    ### END SOLUTION


def predict(trees: list[dict], X: np.ndarray, learning_rate: float) -> np.ndarray:
    """Each row's score: learning_rate times the sum of the weights of the leaves that it reaches.

    A row that is exactly on a threshold goes right. Returns shape (n,), all 0 if there is no tree.

    >>> stump = {"weight": 0.5, "feature": 0, "threshold": 2.0, "gain": 4.0,
    ...          "left": {"weight": -1.0}, "right": {"weight": 1.0}}
    >>> predict([stump, {"weight": 3.0}], np.array([[1.0], [2.0]]), learning_rate=0.5)
    array([1.0, 2.0])
    """
    ### BEGIN SOLUTION
    totals = np.zeros(len(X))
    for tree in trees:
        for i, row in enumerate(X):
            node = tree
            while "feature" in node:
                node = node["left"] if row[node["feature"]] < node["threshold"] else node["right"]
            totals[i] += node["weight"]
    return learning_rate * totals
    ### END SOLUTION


def fit(
    X: np.ndarray,
    y: np.ndarray,
    loss: str = "squared",
    n_rounds: int = 10,
    learning_rate: float = 0.3,
    max_depth: int = 3,
    l2: float = 1.0,
    gamma: float = 0.0,
    min_child_weight: float = 1.0,
) -> tuple[list[dict], np.ndarray]:
    """Boost. Every row's score starts at 0, and each of n_rounds rounds adds one tree.

    In a round, grow a tree from the gradients at the current scores, and prune it.
    Then add learning_rate times the weight of each row's leaf to that row's score.
    Returns (trees, scores): the pruned trees, whose weights are not multiplied by
    learning_rate, and the final scores of the rows of X.

    >>> fit(np.array([[1.0], [3.0]]), np.array([3.0, 6.0]), n_rounds=2, learning_rate=0.5, gamma=9)
    ([{'weight': 3.0}, {'weight': 2.0}], array([2.5, 2.5]))
    """
    ### BEGIN SOLUTION
    trees, scores = [], np.zeros(len(y))
    for _ in range(n_rounds):
        g, h = gradients(y, scores, loss)
        tree = prune(grow_tree(X, g, h, max_depth, l2, min_child_weight), gamma)
        trees.append(tree)
        scores = scores + predict([tree], X, learning_rate)
    return trees, scores
    ### END SOLUTION
