"""Model-written, as a beginner might: loops and lists, with every leaf searched again each step."""

import math

import numpy as np

MIN_GAIN = 1e-6


def to_bins(X, edges):
    return np.array(
        [[len([e for e in edges[j] if e < row[j]]) for j in range(len(row))] for row in X]
    )


def bin_edges(x, max_bins):
    values = sorted(set(x))
    if len(values) <= max_bins:
        return [(values[i] + values[i + 1]) / 2 for i in range(len(values) - 1)]
    x = sorted(x)
    edges = []
    for k in range(1, max_bins):
        position = k * (len(x) - 1) / max_bins
        low = math.floor(position)
        edge = x[low] + (position - low) * (x[low + 1] - x[low])
        if edge not in edges:
            edges.append(edge)
    return edges


def histogram(bins, g, h, n_bins):
    result = np.zeros((bins.shape[1], n_bins, 3))
    for i in range(len(bins)):
        for j in range(bins.shape[1]):
            result[j][bins[i][j]][0] += g[i]
            result[j][bins[i][j]][1] += h[i]
            result[j][bins[i][j]][2] += 1
    return result


def child_histograms(parent, bins, g, h, goes_left):
    lefts = [i for i in range(len(g)) if goes_left[i]]
    rights = [i for i in range(len(g)) if not goes_left[i]]
    if len(lefts) <= len(rights):
        left = histogram(bins[lefts], g[lefts], h[lefts], len(parent[0]))
        return [left, parent - left]
    right = histogram(bins[rights], g[rights], h[rights], len(parent[0]))
    return [parent - right, right]


def best_split(totals, l2, min_rows):
    best = None
    for j in range(len(totals)):
        for cut in range(len(totals[j]) - 1):
            GL, HL, nL = sum(totals[j][: cut + 1])
            GR, HR, nR = sum(totals[j][cut + 1 :])
            if nL < min_rows or nR < min_rows:
                continue
            gain = GL**2 / (HL + l2) + GR**2 / (HR + l2) - (GL + GR) ** 2 / (HL + HR + l2)
            if gain > MIN_GAIN and (best is None or gain > best[2]):
                best = [j, cut, gain]
    return best


def grow_tree(bins, g, h, n_bins, max_leaves, l2, min_rows):
    leaves = [list(range(len(g)))]
    splits = []
    while len(leaves) < max_leaves:
        best = None
        for number, rows in enumerate(leaves):
            split = best_split(histogram(bins[rows], g[rows], h[rows], n_bins), l2, min_rows)
            if split is not None and (best is None or split[2] > best[3]):
                best = [number, *split]
        if best is None:
            break
        number, j, cut, _ = best
        splits.append([number, j, cut])
        leaves.append([i for i in leaves[number] if bins[i][j] > cut])
        leaves[number] = [i for i in leaves[number] if bins[i][j] <= cut]
    return splits, np.array([-sum(g[rows]) / (sum(h[rows]) + l2) for rows in leaves])


def predict(trees, bins, learning_rate):
    scores = []
    for row in bins:
        total = 0
        for splits, weights in trees:
            leaf = 0
            for k in range(len(splits)):
                if splits[k][0] == leaf and row[splits[k][1]] > splits[k][2]:
                    leaf = k + 1
            total += weights[leaf]
        scores.append(total * learning_rate)
    return np.array(scores)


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
    trees = []
    for _ in range(n_rounds):
        g, h = [], []
        for score, target in zip(predict(trees, bins, learning_rate), y):
            if loss == "squared":
                g.append(score - target)
                h.append(1.0)
            else:
                p = 1 / (1 + math.exp(-score))
                g.append(p - target)
                h.append(p * (1 - p))
        trees.append(grow_tree(bins, np.array(g), np.array(h), n_bins, max_leaves, l2, min_rows))
    return trees, predict(trees, bins, learning_rate)


def goss(g, h, n_top, n_other, order):
    top = sorted(range(len(g)), key=lambda i: abs(g[i]), reverse=True)[:n_top]
    factor = {i: 1 for i in top}
    for i in order:
        if i not in factor and len(factor) < n_top + n_other:
            factor[i] = (len(g) - n_top) / n_other
    rows = sorted(factor)
    return rows, [g[i] * factor[i] for i in rows], [h[i] * factor[i] for i in rows]


def find_bundles(bins, max_conflicts):
    used = [sum(1 for row in bins if row[j] != 0) for j in range(len(bins[0]))]
    bundles = []
    for j in sorted(range(len(used)), key=lambda j: (-used[j], j)):
        placed = False
        for bundle in bundles:
            crowded = [row for row in bins if len([k for k in bundle + [j] if row[k]]) >= 2]
            if not placed and len(crowded) <= max_conflicts:
                bundle.append(j)
                placed = True
        if not placed:
            bundles.append([j])
    return bundles


def merge_bundle(bins, sizes):
    merged = []
    for row in bins:
        code = 0
        for j in range(len(row)):
            if row[j] > 0:
                code = sum(sizes[:j]) - j + row[j]
        merged.append(code)
    return merged
