import pytest

from grader.common.shell import quote_for_windows


@pytest.mark.parametrize(
    ("word", "quoted"),
    [
        (r"C:\课程\grades", r"C:\课程\grades"),
        ("my grades", '"my grades"'),
        ("my grades\\", '"my grades\\\\"'),
        ("O'Brien&calc.py", '"O\'Brien&calc.py"'),
        ('a"&$(b)%c%.py', '"a?&?(b)?c?.py"'),
        ("", '""'),
    ],
)
def test_a_word_stays_one_harmless_word_on_windows(word, quoted):
    assert quote_for_windows(word) == quoted
