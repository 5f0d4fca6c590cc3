import numpy as np

from tests.support.lessons import with_every_right_answer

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


@with_every_right_answer("15_catboost")
def test_the_things_to_try(lesson, answer):
    tried = lesson("15_catboost", answer)
    plain, on_new, ordered, left_out, in_use = tried.printed()
    assert plain > 0.9 > 0.55 > max(on_new, ordered)
    assert left_out.tolist() == [0, 2]
    assert in_use.tolist() == [16, 41, 41]
    tried.answers_quote()
