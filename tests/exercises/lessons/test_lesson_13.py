import numpy as np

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


def test_the_things_to_try(lesson):
    ours = lesson("13_xgboost").reference
    corners, y = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array([1, -1, -1, 1.2])
    tree = ours.grow_tree(corners, -y, ONES, 2, 0, 1)
    assert tree["gain"] < 1
    assert ours.prune(tree, 1) == tree

    trees, _ = ours.fit(np.arange(6.0)[:, None], np.repeat([0, 1], 3), "logistic")
    assert not any("feature" in tree for tree in trees)

    late, scores = np.array([-2.0, 0, 4, 60]), np.zeros(4)
    for _ in range(10):
        tree = ours.grow_tree(KILOMETRES, np.sign(scores - late), ONES, 3, 1, 1)
        scores += ours.predict([tree], KILOMETRES, 0.3)
    assert scores[-1] < 5 < 40 < ours.fit(KILOMETRES, late)[1][-1]
