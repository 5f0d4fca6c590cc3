import numpy as np

SHOPS, RETURNED = np.array(list("ABAABC")), np.array([1, 0, 1, 0, 0, 1])
FLATS, RENTS = np.array([[1.0, 0], [3, 0], [1, 1], [3, 1]]), np.array([-6.0, 2, -2, 10])


def test_the_numbers_in_the_lesson(lesson):
    catboost = lesson("15_catboost")
    ours, parcels = catboost.reference, catboost.figure
    (rooms, balcony), values = ours.grow_tree(FLATS, -RENTS, np.ones(4), [[2], [0.5]], 2, 1)
    assert (rooms, balcony) == ((0, 2), (1, 0.5))

    def quality(*splits):
        leaves = ours.leaf_index(FLATS, splits)
        return np.sum(np.bincount(leaves, RENTS) ** 2 / (np.bincount(leaves) + 1))

    shops, y = parcels["shops"][parcels["old"]], parcels["returned"][parcels["old"]]
    plain = ours.target_statistics(shops, y, shops, parcels["PRIOR"])
    ordered = ours.ordered_statistics(shops, y, np.arange(len(y)), parcels["PRIOR"])

    catboost.quotes(
        *ours.target_statistics(SHOPS, RETURNED, SHOPS, 0.5),
        *ours.ordered_statistics(SHOPS, RETURNED, np.arange(6), 0.5),
        *(quality(rooms), quality(balcony), quality(rooms, balcony), *values),
        *(curve[-1] for each in (plain, ordered) for curve in parcels["losses"](ours, each)),
        *(len(y), np.log(2)),
    )


def test_the_things_to_try(lesson):
    ours, ids = lesson("15_catboost").reference, np.arange(6)
    assert ((ours.target_statistics(ids, RETURNED, ids, 0.5) > 0.5) == RETURNED).all()
    assert (ours.ordered_statistics(ids, RETURNED, ids, 0.5) == 0.5).all()

    others = ours.smoothed_mean(RETURNED.sum() - RETURNED, 5, 0.5, 1)
    assert ((others == others.min()) == RETURNED).all()

    y = np.random.default_rng(0).integers(2, size=200)
    sorted_by_label = ours.ordered_statistics(np.zeros(200), y, np.argsort(y), 0.5)
    assert np.corrcoef(sorted_by_label, y)[0, 1] > 0.5
