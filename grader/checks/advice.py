"""The one piece of advice for a failed task. It is given only if it is known to be true."""

import collections
import math
import re
from collections.abc import Sequence
from typing import cast, get_args

import numpy as np

from grader.checks.cases import failing_case
from grader.checks.expectation import Observation
from grader.checks.loaded_file import LoadedFile
from grader.common.text import clipped, closest
from grader.runner.messages import FATAL, Fault, Runner
from grader.runner.rules import ALLOWED_MODULES
from grader.source.stubs import parameters_of
from grader.verdicts.verdict import Advice, Verdict

MOST_EDITS = 150
_SHARE_OF_TIME = 0.1  # For one edit's calls. An edit may well make a loop endless.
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
    seconds: float,
) -> Verdict | None:
    """`by_results` is the diagnosis. `public` are visible calls, and `runner` has met no others."""
    failed = [each for each in public if each.failed or each.outcome.changed_arguments]
    faults = [each.outcome.fault for each in failed if each.outcome.fault]
    is_settled = by_results and by_results.code in _CERTAIN
    if is_settled or not failed or any(fault.kind in FATAL for fault in faults):
        return by_results
    if faults and (advice := _on_self(faults[0], file, task) or _on_unknown_name(faults[0], file)):
        return advice
    if shared := _on_class_attribute(public):
        return shared
    edit = _edit_that_passes(file, runner, task, public, seconds * _SHARE_OF_TIME)
    if edit and edit.code != "small change":
        return edit
    is_of_shapes = faults or any(
        each.objection and each.objection.flaw == "shape" for each in failed
    )
    if is_of_shapes and re.search(r"\b(as)?matrix\(", file.code_of(task)):
        return Verdict("matrix")
    return by_results or edit or _one_sure_fault(task, file.code_of(task), public, failed)


def _one_sure_fault(
    task: str, code: str, calls: Sequence[Observation], failed: list[Observation]
) -> Verdict | None:
    """Where no one cause explains it all: something that is wrong, whatever else may be."""
    parameters = [name for name in parameters_of(code) if name != "self"]
    words = re.findall(r"\w+", code)
    is_fixed = all(each.objection and each.expectation.validator is None for each in failed)
    if is_fixed and re.search(r"\brandom\.(?!Generator\b|seed\b)\w+\(", code):
        return Verdict("own random")
    if case := failing_case(task, calls, parameters):
        return case
    if (counted := re.search(r"\bbincount\((\w+)[,)]", code)) and all(
        _raises_on_text(each, parameters, counted[1]) for each in failed
    ):
        return Verdict("counts text")
    if unused := tuple(name for name in parameters if words.count(name) == 1):
        return Verdict("unused parameter", unused)
    return Verdict("copy first") if any(e.outcome.changed_arguments for e in calls) else None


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


def _raises_on_text(call: Observation, parameters: Sequence[str], name: str) -> bool:
    fault, (values, _) = call.outcome.fault, call.expectation.request.unpack()
    value = dict(zip(parameters, values, strict=False)).get(name)
    is_text = isinstance(value, np.ndarray) and value.dtype.kind == "U"
    return is_text and fault is not None and fault.exception == "TypeError"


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


def _edit_that_passes(
    file: LoadedFile, runner: Runner, task: str, public: Sequence[Observation], seconds: float
) -> Verdict | None:
    """Try small changes to the student's code, until one gets every visible call right."""
    if any(each.expectation.is_open for each in public):  # Only its check could judge the result.
        return None
    calls = sorted(public, key=lambda each: (not each.failed, len(each.expectation.request.data)))
    try:
        for _ in range(MOST_EDITS):
            if (edit := runner.edit(task)).code not in get_args(Advice):
                return None
            for call in calls:
                outcome = runner.run(task, [call.expectation.request], seconds).outcomes[0]
                if outcome.fault and outcome.fault.kind in FATAL:
                    return None
                if Observation.of("", False, call.expectation, outcome).failed:
                    break
            else:
                quote = file.quote(edit.line)
                return Verdict(cast(Advice, edit.code), quotes=(quote,)) if quote else None
        return None
    finally:
        runner.edit("")
