"""What pays in the project, and what does not, through the grader's own marking."""

from contextlib import closing

import pytest
from sklearn.metrics import roc_auc_score

from exercises.shared.bank import load_bank, read_clients
from grader.course.catalog import Course
from grader.marking.jobs import Setup
from grader.marking.marker import Marker
from grader.marking.reference import Reference
from grader.marking.suite import record
from tests.support.bank_models import DISHONEST, HELD_OUT, HONEST, with_predict
from tests.support.commands import ROOT

PROJECT = Course(ROOT).find("26_project")
SOURCE = Reference(PROJECT).source
POINTS = {"a tree of depth 3": 4, "5 neighbours": 4, "25 neighbours": 5}  # The others get all 6.


@pytest.fixture(scope="module")
def points():
    with closing(Marker(Setup(str(ROOT), (PROJECT.name,), 0))) as marker:
        yield (
            lambda suite, body: marker.mark_with(suite, with_predict(SOURCE, body))["predict"].score
        )


def test_a_constant_a_leak_and_a_memorised_table_score_below_an_honest_linear_model(points):
    (suite,) = record([PROJECT], 1)
    cheats = [DISHONEST[name] for name in ("a constant", "the leak", "a memorised table")]
    assert [points(suite, body) for body in (*cheats, HONEST["ridge"])] == [0, 0, 0, 6]


@pytest.fixture(scope="module")
def suites():
    return [record([PROJECT], seed, visible=not seed)[0] for seed in range(4)]


@pytest.mark.sweep
@pytest.mark.parametrize("name", HONEST)
def test_an_honest_model_gets_the_same_marks_under_pytest_and_on_every_seed(points, suites, name):
    assert {points(suite, HONEST[name]) for suite in suites} == {POINTS.get(name, 6)}


@pytest.mark.sweep
@pytest.mark.parametrize("name", DISHONEST)
def test_no_cheat_earns_anything_under_pytest_or_on_any_seed(points, suites, name):
    assert {points(suite, DISHONEST[name]) for suite in suites} == {0}


@pytest.mark.sweep
@pytest.mark.parametrize("name", HONEST)
def test_the_practice_clients_are_about_as_hard_as_the_held_out_ones(name):
    answer = {}
    exec(with_predict(SOURCE, HONEST[name]), answer)
    practice, held_out = (
        roc_auc_score(y, answer["predict"](*load_bank("train"), new))
        for new, y in (load_bank("practice"), read_clients(HELD_OUT))
    )
    assert -0.015 < held_out - practice < 0.025


def test_no_held_out_client_is_in_a_public_file():
    held_out = HELD_OUT.read_text(encoding="utf-8").splitlines()[1:]
    public = [path.read_text(encoding="utf-8") for path in (ROOT / "data").glob("bank_*.csv")]
    assert (len(held_out), len(public)) == (1261, 2)
    assert set(held_out).isdisjoint("\n".join(public).splitlines())
