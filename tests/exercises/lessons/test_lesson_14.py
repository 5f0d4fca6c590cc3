import numpy as np
import pytest
from matplotlib.figure import Figure

from tests.support.lessons import with_every_right_answer

TEMPERATURES = np.array([3.0, 5, 9, 12, 16, 19, 24, 35])
g, h = -np.array([-6.0, -4, -5, -3, 1, 3, 6, 8]), np.ones(8)


def hill_error(ours, hill, n_bins, max_leaves):
    """The training error of one leaf-wise tree, and the bins."""
    X, y = hill["X"], hill["y"]
    bins = ours.to_bins(X, [ours.bin_edges(column, n_bins) for column in X.T])
    _, scores = ours.fit(bins, y, n_bins, "squared", 1, 1, max_leaves, 0, hill["MIN_ROWS"])
    return hill["error"](scores), bins


def test_the_numbers_in_the_lesson(lesson):
    lightgbm = lesson("14_lightgbm")
    ours, hill = lightgbm.reference, lightgbm.figure
    edges = ours.bin_edges(TEMPERATURES, 4)
    bins = ours.to_bins(TEMPERATURES[:, None], [edges])
    totals = ours.histogram(bins, g, h, 4)
    children = ours.child_histograms(totals, bins, g, h, bins[:, 0] <= 1)
    sample = ours.goss(np.arange(1000.0), np.ones(1000), 200, 100, np.arange(1000))
    error, hill_bins = hill_error(ours, hill, hill["N_BINS"], 16)
    level_wise = hill["level_wise_tree"](hill_bins, hill["DRAWN_DEPTH"])

    lightgbm.quotes(
        *edges,
        *totals.ravel(),
        *(ours.best_split(ours.histogram(1 * (bins > c), g, h, 2), 0, 1)[2] for c in range(3)),
        *(ours.best_split(child, 0, 1)[2] for child in children),
        *ours.grow_tree(bins, g, h, 4, 3, 0, 1)[1],
        *(len(sample[0]), sample[2].max()),
        *(level_wise.get_n_leaves(), hill["error"](level_wise.predict(hill_bins)), error),
    )
    snow_and_pollen = np.array([[0, 1, 2, 0, 0, 0], [0, 0, 0, 1, 2, 3]]).T
    assert ours.merge_bundle(snow_and_pollen, [3, 4]).tolist() == list(range(6))


@pytest.mark.parametrize(("n_bins", "has_crosses"), [(16, True), (4, False)])
def test_the_figure_shows_the_library_only_for_the_same_bins(lesson, n_bins, has_crosses):
    lightgbm, figure = lesson("14_lightgbm"), Figure()
    draw = lightgbm.figure["draw"]
    draw.__globals__["N_BINS"] = n_bins
    draw(lightgbm.reference, figure)
    assert ("LightGBM" in figure.axes[2].get_legend_handles_labels()[1]) == has_crosses


@with_every_right_answer("14_lightgbm")
def test_the_things_to_try(lesson, answer):
    tried = lesson("14_lightgbm", answer)
    fine, coarse, _, plain, one_sided, plain_cubes, one_sided_cubes, bundles = tried.printed()
    assert coarse[0] < fine[0] and coarse[1] > fine[1]
    assert one_sided > plain and one_sided_cubes < plain_cubes
    assert bundles.tolist() == [27, 3, 12, 12]
    tried.answers_quote()
