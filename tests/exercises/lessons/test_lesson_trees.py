import pytest


@pytest.mark.parametrize(
    "name", ["08_id3_c45", "09_cart", "10_regression_tree", "11_random_forest"]
)
def test_the_things_to_try_begin_by_fetching_the_figures_data(lesson, name):
    trees, names = lesson(name), {}
    exec(trees.text.rpartition("```python")[2].partition("```")[0], names)
    figure = trees.figure
    assert all((names[each] == figure[each]).all() for each in ("X", "y", "X_new", "y_new"))
