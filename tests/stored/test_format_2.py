"""A term that was graded with a gradebook of format 2. Never regenerate its zip."""

import json
import shutil

import pytest

from tests.support.commands import ROOT
from tests.support.term import Term

TOTALS = {"00417": 19, "1e5": 4, "417": 17.5, "9": 10, "z42": 14}


@pytest.fixture
def stored(tmp_path):
    shutil.unpack_archive(ROOT / "tests/stored/term-format-2.zip", tmp_path / "term")
    return Term(tmp_path / "term")


def test_it_opens_whole(stored):
    students, rows = stored.students, stored.rows
    assert "moved" not in stored.grade("--stored", "--jobs=1")
    assert (stored.students, stored.rows, stored.totals()) == (students, rows, TOTALS)
    assert json.loads((stored.out / "results.json").read_text())["format"] == 1


@pytest.mark.sweep
def test_what_was_settled_stays_so_and_the_rest_can_be(stored):
    output = stored.grade("week2", "-a", "hw2", "--jobs=1")
    assert "settle 2 STUDENT" in output and "flip.py is in no" not in output
    stored.run("settle", 2, "1e5")
    stored.run("settle", "hw/other/sums.py", "z42")
    assert stored.totals() == TOTALS | {"1e5": 14, "z42": 20}


def test_its_backups_can_be_gone_back_to(stored):
    assert "Renamed zoe to z42" in stored.run("undo")
    stored.run("undo")
    assert stored.totals() == {"00417": 19, "1e5": 4, "417": 17.5, "9": 0, "zoe": 14}
