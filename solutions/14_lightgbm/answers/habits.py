"""Model-written, with the habits of public code: epsilons, clipping and single precision."""

import numpy as np

MIN_GAIN = 1e-6


def to_bins(X, edges):
    bins = np.zeros(X.shape, dtype=np.uint16)
    for j, own in enumerate(edges):
        bins[:, j] = np.digitize(X[:, j], own, right=True)
    return bins


def bin_edges(x, max_bins):
    values = np.unique(x)
    if len(values) == 1:
        return np.array([])
    if len(values) <= max_bins:
        return (0.5 * (values[:-1] + values[1:])).astype(np.float32)
    return np.unique(np.percentile(x, [100 * k / max_bins for k in range(1, max_bins)]))


def histogram(bins, g, h, n_bins):
    totals = np.zeros((bins.shape[1], n_bins, 3), dtype=np.float32)
    for j in range(bins.shape[1]):
        np.add.at(totals[j], bins[:, j], np.column_stack([g, h, np.ones(len(g))]))
    return totals


def child_histograms(parent, bins, g, h, goes_left):
    left, right = np.flatnonzero(goes_left), np.flatnonzero(~goes_left)
    rows = min(left, right, key=len)
    built = histogram(bins[rows], g[rows], h[rows], parent.shape[1])
    return (built, parent - built) if rows is left else (parent - built, built)


def best_split(totals, l2, min_rows):
    best = None
    for feature, own in enumerate(np.asarray(totals, dtype=float)):
        (G, H, n), (GL, HL, nL) = own.sum(axis=0), own.cumsum(axis=0).T
        gains = GL**2 / (HL + l2 + 1e-8) + (G - GL) ** 2 / (H - HL + l2 + 1e-8)
        gains -= G**2 / (H + l2 + 1e-8)
        gains[(nL < min_rows) | (n - nL < min_rows)] = -np.inf
        if gains.max() > (best[2] if best else MIN_GAIN):
            best = feature, int(gains.argmax()), float(gains.max())
    return best


def grow_tree(bins, g, h, n_bins, max_leaves, l2, min_rows):
    def leaf(rows):
        if len(rows) < 2 * min_rows:
            return rows, None
        return rows, best_split(histogram(bins[rows], g[rows], h[rows], n_bins), l2, min_rows)

    leaves, splits = [leaf(np.arange(len(g)))], []
    while len(leaves) < max_leaves and any(split for _, split in leaves):
        _, k = max((split[2], k) for k, (_, split) in enumerate(leaves) if split)
        rows, (feature, cut, _) = leaves[k]
        splits.append((k, feature, cut))
        leaves[k] = leaf(rows[bins[rows, feature] <= cut])
        leaves.append(leaf(rows[bins[rows, feature] > cut]))
    return splits, np.array([-g[rows].sum() / (h[rows].sum() + l2 + 1e-8) for rows, _ in leaves])


def predict(trees, bins, learning_rate):
    scores = np.zeros(len(bins), dtype=np.float32)
    for splits, weights in trees:
        leaves = np.zeros(len(bins), dtype=np.int32)
        for k, (leaf, feature, cut) in enumerate(splits):
            leaves = np.where((leaves == leaf) & (bins[:, feature] > cut), k + 1, leaves)
        scores += learning_rate * weights[leaves]
    return scores


def fit(
    bins,
    y,
    n_bins,
    loss="squared",
    n_rounds=10,
    learning_rate=0.1,
    max_leaves=8,
    l2=0.0,
    min_rows=1,
):
    trees, scores = [], np.zeros(len(y))
    for _ in range(n_rounds):
        g, h = scores - y, np.ones_like(y)
        if loss == "logistic":
            p = np.clip(1 / (1 + np.exp(-np.clip(scores, -500, 500))), 1e-7, 1 - 1e-7)
            g, h = p - y, p * (1 - p) + 1e-8
        trees.append(grow_tree(bins, g, h, n_bins, max_leaves, l2, min_rows))
        scores += predict([trees[-1]], bins, learning_rate)
    return trees, scores


def goss(g, h, n_top, n_other, order):
    top = set(np.argsort(np.abs(g))[::-1][:n_top])
    others = [row for row in order if row not in top][:n_other]
    weights = np.ones(len(g))
    weights[others] = (1 - n_top / len(g)) / (n_other / len(g) + 1e-8)
    rows = np.array(sorted([*top, *others]))
    return rows, g[rows] * weights[rows], h[rows] * weights[rows]


def find_bundles(bins, max_conflicts):
    bundles, crowds = [], []
    for j in np.lexsort((np.arange(bins.shape[1]), -np.count_nonzero(bins, axis=0))):
        used = (bins[:, j] > 0).astype(int)
        fits = [k for k, crowd in enumerate(crowds) if np.sum(crowd + used > 1) <= max_conflicts]
        if fits:
            bundles[fits[0]].append(int(j))
            crowds[fits[0]] += used
        else:
            bundles.append([int(j)])
            crowds.append(used)
    return [sorted(bundle) for bundle in bundles]


def merge_bundle(bins, sizes):
    offsets = np.cumsum([0] + [size - 1 for size in sizes])
    merged = np.zeros(len(bins), dtype=np.int32)
    for j in range(len(sizes)):
        rows = np.nonzero(bins[:, j])
        merged[rows] = bins[:, j][rows] + offsets[j]
    return merged
