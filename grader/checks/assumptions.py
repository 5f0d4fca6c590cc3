"""Other forms of a call's arguments. A function that is right on one of them assumes that form."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np

from grader.runner.messages import Request
from grader.verdicts.verdict import Assumption, Verdict

Rewrite = Callable[[Request], Request]
# From a value, the others that change with it, and the call's number of rows.
_Form = Callable[[Any, list[Any], int], Any]


def _of_arrays(kinds: str, change: Callable[[np.ndarray], Any]) -> _Form:
    return lambda value, *_: change(value) if _is_array(value, kinds) else value


def _of_numbers(change: Callable[[Any, int], Any]) -> _Form:
    return lambda value, _, n: change(value, n) if type(value) in (int, float) else value


def _codes(value: Any, together: list[Any], _: int) -> Any:
    kinds = {each.dtype.kind if _holds_labels(each) else "" for each in together}
    if kinds not in ({"U"}, {"i"}):
        return value
    return np.searchsorted(np.unique(np.concatenate(together, axis=None)), value)


def _holds_labels(value: Any) -> bool:
    return _is_array(value, "U") or (_is_array(value, "i") and value.ndim == 1)


def _is_array(value: Any, kinds: str) -> bool:
    is_array = isinstance(value, np.ndarray) and value.ndim > 0
    return is_array and value.dtype.kind in kinds and value.size > 0


_FORMS: dict[Assumption, _Form] = {
    "assumes floats": _of_arrays("i", lambda array: array.astype(float)),
    "assumes codes": _codes,
    "assumes signs": _of_arrays("if", lambda a: 2 * a - 1 if np.isin(a, (0, 1)).all() else a),
    "assumes transposed": _of_arrays("ifU", np.transpose),
    "assumes column": _of_arrays("if", lambda array: array.reshape(len(array), -1)),
    "assumes centred": _of_arrays("if", lambda array: array - array.mean(axis=0)),
    "assumes sorted": _of_arrays("if", lambda array: np.sort(array) if array.ndim == 1 else array),
    "assumes list": _of_arrays("ifU", lambda array: array.tolist()),
}
_OTHER_VALUES: dict[str, _Form] = {
    "{} + 1": _of_numbers(lambda x, n: x + 1),
    "{} - 1": _of_numbers(lambda x, n: x - 1),
    "2 * {}": _of_numbers(lambda x, n: 2 * x),
    "{} / 2": _of_numbers(lambda x, n: x / 2),
    "n * {}": _of_numbers(lambda x, n: n * x),
    "{} / n": _of_numbers(lambda x, n: x / n),
    "1 - {}": _of_numbers(lambda x, n: 1 - x),
    "-{}": _of_numbers(lambda x, n: -x),
}


def assumptions(task: str, parameters: Sequence[str]) -> Iterator[tuple[Verdict, Rewrite]]:
    """For one parameter at a time, and then for two that may need the same form."""
    for names in (*combinations(parameters, 1), *combinations(parameters[:4], 2)):
        for code, form in _FORMS.items():
            yield Verdict(code, names), partial(_rewritten, task, parameters, names, form)
        for text, form in _OTHER_VALUES.items() if len(names) == 1 else ():
            advice = Verdict("assumes other value", names, text=text.format(*names))
            yield advice, partial(_rewritten, task, parameters, names, form)


def _rewritten(
    task: str, parameters: Sequence[str], names: Sequence[str], form: _Form, request: Request
) -> Request:
    steps, method = request.steps(), task.rpartition(".")[2]
    own = [(s.arguments, s.keywords) for s in steps if s.name.rpartition(".")[2] == method]
    calls = own if steps else [request.unpack()]
    for values, keywords in calls:
        given = dict(zip(parameters, values, strict=False)) | keywords
        chosen = {name: given[name] for name in names if name in given}
        n = next((len(each) for each in values if _is_array(each, "ifU")), 1)
        for name, value in chosen.items():
            with np.errstate(all="ignore"):
                new = form(value, list(chosen.values()), n)
            if name in keywords:
                keywords[name] = new
            else:
                values[parameters.index(name)] = new
    return Request.of_steps(steps) if steps else Request.of(*calls[0])
