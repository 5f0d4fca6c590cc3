"""A table gives the same problem however it was saved, or a message that names the cause."""

import csv
import io

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.common.errors import UsageError
from grader.comparison.cells import number, plain
from grader.comparison.reading import Choices, read_problem

HEADER = ["price", "area", "rooms", "town", "garden"]
ROWS = [
    [f"{1000 + 137 * n}.5", "" if n == 3 else f"{40 + n * 7 % 31}.25", str(1 + n % 4),
     ["Oslo", "Århus", "Le Mans, Sarthe", ""][n * 3 % 4], ["yes", "no"][n % 3 == 0]]
    for n in range(24)
]  # fmt: skip


def saved(rows, separator=","):
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(rows)
    return text.getvalue()


def changed(change, *columns):
    return [HEADER, *([change(c) if at in columns else c for at, c in enumerate(r)] for r in ROWS)]


def european(cell):
    return cell and f"{float(cell):,}".translate(str.maketrans(",.", ".,"))


@pytest.fixture
def read(tmp_path):
    def read(text, target="price", **choices):
        (tmp_path / "houses.csv").write_bytes(text.encode())
        return read_problem(tmp_path / "houses.csv", Choices(target, **choices))

    return read


CLEAN = saved([HEADER, *ROWS])
VARIANTS = {
    "a byte-order mark and tabs": "\ufeff" + saved([HEADER, *ROWS], "\t"),
    "decimal commas": saved(changed(european, 0, 1), ";"),
    "quoted decimal commas": saved(changed(european, 0, 1)),
    "money": saved(changed(lambda cell: f"${float(cell):,.2f}", 0)),
    "units": saved(changed(lambda cell: cell and f"{cell} m²", 1)),
    "a title that is the target's name": "Price,,,,\nMade on 3 May, 2026\n\n" + CLEAN,
    "a total and a footnote": CLEAN + "Total,999,60,,\n\nSource: the town hall\n",
    "a total in another language": CLEAN + "61824,1255.75,60,Summe,\n",
    "spellings of nothing": saved(changed(lambda cell: cell or "#N/A", 1, 3)),
    "dashes": saved(changed(lambda cell: cell or " - ", 1, 3)),
    "capitals and spaces": saved(changed(lambda cell: f" {cell.upper()} ", 3, 4)),
    "ones and zeros": saved(changed(lambda cell: str(int(cell == "yes")), 4)),
    "rows in another order": saved([HEADER, *ROWS[::-1]]),
    "columns in another order": saved([row[::-1] for row in (HEADER, *ROWS)]),
    "an index": saved([["", *HEADER], *([n, *row] for n, row in enumerate(ROWS))]),
    "ids, notes and a constant": saved(
        [
            [*HEADER, "HouseID", "note", "land"],
            *([*row, n * n, f"seen by {n} people", "EU"] for n, row in enumerate(ROWS)),
        ]
    ),
    "rows with no target": CLEAN + "NA,50.25,2,Oslo,no\n,,,,\n",
}


def test_a_clean_table_has_these_values(read):
    problem = read(CLEAN)
    assert (problem.kind, problem.is_category.tolist()) == ("regression", [0, 1, 0, 1])
    assert sorted(problem.y) == [1000.5 + 137 * n for n in range(24)]
    assert problem.X[problem.y == 1137.5][0, [0, 2]].tolist() == [47.25, 2]
    assert np.isnan(problem.X).sum() == 1
    assert len(set(problem.X[:, 3])) == 4


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_variant_gives_the_same_problem(read, variant):
    assert read(VARIANTS[variant]).digest == read(CLEAN).digest


@pytest.mark.parametrize(
    ("text", "choices", "words", "answer"),
    [
        (CLEAN, {"target": None}, "--target.*price, area, rooms", {"target": " PRICE"}),
        ("Houses\n" + CLEAN, {"target": "prize"}, "Did you mean 'price'", {"target": "price"}),
        (CLEAN, {"target": "rooms"}, "4 different whole numbers", {"kind": "classification"}),
        (CLEAN, {"target": "town", "kind": "regression"}, "holds text", {"kind": None}),
        (CLEAN.replace("47.25", "big"), {}, "line 3: 'big' in area", {"missing": ["Big"]}),
        (CLEAN.replace("47.25", '"47,25"'), {}, "line 3: '47,25' in area", {"drop": ["area"]}),
        (
            saved([["price", "area"], *([f"{n}.125", n * n] for n in range(1, 30))], ";"),
            {},
            "line 2: '1.125' in price may be 1.125 or 1125",
            {"decimal": "."},
        ),
        (
            saved([["price", "id"], *([n / 2, n] for n in range(30))]),
            {},
            "no column to learn price from. Left out id",
            {"keep": ["id"]},
        ),
        (CLEAN.replace("area", "price"), {}, "2 columns called 'price'", {"target": "garden"}),
    ],
)
def test_it_asks_and_takes_the_answer(read, text, choices, words, answer):
    with pytest.raises(UsageError, match=words):
        read(text, **choices)
    assert len(read(text, **choices | answer).y) >= 18


def test_none_can_be_a_class(read):
    problem = read(CLEAN.replace(",no", ",none"), "garden")
    assert (problem.kind, sorted(np.bincount(problem.y))) == ("classification", [8, 16])


@pytest.mark.parametrize("rows", [4, 19])
def test_folds_share_no_row_and_test_the_same_ones_on_any_sample(read, rows):
    problem = read(CLEAN, "garden")
    folds = problem.folds(rows)
    assert sorted(np.concatenate([new for _, new in folds])) == list(range(24))
    for (old, new), (_, usual) in zip(folds, problem.folds(10), strict=True):
        assert set(old).isdisjoint(new) and list(new) == list(usual)
        assert len(set(problem.y[old])) == 2


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.floats(allow_nan=False, allow_infinity=False), st.text(max_size=12))
def test_numbers_read_back_and_no_text_crashes(value, text):
    assert number(plain(repr(value)), ".") == number(plain(european(repr(value))), ",") == value
    assert number(plain(text), ".") is None or any(map(str.isdigit, plain(text)))
