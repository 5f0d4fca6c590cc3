"""Written answers are found in Markdown as students really leave it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from grader.source.answers import PLACEHOLDER, Question, answers_in

WHY = Question("hw2", "why", 3, "L1 or L2, and why?\n\nGive one reason.", True)
BIAS = Question("hw2", "bias", 1.5, "What grows with the penalty?", True)
LAST_WEEK = Question("hw1", "why", 3, "Why scale?", True)
FIRST, SECOND = "L1\n\n## A heading of mine\n\n> A quotation\n\n    code", "Bias"
BLANK = f"# Answers for hw2\n\n{WHY.markdown}\n\n{BIAS.markdown}\n"
FILLED = BLANK.replace(PLACEHOLDER, FIRST, 1).replace(PLACEHOLDER, SECOND)


def found(text, name="hw2-answers.md", questions=(WHY, BIAS, LAST_WEEK)):
    return {item: each.text for item, each in answers_in(name, text, questions).items()}


@pytest.mark.parametrize(
    "heading",
    [
        "#HW 2 - Why?",
        "**hw2.why**",
        "hw2: why\n---",
        "### 1. Why (3 pts)",
        "Why:",
        "## Question 1",
        "",
    ],
)
@pytest.mark.parametrize(
    "name", ["hw2-answers.md", "mira_40117_99_hw2-answers-1.md", "Untitled.txt"]
)
def test_a_heading_may_be_retyped_and_the_file_renamed(heading, name):
    text = FILLED.replace("# Answers for hw2", "").replace(WHY.heading, heading)
    assert found(text, name) == {"hw2.why": FIRST, "hw2.bias": SECOND}


@pytest.mark.parametrize(
    "section",
    [
        "L1",
        f"> L1 or L2,\n> and why? Give one reason.\n> L1\n\n{PLACEHOLDER}",
        "L1\n\nL1 or L2, and why? Give one reason.",
        "> L1 or L2, and wy?\n>\n> Give one reason.\n\nL1",
    ],
    ids=["deleted", "typed in the quotation", "typed above", "an earlier wording"],
)
def test_the_question_is_no_part_of_the_answer(section):
    assert found(f"{WHY.heading}\n\n{section}")["hw2.why"].lstrip("> ") == "L1"


def test_nothing_that_was_typed_is_lost():
    assert found(BLANK) == {"hw2.why": "", "hw2.bias": ""}
    assert found(BLANK.replace("penalty?", "penalty? Bias"))["hw2.bias"].endswith("? Bias")
    assert found(FILLED + BIAS.markdown.replace(PLACEHOLDER, "More"))["hw2.bias"] == "Bias\n\nMore"
    assert found("a) L1\nb) Bias") == dict.fromkeys(["hw2.why", "hw2.bias"], "a) L1\nb) Bias")
    assert found("Why\nL1\nbias\nIt grows") == {"hw2.why": "L1", "hw2.bias": "It grows"}


def test_an_answer_is_empty_only_if_no_text_was_added():
    above_first = BLANK.replace(WHY.heading, f"L1\n{WHY.heading}")
    assert found(above_first) == {"hw2.why": "L1", "hw2.bias": "L1"}
    above_each = above_first.replace(BIAS.heading, f"Bias\n{BIAS.heading}")
    assert found(above_each) == {"hw2.why": "L1\n\nBias", "hw2.bias": "L1\nBias"}
    assert found(BLANK.replace(BIAS.heading, f"{BIAS.heading} ∞ it is"))["hw2.bias"].endswith(
        "it is"
    )


def test_lessons_and_other_weeks_hold_no_answers():
    lesson = f"# Ridge\n\n## Why\n\nBecause.\n\n{BIAS.text}\n\nThe bias."
    assert (
        found(lesson, "README.md") == found(lesson, "hw2.ipynb") == found(lesson, "hw20.md") == {}
    )
    assert found("## Why\nTo compare.", "hw1-answers.md") == {"hw1.why": "To compare."}
    same_again = replace(WHY, assignment="hw3")
    for name in ("hw2-answers.md", "mine.md"):
        assert found(FILLED, name, (WHY, BIAS, same_again)) == {
            "hw2.why": FIRST,
            "hw2.bias": SECOND,
        }


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(
        st.sampled_from([*FILLED.split("\n"), "```", "\0", "é", "Why"]) | st.text(), max_size=25
    )
)
def test_every_line_of_a_students_own_reaches_some_answer(lines):
    lines = [WHY.heading, *lines[:12], "zqx", *lines[12:]]
    assert "zqx" in "".join(
        found("\n".join(lines), questions=(WHY, replace(BIAS, text="?x"))).values()
    )
