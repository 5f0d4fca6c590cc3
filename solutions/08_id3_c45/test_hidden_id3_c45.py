"""Tables are fixed patterns in random words, so that no seed brings a tie or a near miss."""

import numpy as np
import pytest
from sklearn.metrics import mutual_info_score

from grader.checks import require

ATOL = 6e-6  # Room for an epsilon, but not for rounding to four places.
WORDS = np.array(
    ["ash", "badger", "bramble", "elm", "fern", "heron", "kingfisher", "otter", "ox", "wren", "yew"]
)

# Column 0 has the highest gain, and 3 the lowest. C4.5 keeps 0, 1 and 2, of which 1 has the highest
# ratio and 2 the lowest. Column 4 has the highest ratio of all, and a gain below the average.
CHOICE = ("055524153120", "221122320313", "560210415516", "011101001000", "001001010001")
CHOICE_LABELS = "202202022021"
CONSTANT = "0" * 12

# The two rules disagree at the root and below it. No scores or labels tie at any node.
GROWTH = ("1111101110111010", "0414044434400042", "0001011110001100", "1111110111111100")
GROWTH_LABELS = "2102121210112210"


def words(rng, digits):
    """A word for each digit. Their alphabetical order is that of the digits."""
    return np.sort(rng.choice(WORDS, 7, replace=False))[[int(digit) for digit in digits]]


def table(rng, *columns):
    return np.column_stack([words(rng, digits) for digits in columns])


def related_columns(rng, n, n_values):
    """An attribute with groups of unequal size, and three labels that partly follow it."""
    x = np.arange(n) ** 2 * n_values // n**2
    y, order = np.where(np.arange(n) % 4 == 0, np.arange(n), x) % 3, rng.permutation(n)
    return words(rng, x[order]), words(rng, y[order])


def library_gain(x, y):
    nats = mutual_info_score(x, y)
    return nats / np.log(2)


def test_entropy_agrees_with_scikit_learn(student, rng):
    for digits in ("0100", "21022120222", "6031452630066"):
        y = words(rng, digits)
        student.entropy.given(y).returns(library_gain(y, y), atol=ATOL)


@pytest.mark.edge
def test_entropy_of_one_label_or_no_rows(student, rng):
    for digits in ("00000", "0", ""):
        student.entropy.given(words(rng, digits)).returns(0.0, atol=ATOL)


@pytest.mark.edge
def test_entropy_counts_a_rare_label(student, rng):
    y = rng.permutation(words(rng, "0" * 120 + "1"))
    student.entropy.given(y).matches_reference(atol=ATOL)


def test_information_gain_agrees_with_scikit_learn(student, rng):
    for n, n_values in [(25, 2), (40, 5)]:
        x, y = related_columns(rng, n, n_values)
        student.information_gain.given(x, y).agrees_with(library_gain, atol=ATOL)


@pytest.mark.edge
def test_information_gain_of_a_constant_and_of_an_id(student, rng):
    y = words(rng, "0112101")
    for digits in ("0000000", "0123456"):
        student.information_gain.given(words(rng, digits), y).agrees_with(library_gain, atol=ATOL)


@pytest.mark.edge
def test_information_gain_of_a_weak_attribute_with_a_small_group(student, rng):
    x, y = words(rng, "00" + "1" * 21), words(rng, "01" * 11 + "0")
    student.information_gain.given(x, y).agrees_with(library_gain, atol=ATOL)


def test_gain_ratio_agrees_with_scikit_learn(student, rng):
    for n, n_values in [(25, 2), (40, 6)]:
        x, y = related_columns(rng, n, n_values)
        student.gain_ratio.given(x, y).returns(library_gain(x, y) / library_gain(x, x), atol=ATOL)


@pytest.mark.edge
def test_gain_ratio_when_the_attribute_or_the_label_has_one_value(student, rng):
    constant, varied = words(rng, "0000"), words(rng, "0112")
    student.gain_ratio.given(constant, varied).returns(0.0, atol=ATOL)
    student.gain_ratio.given(varied, constant).returns(0.0, atol=ATOL)


def test_id3_attribute_has_the_highest_gain(student, rng):
    X, y = table(rng, *CHOICE), words(rng, CHOICE_LABELS)
    best = np.argmax([library_gain(x, y) for x in X.T])
    for place in (0, 2, 4):
        student.id3_attribute.given(np.roll(X, place - best, axis=1), y).returns(place)


@pytest.mark.edge
def test_id3_attribute_may_gain_nothing_but_must_have_two_values(student, rng):
    X, y = table(rng, "0000", "0000", "0101", "0000", "0001"), words(rng, "0011")
    student.id3_attribute.given(X, y).returns(4)
    student.id3_attribute.given(X[:, :4], y).returns(2)


@pytest.mark.edge
def test_id3_attribute_when_there_is_no_candidate(student, rng):
    student.id3_attribute.given(table(rng, "000", "000"), words(rng, "011")).returns(None)


@pytest.mark.edge
def test_id3_attribute_may_be_an_id_and_needs_no_mixed_labels(student, rng):
    X = table(rng, "0000", "0101", "0123")
    student.id3_attribute.given(X, words(rng, "0011")).returns(2)
    student.id3_attribute.given(X[:, :2], words(rng, "0000")).returns(1)


@pytest.mark.edge
def test_id3_attribute_measures_by_weighted_entropy(student, rng):
    X = table(rng, "021020002120", "320130110312", "010111100100", "021211020011", "214440432241")
    student.id3_attribute.given(X, words(rng, "001022101010")).returns(1)


def test_c45_attribute_is_neither_the_highest_gain_nor_the_highest_ratio(student, rng):
    X, y = table(rng, *CHOICE), words(rng, CHOICE_LABELS)
    for place in (0, 2, 4):
        student.c45_attribute.given(np.roll(X, place - 1, axis=1), y).returns(place)


@pytest.mark.edge
def test_c45_attribute_leaves_constant_columns_out_of_the_average(student, rng):
    X = table(rng, CONSTANT, CONSTANT, CONSTANT, *CHOICE)
    student.c45_attribute.given(X, words(rng, CHOICE_LABELS)).returns(4)


@pytest.mark.edge
def test_c45_attribute_when_every_gain_equals_the_average(student, rng):
    def is_any_column(column, X, y):
        require(column in range(X.shape[1]), "the columns are all the same, so any is right")

    # The average of this many equal gains is rounded up about one time in three.
    for n in range(10, 24):
        x, y = related_columns(rng, n, 2)
        X = np.column_stack([x] * (11 + n % 2 * 2))
        student.c45_attribute.given(X, y).satisfies(is_any_column)


@pytest.mark.edge
def test_c45_attribute_with_one_useless_candidate_or_none(student, rng):
    X, y = table(rng, "0000", "0000", "0101"), words(rng, "0011")
    student.c45_attribute.given(X, y).returns(2)
    student.c45_attribute.given(X[:, :2], y).returns(None)


@pytest.mark.edge
def test_c45_attribute_may_be_an_id_and_needs_no_mixed_labels(student, rng):
    X = table(rng, "0000", "0101", "0123")
    student.c45_attribute.given(X, words(rng, "0011")).returns(2)
    student.c45_attribute.given(X[:, :2], words(rng, "0000")).returns(1)


@pytest.mark.edge
def test_c45_attribute_measures_gain_and_ratio_by_entropy(student, rng):
    X = table(rng, "213211322131", "200210012120", "110010101011", "030213030223", "222022011011")
    student.c45_attribute.given(X, words(rng, "221112010121")).returns(3)
    X = table(rng, "311131122111", "011011010002", "111211100000", "300032010123", "442002323401")
    student.c45_attribute.given(X, words(rng, "020121222211")).returns(4)


def test_build_tree_by_id3(student, rng):
    X, y = table(rng, *GROWTH), words(rng, GROWTH_LABELS)
    student.build_tree.given(X, y).matches_reference()
    student.build_tree.given(X[:, ::-1], y, rule="id3").matches_reference()


def test_build_tree_by_c45_at_every_level(student, rng):
    X, y = table(rng, *GROWTH), words(rng, GROWTH_LABELS)
    student.build_tree.given(X, y, rule="c45").matches_reference()


@pytest.mark.edge
def test_build_tree_that_is_a_single_leaf(student, rng):
    X, y = table(rng, "01201", "00110"), words(rng, "01112")
    student.build_tree.given(X, y[[0] * 5]).returns(y[0])
    student.build_tree.given(X[[0] * 5], y, rule="c45").returns(y[1])


@pytest.mark.edge
def test_build_tree_takes_a_split_that_gains_nothing(student, rng):
    X, y = table(rng, "01010101"), words(rng, "00111111")
    for rule in ("id3", "c45"):
        student.build_tree.given(X, y, rule=rule).matches_reference()


@pytest.mark.edge
def test_build_tree_when_labels_tie(student, rng):
    def is_a_winner(leaf, X, y):
        require(isinstance(leaf, str) and leaf in y[1:3], "it should be a most frequent label")

    student.build_tree.given(table(rng, "00000"), words(rng, "01221")).satisfies(is_a_winner)


@pytest.mark.edge
def test_build_tree_goes_on_until_the_labels_are_the_same(student, rng):
    for digits in ("011", "0" + "1" * 120):
        student.build_tree.given(table(rng, digits), words(rng, digits)).matches_reference()


@pytest.mark.edge
def test_build_tree_has_no_limit_on_its_depth(student, rng):
    # Each column tells one label from the rest, and the most frequent label is parted first.
    groups = np.repeat(range(7), range(1, 8))
    X = table(rng, *(groups == np.arange(1, 7)[:, None]))
    student.build_tree.given(X, words(rng, groups)).matches_reference()


@pytest.mark.edge
def test_build_tree_keeps_to_the_rules_on_candidates(student, rng):
    X = table(rng, "0011100010", "1210012010", "1000434342", "0000000000")
    student.build_tree.given(X, words(rng, "0011220111"), rule="c45").matches_reference()
    X = table(rng, "00000000", "01010101")
    student.build_tree.given(X, words(rng, "00111111")).matches_reference()


def three_level_tree(rng):
    """Its labels, from short to long; its values, which every column shares; and the tree."""
    labels, (a, b, c, unseen) = sorted(WORDS, key=len)[-8:], rng.permutation(list("pqrs"))
    third = {"attribute": 1, "default": labels[5], "branches": {a: labels[0], b: labels[7]}}
    second = {"attribute": 0, "default": labels[6], "branches": {a: labels[2], c: third}}
    branches = {a: labels[3], b: second, c: labels[4]}
    tree = {"attribute": 2, "default": labels[1], "branches": branches}
    return np.array(labels), (a, b, c, unseen), tree


def test_predict_reaches_every_leaf(student, rng):
    labels, (a, b, c, _), tree = three_level_tree(rng)
    rows = np.array([[c, a, b], [c, b, b], [a, c, b], [b, c, a], [a, b, c]])
    order = np.append(0, rng.permutation(np.arange(11) % 5))  # The shortest label comes first.
    student.predict.given(tree, rows[order]).returns(labels[[0, 7, 2, 3, 4]][order])


@pytest.mark.edge
def test_predict_an_unseen_value_with_the_default_of_its_node(student, rng):
    labels, (a, b, c, unseen), tree = three_level_tree(rng)
    rows = np.array([[unseen, a, b], [c, c, b], [a, a, unseen], [unseen, unseen, a]])
    student.predict.given(tree, rows).returns(labels[[6, 5, 1, 3]])


@pytest.mark.edge
def test_predict_with_a_single_leaf(student, rng):
    label = rng.choice(WORDS)
    student.predict.given(label, table(rng, "010", "001")).returns(np.full(3, label))


@pytest.mark.edge
def test_predict_with_your_own_tree(student, rng):
    X, y = table(rng, "000111", "012001"), words(rng, "001222")
    student.predict.given(student.build_tree.own_result(X, y), X).returns(y)
