"""Filled sheets are read as spreadsheets save them: all of their marks, or none."""

import re
import shutil
import subprocess

import pytest

from grader.by_hand.sheets import read_marks
from grader.common.errors import UsageError
from grader.gradebook import storage
from grader.gradebook.book import Gradebook
from tests.support.marked_class import ANSWERS, PUPILS, read_sheet, write_sheet


def read(term, *paths, overwrite=False):
    """What would be entered. It is never committed."""
    with storage.connect(term.out, write=True) as database:
        book = Gradebook(database, term.out)
        read_marks(book, paths or [term.out / "marking"], overwrite=overwrite)
        return {k: (e.score, e.deductions, e.comment) for k, e in book.marks().items()}


def each_row(change):
    return lambda rows: [change(row) for row in rows]


def marks_as(spell):
    return each_row(lambda row: row | {"mark": row["mark"] and spell(float(row["mark"]))})


ROWS = {
    "as written": list,
    "decimal commas": marks_as(lambda mark: f"{mark:.2f}".replace(".", ",")),
    "padded": marks_as(lambda mark: f"\xa0{mark:.3f} "),
    "no leading zero": marks_as(lambda mark: f"{mark:.2f}".lstrip("0")),
    "scientific": marks_as(lambda mark: f"{mark:.2E}"),
    "wide digits": marks_as(lambda mark: "".join(chr(ord(each) + 0xFEE0) for each in str(mark))),
    "sorted": lambda rows: sorted(rows, key=lambda row: row["answer"]),
    "columns moved": each_row(lambda row: dict(sorted(row.items()))),
    "columns deleted": each_row(
        lambda r: {k: r[k] for k in ("comment", "deductions", "key", "mark")}
    ),
    "a column added": each_row(lambda row: {"my notes": "hm"} | row),
    "headings retyped": each_row(lambda row: {f" {k.upper()} ": v for k, v in row.items()}),
    "capitals": each_row(lambda row: row | {k: row[k].upper() for k in ("key", "deductions")}),
    "a row twice": lambda rows: [*rows, rows[0], dict.fromkeys(rows[0], "")],
}
DIALECTS = [
    {"encoding": "utf-8-sig", "delimiter": ";"},
    {"delimiter": "\t"},
    {"quoting": 1, "lineterminator": "\n"},
    {},
]


def test_every_way_of_saving_gives_the_same_marks(marking):
    rows, path = marking.filled("ann") + marking.filled("bob"), marking.root / "sheet.csv"
    marking.fill()
    wanted = read(marking)
    written = [wanted[row["key"]][0] for row in rows if row["item"] == "hw1.why"]
    assert sorted(written) == sorted(score for _, score in ANSWERS.values())
    for name, change in ROWS.items():
        for dialect in DIALECTS:
            write_sheet(path, change(rows), **dialect)
            assert read(marking, path) == wanted, (name, dialect)
            path.write_bytes(b"Homework 1, Ann\r\n\r\n" + path.read_bytes().lstrip(b"\xef\xbb\xbf"))
            assert read(marking, path) == wanted, (name, dialect)


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"mark": "3.5"}, "'3.5' is not a number from 0 to 3"),
        ({"mark": "-1"}, "'-1' is not a number"),
        ({"mark": "02. Mai"}, "'02. Mai' is not a number"),
        ({"mark": "2/3"}, "'2/3' is not a number"),
        ({"mark": "nan"}, "'nan' is not a number"),
        (
            {"mark": "2", "deductions": "5"},
            "'5' is no deduction. This item's are: vague, no example",
        ),
        ({"deductions": "vague; Vague"}, "'vague' is there twice"),
        ({"mark": "3", "deductions": "vague"}, "the mark is 3, but the deductions leave 2"),
        ({"mark": "1", "key": "bcdbcdbcdbcd"}, "no answer in this gradebook has the key"),
        ({"mark": "1", "key": ""}, "no answer in this gradebook has the key"),
        ({"mark": "1", "item": "hw1.style"}, "is not of hw1.style"),
        ({"mark": "1", "comment": "#NAME?"}, "took it for a formula"),
    ],
)
def test_a_wrong_cell_is_named(marking, cells, message):
    first, *rest = read_sheet(marking.sheet("bob"))
    write_sheet(marking.sheet("bob"), [first | cells, *rest])
    with pytest.raises(UsageError, match=rf"bob.csv, line 2: .*{re.escape(message)}"):
        read(marking)


def test_two_marks_for_one_answer_are_both_named_and_a_correction_must_be_asked_for(marking):
    marking.fill()
    before, rows = marking.outputs(), marking.filled("ann") + marking.filled("bob")
    (row,) = (each for each in rows if each["mark"] == "0.25")
    write_sheet(marking.sheet("cem"), [row | {"mark": "1"}])
    said = marking.run("marks", "read", status=2)
    assert re.search(
        r"two marks: 0.25 \(.*(ann|bob).csv, line \d\) and 1 \(.*cem.csv, line 2\)", said
    )
    assert marking.outputs() == before
    with pytest.raises(UsageError, match="two marks"):
        read(marking, overwrite=True)

    correction = marking.sheet("cem").rename(marking.root / "cem.csv")
    marking.run("marks", "read")
    write_sheet(old := marking.root / "old.csv", [each | {"comment": ""} for each in rows])
    assert read(marking, old) == read(marking) != read(marking, old, overwrite=True)
    with pytest.raises(UsageError, match=r"(?s)0.25 \(.*as read\) and 1 \(.*cem.csv.*--replace"):
        read(marking, correction)
    assert "(s08), hw1.why: 0.25 → 1" in marking.run("marks", "read", correction, "--replace")


def test_a_comment_alone_is_shown_and_leaves_the_answer_unmarked(marking):
    rows = read_sheet(marking.sheet("ann")) + read_sheet(marking.sheet("bob"))
    write_sheet(marking.sheet("ann"), [row | {"comment": "See me."} for row in rows])
    assert "Read 0 marks" in marking.run("marks", "read")
    assert marking.item("s00") == ("unmarked", None) and "See me." in marking.page("s00")


def test_marks_in_a_workbook_or_under_a_lost_heading_are_not_missed(marking):
    rows = marking.filled("ann")
    write_sheet(
        marking.sheet("ann"), [{k.replace("mark", "pts"): v for k, v in r.items()} for r in rows]
    )
    with pytest.raises(UsageError, match="must have one column 'mark'"):
        read(marking)
    marking.sheet("bob").with_suffix(".xlsx").write_bytes(b"PK")
    with pytest.raises(UsageError, match=r"bob.xlsx is a workbook"):
        read(marking)


@pytest.mark.sweep
@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_sheets_come_back_whole_from_libreoffice(marking):
    marking.fill()

    def convert(form, *paths, options=()):
        profile = f"-env:UserInstallation={(marking.root / 'profile').as_uri()}"
        command = ["soffice", profile, "--headless", *options, "--convert-to", form, *paths]
        subprocess.run(command, cwd=marking.root, check=True, timeout=120)

    # It reads formulas, dates and numbers, as it does for a person.
    reading = ["--infilter=CSV:44,34,76,1,,1033,false,true,,,,,true"]
    convert("ods", marking.sheet("ann"), marking.sheet("bob"), options=reading)
    convert("csv:Text - txt - csv (StarCalc):59,34,76", "ann.ods", "bob.ods")
    assert "'-1 is returned;" in "".join(
        (marking.root / f"{n}.csv").read_text() for n in ("ann", "bob")
    )
    marking.run("marks", "read", "ann.csv", "bob.csv")
    assert marking.totals() == {each.id: float(each.total()[0]) for each in PUPILS}
