"""The saved notebook, which is what gets graded, and how it differs from what the kernel ran."""

import ast
import time
from collections.abc import Collection, Iterator
from pathlib import Path

from grader.common.text import listed
from grader.course.catalog import Exercise
from grader.course.work import read_source
from grader.source.outline import Outline
from grader.source.statement import Statement
from grader.source.statements import split
from grader.source.stubs import written_tasks


def notebook_in(folder: Path, exercise: Exercise) -> Path:
    """In an nbgrader assignment: the released notebook if it has work, else the last one saved."""
    released = folder / exercise.notebook.name
    notebooks = sorted(folder.glob("*.ipynb"), key=lambda at: (at != released, -at.stat().st_mtime))
    with_work = (at for at in notebooks if written_tasks(read_source(at), exercise.task_names))
    return next(with_work, released)


def when_saved(path: Path) -> str:
    saved = path.stat().st_mtime
    seconds = max(0, round(time.time() - saved))
    # The age comes first, since a server's clock may be in another time zone.
    age = f"{seconds} s" if seconds < 120 else f"{seconds // 60:,} min"
    return f"{age} ago ({time.strftime('%d %b, %H:%M %Z', time.localtime(saved))})"


def differences(ran: str, saved: str, tasks: Collection[str]) -> Iterator[str]:
    """Only what the tasks use is compared, so scratch cells come and go without remark."""
    in_kernel, in_file = _definitions(ran, tasks), _definitions(saved, tasks)
    if unsaved := _names(in_kernel, lacking_from=_definitions(saved, _names(in_kernel))):
        yield (
            f"The kernel has run code for {listed(unsaved)} that the saved file lacks, and that "
            "will not be graded. To keep it, put it in a code cell, save, and run this again."
        )
    if not_run := _names(in_file, lacking_from=_definitions(ran, _names(in_file))):
        yield (
            f"The saved file has code for {listed(not_run)} that the kernel has not run. It counts "
            "here and in the grade, but `kata.check` has not seen it."
        )


def _definitions(source: str, names: Collection[str]) -> dict[str, frozenset[str]]:
    """The names that each statement defines, of those that these names lead to."""
    outline, lines = Outline(split(source)), source.split("\n")
    used = outline.reach(names)

    def meaning(statement: Statement) -> str:
        text = lines[statement.first_line - 1 : statement.last_line]
        return ast.dump(statement.node) if statement.node else "\n".join(text).strip()

    written = (each for each in outline.statements if not each.is_stub)
    return {meaning(each): each.binds & used for each in written if each.binds & used}


def _names(definitions: dict[str, frozenset[str]], lacking_from: Collection[str] = ()) -> list[str]:
    kept = (names for meaning, names in definitions.items() if meaning not in lacking_from)
    return sorted(set[str]().union(*kept))
