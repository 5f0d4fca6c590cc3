"""The benchmark is too long for every run, so check that it can still make a suite's calls."""

from benchmarks.floor import own_cost
from grader.course.catalog import Course
from grader.marking.suite import record
from tests.support.commands import ROOT

SPY = "\nreal = predict\ndef predict(*a, **k):\n    print('called')\n    return real(*a, **k)\n"


def test_the_floor_makes_each_call_of_the_hidden_suite(answers, capsys):
    (suite,) = record([answers.exercise], 1)
    own_cost(suite, [answers.reference + SPY])
    calls = sum(len(check.calls) for check in suite.checks["predict"])
    assert capsys.readouterr().out.count("called") == calls > 0


def test_the_floor_also_takes_the_steps_of_a_check_on_objects(capsys):
    (suite,) = record([Course(ROOT).find("20")], 1)
    own_cost(
        suite, [suite.reference.source + "\nKNN.predict = lambda *a: print('called') or [0]\n"]
    )
    assert "called" in capsys.readouterr().out
