import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.reading.article import render
from grader.reading.formulas import typeset


@pytest.mark.parametrize(
    ("markdown", "problem"),
    [
        ("a\n\nb\nc $\\fraq{1}{2}$", r"line 4: cannot typeset `\fraq{1}{2}`"),
        ("a\n\n```math\n\\frac{1}{2\n```", "line 3: cannot typeset"),
        ("$$\nx^\n$$", "line 1: cannot typeset"),
        ("| a |\n|---|\n| $\\begin{foo}$ |", "line 3: cannot typeset"),
        (r"Unclosed $\alpha here", r"line 1: \alpha is outside any formula"),
        (r"Spaced $ \alpha $", r"line 1: \alpha is outside any formula"),
        (r"Other marks \(\alpha\)", r"line 1: \alpha is outside any formula"),
        ("<details>\n$\\alpha$\n</details>", "line 1: a formula is inside HTML"),
        ("Spaced $ x^2 $", "line 1: $ x^ is outside any formula"),
    ],
)
def test_latex_that_would_show_is_a_problem(markdown, problem):
    (found,) = render(markdown).problems
    assert found.startswith(problem)


@pytest.mark.parametrize(
    ("markdown", "formulas"),
    [
        (r"<!-- Was $\alpha$. -->", 0),
        ("From $5 to $10, or $5-$10.", 0),
        (r"In C:\Users\ada, `$\alpha$` is code.", 0),
        ("```python\n'$x$ <b>'\n```\n```nonesuch\n<b>\n```", 0),
        (r"$a_i * b_j * c$, $`\ln x`$ and $$\text{a <b> c}~d$$", 3),
    ],
)
def test_only_formulas_are_typeset(markdown, formulas):
    article = render(markdown)
    html = "".join(article.blocks)
    assert (article.problems, html.count("<math"), "<b>" in html) == ([], formulas, False)


def test_a_formula_is_cut_at_wide_spaces_and_relations_outside_brackets():
    formulas = typeset(r"P(y = 1)^2 = \frac{a = b}{2} \qquad x \le 3", is_block=True)
    words = [[re.sub("<.*?>", "", piece) for piece in each] for each in formulas]
    assert words == [["P(y=1)2", "=a=b2"], ["x", "≤3"]]


PIECES = [
    "$",
    "$$",
    "x",
    "=",
    r"\qquad",
    "{",
    "}",
    "\n",
    "|",
    "-|-",
    "#",
    " ",
    "[a](b)",
    "<a ",
    ".",
]


@settings(derandomize=True, max_examples=200, database=None, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=14))
def test_latex_never_shows_without_a_problem(pieces):
    article = render("".join(pieces).replace(r"\qquad", r" \qquad "))
    assert article.problems or r"\qquad" not in re.sub("<code.*</code>", "", str(article.blocks))
