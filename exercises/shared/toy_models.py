"""Models that are no use to a bank, for the checks of the project's cross-validation."""

import numpy as np


def nearest(train, y, new):
    """How much nearer each new row is to a training row labelled 1 than to one labelled 0."""
    distances = 0.0
    for name in train:
        ours, theirs = np.asarray(new[name])[:, None], np.asarray(train[name])
        distances = distances + (ours != theirs if ours.dtype.kind == "U" else abs(ours - theirs))
    y = np.asarray(y)
    return distances[:, y == 0].min(axis=1) - distances[:, y == 1].min(axis=1)


def ladders(k):
    """(table, y, folds). Each of k folds has ten 0s, on rungs 0 to 9, and one 1."""
    folds, rungs = np.divmod(np.arange(11 * k), 11)
    table = {"id": np.arange(11.0 * k), "fold": 1.0 * folds, "rung": 1.0 * rungs}
    return table, (rungs == 10).astype(int), folds


def scoring(*aucs):
    """A model that gets these AUCs, in tenths, on the folds of `ladders`."""

    def model(train, y, new):
        rungs, folds = np.asarray(new["rung"]), np.asarray(new["fold"], dtype=int)
        return np.where(rungs == 10, 10 * np.array(aucs)[folds] - 0.5, rungs)

    return model


def memory(train, y, new):
    """A model that is perfect on the rows of `ladders` that it has seen, and knows no others."""
    seen = dict(zip(train["id"], y, strict=True))
    return np.array([seen.get(each, 0.5) for each in new["id"]])
