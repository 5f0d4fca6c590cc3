import numpy as np

from tests.support.lessons import with_every_right_answer

KILOMETRES, MINUTES, ONES = np.arange(1.0, 5)[:, None], np.array([-2.0, 0, 4, 6]), np.ones(4)


def test_the_numbers_in_the_lesson(lesson):
    xgboost = lesson("13_xgboost")
    ours, wave, g = xgboost.reference, xgboost.figure, -MINUTES
    tree = ours.grow_tree(KILOMETRES, g, ONES, 2, 1, 1)
    assert "feature" not in tree["right"]
    assert "feature" not in ours.prune(tree, 1)["left"]

    def trees(**penalties):
        return ours.fit(wave["X"], wave["y"], **wave["SETTINGS"], **penalties)[0]

    def error(l2):
        scores = ours.predict(trees(l2=l2), wave["X_new"], wave["SETTINGS"]["learning_rate"])
        return np.mean((scores - wave["y_new"]) ** 2)

    xgboost.quotes(
        *(ours.split_gain(g[:k].sum(), k, g[k:].sum(), 4 - k, 1) for k in (1, 2, 3)),
        *(tree["threshold"], tree["left"]["weight"], tree["right"]["weight"]),
        tree["left"]["gain"],
        ours.split_gain(g[2], 1, g[3], 1, 1),
        *map(error, (0, 30, 300)),
        *(sum(map(wave["count_leaves"], trees(l2=0, gamma=gamma))) for gamma in (0, 1)),
    )


@with_every_right_answer("13_xgboost")
def test_the_things_to_try(lesson, answer):
    tried = lesson("13_xgboost", answer)
    *leaves, (_, _, H), _, pruned = tried.printed()
    assert np.hstack(leaves).tolist() == [8, 8, 8, 1]
    assert H < 1
    assert pruned.tolist() == [4, 1]
    seven_rows, _ = tried.reference.fit(np.arange(7.0)[:, None], np.arange(7) // 4, "logistic")
    assert not any("left" in tree for tree in seven_rows)
    tried.answers_quote()
