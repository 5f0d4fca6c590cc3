"""The benchmark is too long for every run, so check that it can still make a suite's calls."""

from benchmarks.floor import own_cost
from grader.marking.suite import record

SPY = "\nreal = predict\ndef predict(*a, **k):\n    print('called')\n    return real(*a, **k)\n"


def test_the_floor_makes_each_call_of_the_hidden_suite(answers, capsys):
    (suite,) = record([answers.exercise], 1)
    own_cost(suite, [answers.reference + SPY])
    calls = sum(len(check.calls) for check in suite.checks["predict"])
    assert capsys.readouterr().out.count("called") == calls > 0
