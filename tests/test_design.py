"""The package keeps the shape that docs/architecture.md shows. `lint-imports` does the rest."""

import ast
import re
import tomllib
from collections import Counter
from typing import get_args

from grader.course.catalog import PACKAGE
from grader.handouts.contents import STUDENTS_HALF
from grader.verdicts.sentences import SENTENCES
from grader.verdicts.verdict import Code
from tests.support.commands import ROOT

SOURCES = {path: path.read_text(encoding="utf-8") for path in PACKAGE.rglob("*.py")}


def test_the_architecture_page_shows_the_import_contract_and_the_release():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    layers = settings["tool"]["importlinter"]["contracts"][0]["layers"][::-1]
    picture = (ROOT / "docs/architecture.md").read_text(encoding="utf-8").split("```")[1]
    students, staff = (re.findall(r"^  (\w+)", half, re.M) for half in picture.split("for staff"))
    assert students + staff == layers
    assert tuple(students) == STUDENTS_HALF


def test_no_two_public_classes_have_one_name():
    nodes = (node for source in SOURCES.values() for node in ast.parse(source).body)
    names = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef))
    assert [name for name, times in names.items() if times > 1 and name[0] != "_"] == []


def test_all_sql_is_in_the_gradebook():
    sql = re.compile(r"\b(SELECT|INSERT|UPDATE|DELETE|PRAGMA) |\.database\.")
    homes = {path.parent.name for path, text in SOURCES.items() if sql.search(text)}
    assert homes == {"gradebook"}


def test_every_code_has_a_sentence():
    assert {code for group in get_args(Code) for code in get_args(group)} == SENTENCES.keys()
