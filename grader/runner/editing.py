"""Make small changes to loaded code, one at a time, to see which would mend a task."""

import ast
from collections.abc import Iterator, Sequence

from grader.runner.definitions import Definitions
from grader.runner.messages import Edited
from grader.source.edits import (
    Changes,
    any_remedy,
    each_in_turn,
    method_remedies,
    missing_steps,
    needless_steps,
    remedies,
    starting_values,
    wider_remedies,
)
from grader.source.recovery import UNPARSABLE
from grader.source.statement import compiled


def each_edit(defined: Definitions, names: Sequence[str], filename: str) -> Iterator[Edited]:
    """In these functions and methods: first the usual mistakes' remedies, then any slip."""
    plans = {
        name: _changes_for(name, node)
        for name in names
        if name in defined.functions and (node := defined.functions[name].node)
    }
    for stage in zip(*plans.values(), strict=True):
        for name, changes in zip(plans, stage, strict=True):
            yield from _each_edit_of(defined, name, changes, filename)


def _changes_for(name: str, function: ast.stmt) -> list[Changes]:
    of_methods: Changes = method_remedies if "." in name else lambda node: ()
    usual = [remedies, starting_values(function), of_methods, wider_remedies]
    return [*usual, needless_steps, any_remedy, missing_steps]


def _each_edit_of(
    defined: Definitions, name: str, changes: Changes, filename: str
) -> Iterator[Edited]:
    node, (owner, is_method, _) = defined.functions[name].node, name.partition(".")
    assert node is not None
    # Subclasses must be made again, to inherit the change.
    again = defined.classes if is_method else {name: defined.functions[name]}
    originals = {each: defined.names.get(each) for each in again}
    try:
        for code, place in each_in_turn([node], changes):
            try:
                for key, each in again.items():
                    assert each.node and each.code
                    tree = ast.fix_missing_locations(each.node) if key == owner else None
                    exec(compiled(tree, filename) if tree else each.code, defined.names)
            except (Exception, *UNPARSABLE):
                continue
            if isinstance(place, ast.For | ast.While):
                place = place.body[-1]
            yield Edited(code, getattr(place, "lineno", node.lineno))
    finally:
        defined.names.update(originals)
