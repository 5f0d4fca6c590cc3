"""The trees that your ID3 and C4.5 grow when one column is an id: `grader show 08`."""

from itertools import product

import numpy as np
from sklearn.metrics import mutual_info_score

from grader.course.figures import BLACK, BLUE, GREY, ORANGE, setting

NEEDS = (
    "entropy", "information_gain", "gain_ratio", "id3_attribute", "c45_attribute", "build_tree",
    "predict",
)  # fmt: skip
N_DATES = setting("dates", 18, (2, 18), "The different dates that the 18 mornings share")
RULES = {"id3": "ID3", "c45": "C4.5"}
NAMES = ("date", "sky", "wind", "socks")


def mornings(first_date):
    """One of each kind. You cycle in the sun, and under cloud if it is calm."""
    kinds = np.array([*product(["sun", "cloud", "rain"], ["calm", "gale"], ["red", "grey", "odd"])])
    kinds = np.random.default_rng(first_date).permutation(kinds)
    sky, wind, _ = kinds.T
    cycles = (sky == "sun") | ((sky == "cloud") & (wind == "calm"))
    dates = [f"{first_date + day % N_DATES:02}" for day in range(len(kinds))]
    return np.column_stack([dates, kinds]), np.where(cycles, "bike", "bus")


X, y = mornings(first_date=1)
X_new, y_new = mornings(first_date=len(y) + 1)


def draw(student, figure):
    figure.set_size_inches(10, 5)
    panels = figure.subplot_mosaic([["scores", "id3"], ["scores", "c45"]], width_ratios=[1, 2],
                                   height_ratios=[2, 3])  # fmt: skip
    draw_scores(student, panels["scores"])
    for rule, name in RULES.items():
        tree = student.build_tree(X, y, rule)
        right = np.sum(np.array(student.predict(tree, X_new)) == y_new)
        panels[rule].set_title(f"Your {name} tree: right on {right} of {len(y_new)} new mornings")
        panels[rule].set_axis_off()
        for node in nodes_of(tree):
            draw_node(panels[rule], *node)
        panels[rule].margins(0.03, 0.15)


def play(student, figure):
    """Your finished trees, node by node in the order of a recursion."""
    figure.set_size_inches(10, 5)
    for axes, (rule, name) in zip(figure.subplots(2, 1), reversed(RULES.items()), strict=True):
        axes.set_title(f"Your {name} tree", loc="left")
        axes.set_axis_off()
        nodes = list(nodes_of(student.build_tree(X, y, rule)))
        axes.set(xlim=(0, 1), ylim=(-0.3 - max(node[2] for node in nodes), 0.3))
        for tree, *place, above in nodes:
            draw_node(axes, tree, *place, above)
            yield
            where = f"where {above[1]} is {above[2]}" if above else "at the root"
            yield f"{name}, {where}: {'ask' if isinstance(tree, dict) else 'say'} {text_of(tree)}"


def draw_scores(student, axes):
    places = np.arange(len(NAMES))
    gains = [student.information_gain(x, y) for x in X.T]
    ratios = [student.gain_ratio(x, y) for x in X.T]
    axes.bar(places - 0.2, gains, 0.4, color=BLUE, label="your gain")
    axes.bar(places + 0.2, ratios, 0.4, color=ORANGE, hatch="//", label="your gain ratio")
    average = np.full(len(NAMES), np.mean(gains))  # The guard never compares it with a ratio.
    axes.hlines(average, places - 0.4, places, color=BLACK, linestyle=":", label="average gain")

    shared = np.array([mutual_info_score(x, y) for x in X.T])
    own = np.array([mutual_info_score(x, x) for x in X.T])
    axes.plot(places - 0.2, shared / np.log(2), "D", color=BLACK, label="scikit-learn")
    axes.plot(places + 0.2, shared / own, "D", color=BLACK)
    axes.set_xticks(places, NAMES)
    axes.set(xlabel="attribute", ylabel="gain (bits), or ratio", title="Choosing the root")
    axes.legend()


def nodes_of(tree, start=0, end=1, depth=0, above=None):
    """Each node, centred between start and end, whose width is shared out among its branches.

    `above` is the parent's place and attribute, and the value that leads here.
    """
    middle = (start + end) / 2
    yield tree, middle, depth, above
    if isinstance(tree, dict):
        edges = np.linspace(start, end, len(tree["branches"]) + 1)
        for value, left, right in zip(sorted(tree["branches"]), edges, edges[1:], strict=False):
            parent = middle, NAMES[tree["attribute"]], value
            yield from nodes_of(tree["branches"][value], left, right, depth + 1, parent)


def text_of(tree):
    return f"{NAMES[tree['attribute']]}?" if isinstance(tree, dict) else tree


def draw_node(axes, tree, middle, depth, above):
    if above:
        parent, _, value = above
        axes.plot([parent, middle, middle], np.array([1, 0.5, 0]) - depth, color=GREY, lw=0.8)
        blank = {"facecolor": "white", "edgecolor": "none", "pad": 1}
        axes.text(middle, 0.35 - depth, value, ha="center", va="center", size=8, bbox=blank)
    is_leaf, text = not isinstance(tree, dict), text_of(tree)
    colour = {"bike": ORANGE, "bus": BLUE}.get(text, BLACK)
    box = {"boxstyle": "round" if is_leaf else "square", "facecolor": "white", "edgecolor": colour}
    axes.text(middle, -depth, text, ha="center", va="center", size=7 if is_leaf else 10, bbox=box)
