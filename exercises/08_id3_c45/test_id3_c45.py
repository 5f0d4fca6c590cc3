"""The checks that you can run yourself: `pytest exercises/08_id3_c45`.

Grading makes the same checks on other data. Those marked `edge` cost only part of a task's points.
scikit-learn is imported inside the checks that use it, so that the others start at once.
"""

import numpy as np
import pytest

from grader.checks import require

ATOL = 6e-6  # Room for an epsilon, but not for rounding to four places.


def words(text):
    return np.array(text.split())


def letters(text):
    return np.array(list(text))


def table(*columns):
    return np.column_stack(columns)


def node(attribute, default, **branches):
    return {"attribute": attribute, "default": default, "branches": branches}


def library_gain(x, y):
    """Information gain is also called mutual information. scikit-learn uses ln, and we use log₂."""
    from sklearn.metrics import mutual_info_score

    return mutual_info_score(x, y) / np.log(2)


# The lesson's eight mornings.
DATE = words("May1 May2 May3 May4 May5 May6 May7 May8")
SKY = words("sun sun sun sun rain rain rain rain")
WIND = words("calm calm calm gale calm gale calm gale")
RIDE = words("bike bike bike bus bus bus bus bus")
TREE = node(0, "bus", rain="bus", sun=node(1, "bike", calm="bike", gale="bus"))

# Four labels, so two bits to find. In the comments, each attribute's gain and ratio.
FOUR = letters("aabbccdd")
THIRDS = letters("ppppqqrr")  # 1.5 and 1
USELESS = letters("pqpqpqpq")  # 0 and 0
CONSTANT = letters("pppppppp")  # Not a candidate.

# Column 0 has the highest gain. Column 4 has the highest ratio, but a gain below the average.
# Of the columns that C4.5 keeps, 1 has the highest ratio.
CHOICE = table(*map(letters, ["usspsttup", "psspsssrr", "pvpuvprtv", "qpqqpqpqp", "pqppqqppp"]))
CHOICE_LABELS = letters("baaacaaaa")

# The two rules disagree at the root, and again below it.
GROWTH = table(*map(letters, ["ppppqqppppqp", "qtrttqqrqqps", "pqqqqppqpqpp", "qqpppqqpqqqp"]))
GROWTH_LABELS = letters("cbbbbcbbcbca")


def test_entropy_in_bits(student):
    student.entropy.given(words("bus bike")).returns(1.0, atol=ATOL)
    student.entropy.given(words("bus walk bus bike")).returns(1.5, atol=ATOL)


def test_entropy_agrees_with_scikit_learn(student):
    for y in (RIDE, GROWTH_LABELS):
        student.entropy.given(y).returns(library_gain(y, y), atol=ATOL)


@pytest.mark.edge
def test_entropy_of_one_label_or_no_rows(student):
    for y in (words("bus bus bus"), words("bus"), np.array([], dtype=str)):
        student.entropy.given(y).returns(0.0, atol=ATOL)


@pytest.mark.edge
def test_entropy_counts_a_rare_label(student):
    student.entropy.given(letters("a" * 127 + "b")).matches_reference(atol=ATOL)


def test_information_gain_weights_each_group_by_its_size(student):
    student.information_gain.given(THIRDS, FOUR).returns(2 - 4 / 8 * 1, atol=ATOL)


def test_information_gain_agrees_with_scikit_learn(student):
    for x in (SKY, WIND):
        student.information_gain.given(x, RIDE).agrees_with(library_gain, atol=ATOL)


@pytest.mark.edge
def test_information_gain_of_a_constant_and_of_an_id(student):
    student.information_gain.given(CONSTANT, FOUR).returns(0.0, atol=ATOL)
    student.information_gain.given(DATE, FOUR).returns(2.0, atol=ATOL)


@pytest.mark.edge
def test_information_gain_of_a_weak_attribute_with_a_small_group(student):
    x, y = letters("p" * 19 + "qq"), letters("a" + "ab" * 10)
    student.information_gain.given(x, y).matches_reference(atol=ATOL)


def test_gain_ratio_divides_by_the_entropy_of_the_attribute(student):
    student.gain_ratio.given(DATE, FOUR).returns(2 / 3, atol=ATOL)


def test_gain_ratio_agrees_with_scikit_learn(student):
    for x in (WIND, THIRDS):
        ratio = library_gain(x, RIDE) / library_gain(x, x)
        student.gain_ratio.given(x, RIDE).returns(ratio, atol=ATOL)


@pytest.mark.edge
def test_gain_ratio_when_the_attribute_or_the_label_has_one_value(student):
    student.gain_ratio.given(CONSTANT, FOUR).returns(0.0, atol=ATOL)
    student.gain_ratio.given(THIRDS, CONSTANT).returns(0.0, atol=ATOL)


def test_id3_attribute_for_the_mornings(student):
    student.id3_attribute.given(table(WIND, SKY), RIDE).returns(1)
    student.id3_attribute.given(table(DATE, SKY, WIND), RIDE).returns(0)


def test_id3_attribute_has_the_highest_gain(student):
    student.id3_attribute.given(CHOICE[:, [3, 1, 4, 0]], CHOICE_LABELS).returns(3)


@pytest.mark.edge
def test_id3_attribute_may_gain_nothing_but_must_have_two_values(student):
    student.id3_attribute.given(table(CONSTANT, USELESS, THIRDS), FOUR).returns(2)
    student.id3_attribute.given(table(CONSTANT, USELESS, CONSTANT), FOUR).returns(1)


@pytest.mark.edge
def test_id3_attribute_when_there_is_no_candidate(student):
    student.id3_attribute.given(table(CONSTANT, CONSTANT), FOUR).returns(None)


@pytest.mark.edge
def test_id3_attribute_may_be_an_id_and_needs_no_mixed_labels(student):
    student.id3_attribute.given(table(USELESS, DATE), FOUR).returns(1)
    student.id3_attribute.given(table(SKY), CONSTANT).returns(0)


@pytest.mark.edge
def test_id3_attribute_measures_by_weighted_entropy(student):
    X = table(
        *map(
            letters,
            ["sstrqpqsqppt", "ppqprpppqpqq", "rqrrrpsqsrsp", "ppqppqqppppp", "pqpqpqqqqqpq"],
        )
    )
    student.id3_attribute.given(X, letters("baaaaaaabbcb")).returns(2)


def test_c45_attribute_has_the_highest_ratio(student):
    student.c45_attribute.given(table(USELESS, DATE, THIRDS), FOUR).returns(2)


def test_c45_attribute_is_neither_the_highest_gain_nor_the_highest_ratio(student):
    student.c45_attribute.given(CHOICE[:, ::-1], CHOICE_LABELS).returns(3)
    student.c45_attribute.given(CHOICE[:, [1, 0, 2, 3, 4]], CHOICE_LABELS).returns(0)


@pytest.mark.edge
def test_c45_attribute_leaves_constant_columns_out_of_the_average(student):
    student.c45_attribute.given(table(CONSTANT, DATE, THIRDS), FOUR).returns(1)


@pytest.mark.edge
def test_c45_attribute_when_every_gain_equals_the_average(student):
    def is_any_column(column, X, y):
        require(column in range(X.shape[1]), "the columns are all the same, so any is right")

    for n in range(4, 9):
        for x in (DATE, WIND, THIRDS):
            student.c45_attribute.given(table(*[x[-n:]] * 11), FOUR[-n:]).satisfies(is_any_column)


@pytest.mark.edge
def test_c45_attribute_with_one_useless_candidate_or_none(student):
    student.c45_attribute.given(table(CONSTANT, USELESS), FOUR).returns(1)
    student.c45_attribute.given(table(CONSTANT, CONSTANT), FOUR).returns(None)


@pytest.mark.edge
def test_c45_attribute_may_be_an_id_and_needs_no_mixed_labels(student):
    student.c45_attribute.given(table(USELESS, DATE), FOUR).returns(1)
    student.c45_attribute.given(table(SKY), CONSTANT).returns(0)


@pytest.mark.edge
def test_c45_attribute_measures_gain_and_ratio_by_entropy(student):
    X = table(
        *map(
            letters,
            ["pqppqppqqpqq", "pqrqqprpsqrq", "qrqrsqsrprps", "rqpqsspssprr", "sqpprpqppqsq"],
        )
    )
    student.c45_attribute.given(X, letters("cccbbaacbabc")).returns(4)
    X = table(
        *map(
            letters,
            ["ttrpprsrstpq", "spppsrpqpqrs", "qqqrqqqppppp", "pqqpqqpqpppr", "sqqqsqqrrqqq"],
        )
    )
    student.c45_attribute.given(X, letters("acabcbccccbb")).returns(0)


def test_build_tree_for_the_mornings(student):
    student.build_tree.given(table(SKY, WIND), RIDE).returns(TREE)


def test_build_tree_by_id3(student):
    memorised = node(2, "bus", **dict(zip(DATE.tolist(), RIDE.tolist(), strict=True)))
    student.build_tree.given(table(SKY, WIND, DATE), RIDE, rule="id3").returns(memorised)
    student.build_tree.given(GROWTH, GROWTH_LABELS).matches_reference()


def test_build_tree_by_c45_at_every_level(student):
    student.build_tree.given(GROWTH, GROWTH_LABELS, rule="c45").matches_reference()


@pytest.mark.edge
def test_build_tree_that_is_a_single_leaf(student):
    student.build_tree.given(table(words("sun rain")), words("bus bus")).returns("bus")
    X, y = table(words("sun sun sun sun")), words("bike bus bus walk")
    student.build_tree.given(X, y, rule="c45").returns("bus")


@pytest.mark.edge
def test_build_tree_takes_a_split_that_gains_nothing(student):
    X, y = table(letters("pppqqq")), letters("abbabb")
    for rule in ("id3", "c45"):
        student.build_tree.given(X, y, rule=rule).returns(node(0, "b", p="b", q="b"))


@pytest.mark.edge
def test_build_tree_when_labels_tie(student):
    def is_a_winner(leaf, X, y):
        require(isinstance(leaf, str) and leaf in y, "it should be a leaf with either label")

    student.build_tree.given(table(words("sun sun")), words("bike bus")).satisfies(is_a_winner)


@pytest.mark.edge
def test_build_tree_goes_on_until_the_labels_are_the_same(student):
    for y in (letters("aab"), letters("a" * 127 + "b")):
        student.build_tree.given(table(y), y).returns(node(0, "a", a="a", b="b"))


@pytest.mark.edge
def test_build_tree_has_no_limit_on_its_depth(student):
    y = letters("abbcccddddeeeeeffffffggggggg")
    X = np.where(y[:, None] == letters("gfedcb"), "yes", "no")  # It takes all six questions.
    student.build_tree.given(X, y).matches_reference()


@pytest.mark.edge
def test_build_tree_keeps_to_the_rules_on_candidates(student):
    X = table(*map(letters, ["pqqppqqqpq", "prqqprqqqr", "pqqprpqqrq", "pppppppppp"]))
    student.build_tree.given(X, letters("baaabaacba"), rule="c45").matches_reference()
    X = table(letters("pppppp"), letters("pppqqq"))
    student.build_tree.given(X, letters("abbabb")).returns(node(1, "b", p="b", q="b"))


def test_predict_for_the_mornings(student):
    student.predict.given(TREE, table(SKY, WIND)).returns(RIDE)


def test_predict_reaches_every_leaf(student):
    tree = node(1, "tram", p="bus", q=node(0, "bike", p="walk", q=node(2, "car", p="scooter")))
    X = table(letters("qpq"), letters("pqq"), letters("qqp"))
    student.predict.given(tree, X).returns(words("bus walk scooter"))


@pytest.mark.edge
def test_predict_an_unseen_value_with_the_default_of_its_node(student):
    X = table(words("sun snow"), words("breeze calm"))
    tree = node(0, "walk", rain="bus", sun=node(1, "tram", calm="bike", gale="bus"))
    student.predict.given(tree, X).returns(words("tram walk"))


@pytest.mark.edge
def test_predict_with_a_single_leaf(student):
    student.predict.given("walk", table(words("sun rain"))).returns(words("walk walk"))


@pytest.mark.edge
def test_predict_with_your_own_tree(student):
    tree = student.build_tree.own_result(table(SKY, WIND), RIDE)
    student.predict.given(tree, table(SKY, WIND)).returns(RIDE)
