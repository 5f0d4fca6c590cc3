"""The one piece of advice for a failed task. It is given only if it is known to be true."""

import collections
import math
import re
from collections.abc import Iterator, Sequence

import numpy as np

from grader.checks.cases import failing_case
from grader.checks.diagnosis import Symptoms, diagnose, known_in_part
from grader.checks.differences import difference
from grader.checks.expectation import Observation
from grader.checks.experiments import Experiments
from grader.checks.loaded_file import LoadedFile
from grader.common.text import clipped, closest
from grader.runner.messages import FATAL, Fault, Runner
from grader.runner.rules import ALLOWED_MODULES
from grader.source.stubs import parameters_of
from grader.verdicts.verdict import Verdict

_CERTAIN = ("verbatim", "no return", "return self", "copy first")
_REMOVED_FROM_NUMPY = {
    "Inf": "inf", "Infinity": "inf", "NINF": "inf", "PINF": "inf", "infty": "inf", "NaN": "nan",
    "NAN": "nan", "float": "float64", "float_": "float64", "int": "int64", "object": "object_",
    "str": "str_", "mat": "array", "asfarray": "asarray", "product": "prod", "round_": "round",
    "cumproduct": "cumprod", "alltrue": "all", "sometrue": "any", "in1d": "isin", "msort": "sort",
    "trapz": "trapezoid", "row_stack": "vstack", "asscalar": "ndarray.item",
}  # fmt: skip


def advise(
    by_results: Verdict | None,
    file: LoadedFile,
    runner: Runner,
    task: str,
    public: Sequence[Observation],
    known: Sequence[Symptoms],
    seconds: float,
    *,
    is_only_suspect: bool = True,
) -> Verdict | None:
    """`public` are visible calls, and `runner` has met no others.

    `by_results` is the diagnosis of hidden calls, if there were any. Mere clues are left out if the
    task uses others that have not been checked.
    """
    by_results = by_results or diagnose(public, known)
    failed = [each for each in public if each.failed or each.outcome.changed_arguments]
    faults = [each.outcome.fault for each in failed if each.outcome.fault]
    is_settled = by_results and by_results.code in _CERTAIN
    if is_settled or not failed or any(fault.kind in FATAL for fault in faults):
        return by_results
    if faults and (advice := _on_self(faults[0], file, task) or _on_unknown_name(faults[0], file)):
        return advice
    if shared := _on_class_attribute(public):
        return shared
    experiments = Experiments(file, runner, task, public, seconds)
    is_of_shapes = faults or any(
        each.objection and each.objection.flaw == "shape" for each in failed
    )
    is_matrix = is_of_shapes and re.search(r"\b(as)?matrix\(", file.code_of(task))
    found = experiments.usual_remedy() or (Verdict("matrix") if is_matrix else by_results)
    clues = _clues(experiments, known) if is_only_suspect else ()
    return found or next(filter(None, clues), None)


def _clues(experiments: Experiments, known: Sequence[Symptoms]) -> Iterator[Verdict | None]:
    """Where no usual cause explains it all: things that are wrong, the most telling first."""
    calls, task = experiments.calls, experiments.task
    code = experiments.file.code_of(task)
    parameters = [name for name in parameters_of(code) if name != "self"]
    failed = [each for each in calls if each.failed]
    meaning = experiments.meaning_of_exception()
    is_first = bool(failed) and experiments.worst[0].outcome.fault is not None
    yield meaning if is_first and meaning and meaning.code != "bad operands" else None
    is_fixed = all(each.objection and each.expectation.validator is None for each in failed)
    if is_fixed and re.search(r"\brandom\.(?!Generator\b|seed\b)\w+\(", code):
        yield Verdict("own random")
    words = re.findall(r"\w+", code)
    if unused := tuple(name for name in parameters if words.count(name) == 1):
        yield Verdict("unused parameter", unused)
    yield (assumed := experiments.assumption(parameters)).if_complete
    yield (edited := experiments.any_edit()).if_complete
    yield known_in_part(calls, known)
    yield from (assumed.advice, edited.advice, meaning if is_first else None)
    yield failing_case(task, calls, parameters)
    yield Verdict("copy first") if any(each.outcome.changed_arguments for each in calls) else None
    yield from (difference(calls), meaning)


def _on_class_attribute(calls: Sequence[Observation]) -> Verdict | None:
    """A changed class can only be to blame for calls from then on."""
    for each in calls:
        if name := each.outcome.shared:
            return Verdict("class attribute", (clipped(name, 60),))
        if each.failed:
            break
    return None


def _on_self(fault: Fault, file: LoadedFile, task: str) -> Verdict | None:
    if fault.kind == "no attribute":
        assignment = rf"(?<![\w.]){re.escape(fault.text)}(?: |,[\w ,.]{{0,80}})?=(?!=)"
        is_local = re.search(assignment, file.code_of(task))
        return Verdict("missing self", (clipped(fault.text, 60),)) if is_local else None
    if fault.name in file.attributes and any("." in each for each in fault.stack[-1:]):
        return Verdict("missing self", (fault.name,))
    name = fault.name.removeprefix("self.")
    if name != fault.name and name.isidentifier() and name not in file.attributes:
        near = closest(name, file.attributes)
        return Verdict("misspelt attribute" if near else "never stored", (name,), text=near or "")
    if fault.exception == "TypeError" and file.replaced_methods:
        return Verdict("replaces method", file.replaced_methods[:1])
    return None


def _on_unknown_name(fault: Fault, file: LoadedFile) -> Verdict | None:
    module, _, name = fault.name.rpartition(".")
    code = file.code_of(*fault.stack[-1:])
    if not name.isidentifier() or name in file.tasks or module not in ("", "numpy"):
        return None
    if module and name in _REMOVED_FROM_NUMPY:
        return Verdict("removed from numpy", (name,), text=_REMOVED_FROM_NUMPY[name])
    if not module and (statement := _import_of(name, is_called=f"{name}(" in code)):
        return Verdict("missing import", (name,), text=statement)
    in_function = re.findall(r"[^\W\d]\w*", code)
    known = dir(np) if module else {*in_function, *file.tasks, *file.defined} - {name}
    near = closest(name, known)
    if near:
        return Verdict("misspelt", (name,), text=near)
    return None if module else Verdict("undefined", (name,))


def _import_of(name: str, is_called: bool) -> str | None:
    if name in ("np", *ALLOWED_MODULES) and name != "array":
        return "import numpy as np" if name == "np" else f"import {name}"
    home = next((each for each in (np, math, collections) if hasattr(each, name)), None)
    return (
        f"from {home.__name__} import {name}"
        if home and (is_called or name in ("inf", "nan", "pi"))
        else None
    )
