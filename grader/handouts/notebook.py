"""Lay an exercise out as cells: the lesson, a cell and a check for each task, and the figure."""

import ast
import base64
import json
import mimetypes
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from markdown_it import MarkdownIt

from grader.common.text import listed
from grader.course.catalog import Exercise
from grader.handouts.links import links_in
from grader.marking.reference import Reference
from grader.notebooks.experiments import MAGIC
from grader.source.answers import HOW_TO_ANSWER, Question, Words, lines_of
from grader.source.notebook import notebook_text
from grader.source.statements import split
from grader.source.stubs import defined_names
from grader.source.text import decode

_HOW_TO_WORK = """\
Run the next two cells first. Then, for each task, put your code in place of
`raise NotImplementedError`, run its cell, and run the check under it. {rule}

Your grade comes from more checks of the same kind, on other numbers. Cells of your own for trying
things out cost nothing. The last code cell checks the whole notebook, as it will be graded."""
_ONLY_NUMPY = "Use NumPy or plain loops,\nbut not scikit-learn, which would do the work for you."
_BEFORE_HANDING_IN = """\
## Before you hand in

The checks above judge the cells that you have run. Your grade comes from the saved file, which can
differ. **Save the notebook, and then run this cell**, which judges that file."""
_HOW_TO_SET = "`kata.settings()` lists the keywords that change this figure."
_HOW_TO_PLAY = " `kata.show(play=True)` plays your code step by step."
_THINGS_TO_TRY = "## Things to try"
_HOW_TO_EDIT = "Double-click a cell to write in it, and save the notebook when you have finished."
_STARTING_PYTHON = r"(?:[A-Z][^.`\n]*)?`python -i [^`]*`[^.:]*"
# What a lesson says for a terminal, and what a notebook says in its place.
_IN_A_NOTEBOOK: dict[str, str | Callable[[re.Match[str]], str]] = {
    _STARTING_PYTHON: "Your code is at hand in every cell below",
    r"`pytest\b[^`]*`": "`kata.check()`",
    r"`grader hint\b[^`]*`": "`kata.hint()`",
    r"`grader show\b[^`]*`": lambda command: f"`{_call_of_show(command[0])}`",
}


class Cell(NamedTuple):
    role: Literal[
        "text", "setup", "given", "answer", "check", "figure", "experiment", "scratch", "closing"
    ]
    source: str
    task: str = ""


def notebook_bytes(
    exercise: Exercise, mend: Callable[[str], str] = str, questions: Sequence[Question] = ()
) -> bytes:
    """The notebook that `grader release --notebooks` gives to students."""
    setup = f'from grader.notebooks.inline import Kata\n\nkata = Kata("{exercise.name}")'
    cells = cells_of(exercise, Reference(exercise).stub(), setup, mend)
    if questions:  # They come last, so that every cell added below one is a part of its answer.
        cells.append(Cell("text", f"## Written answers\n\n{HOW_TO_ANSWER} {_HOW_TO_EDIT}"))
        cells += [Cell("text", each.markdown) for each in questions]
    return as_json(exercise, cells, [{} for _ in cells])


def released_lines(exercise: Exercise, questions: Sequence[Question]) -> set[Words]:
    """Those of its notebook, which are no student's answer."""
    if not exercise.lesson.is_file():
        return set()
    return {*lines_of(notebook_text(notebook_bytes(exercise, questions=questions)))}


def beside_a_notebook(lesson: str) -> str:
    """The lesson for its own page, in a release that has no Python file to start."""
    return re.sub(_STARTING_PYTHON, "Run these in the exercise's notebook", lesson)


def cells_of(exercise: Exercise, module: str, setup: str, mend: Callable[[str], str]) -> list[Cell]:
    """`module` is the stub or the reference, `setup` binds `kata`, and `mend` fixes links."""
    cells = [
        Cell("text", mend(cell.source)) if cell.role == "text" else cell
        for cell in _lesson(exercise)
    ]
    figure = _figure_cells(exercise)
    allowed = f"You may import {listed(['NumPy', *exercise.libraries])}."
    how_to_work = _HOW_TO_WORK.format(rule=allowed if exercise.libraries else _ONLY_NUMPY)
    work = [Cell("text", how_to_work), Cell("setup", setup), *_code(exercise, module)]

    to_try_at = _last_with(_THINGS_TO_TRY, cells, otherwise=len(cells))
    tasks_at = _last_with("## Your tasks", cells, otherwise=to_try_at - 1)
    figure_at = _last_with(f"({exercise.figure_image.name})", cells, otherwise=tasks_at)
    first, second = tasks_at + 1, max(tasks_at, figure_at) + 1
    before, between, after = cells[:first], cells[first:second], cells[second:]
    closing = [Cell("text", _BEFORE_HANDING_IN), Cell("closing", "kata.check_saved()")]
    return [*before, *work, *between, *figure, *after, Cell("scratch", ""), *closing]


def as_json(exercise: Exercise, cells: list[Cell], metadata: list[dict[str, Any]]) -> bytes:
    """A notebook in format 4.5, with the same bytes every time."""
    notebook = {
        "cells": [
            {"id": f"{cell.role}-{number}", "metadata": each, **_contents(exercise, cell)}
            for number, (cell, each) in enumerate(zip(cells, metadata, strict=True))
        ],
        "metadata": {
            "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
            "language_info": {"name": "python"},
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return (json.dumps(notebook, ensure_ascii=False, indent=1, sort_keys=True) + "\n").encode()


def _contents(exercise: Exercise, cell: Cell) -> dict[str, Any]:
    if cell.role != "text":
        lines = cell.source.splitlines(keepends=True)
        return {"cell_type": "code", "execution_count": None, "outputs": [], "source": lines}

    # Pictures travel inside the notebook, so that a copy and a feedback page show them too.
    source, pictures = cell.source, {}
    for name in links_in(source).values():
        kind, path = mimetypes.guess_type(name)[0], exercise.folder / name
        if kind in ("image/png", "image/jpeg", "image/gif") and "/" not in name and path.is_file():
            pictures[name] = {kind: base64.b64encode(path.read_bytes()).decode()}
            source = source.replace(f"]({name})", f"](attachment:{name})")
    attached = {"attachments": pictures} if pictures else {}
    return {"cell_type": "markdown", "source": source.splitlines(keepends=True), **attached}


def _lesson(exercise: Exercise) -> list[Cell]:
    """The lesson in Jupyter's dialect of Markdown, cut at each heading and each experiment."""
    lesson = decode(exercise.lesson.read_bytes())
    lesson = lesson.replace(f"[{exercise.filename}]({exercise.filename})", "the cells below")
    for address in links_in(lesson).values():
        if other := re.fullmatch(r"\.\./(\w+)/README\.md(#.*)?", address):
            lesson = lesson.replace(f"]({address})", f"](../{other[1]}/{other[1]}.ipynb)")
    lines, cells = lesson.split("\n"), [Cell("text", "")]
    is_cut, is_to_try, open_folds = False, False, 0
    blocks = [each for each in MarkdownIt().parse(lesson) if each.map and not each.level]
    starts = [each.map[0] for each in blocks if each.map]
    for block, (start, end) in zip(blocks, pairwise([*starts, len(lines)]), strict=True):
        text = "\n".join(lines[start:end]) + "\n"
        if block.type != "fence":
            for command, replacement in _IN_A_NOTEBOOK.items():
                text = re.sub(command, replacement, text)
        if block.type == "heading_open" and block.tag != "h1":
            cells, is_cut = [*cells, Cell("text", "")], False
            is_to_try = text.strip() == _THINGS_TO_TRY if block.tag == "h2" else is_to_try
        if block.type == "html_block":
            open_folds += text.count("<details") - text.count("</details")
        # A notebook needs no commands, nor the rest of their section, which explains them.
        is_cut |= block.info == "console" and block.content.startswith("pytest ")
        if is_to_try and block.info == "python" and not open_folds:
            cells += [Cell("experiment", f"%%{MAGIC}\n{block.content}"), Cell("text", "")]
        elif not is_cut:
            text = f"$$\n{block.content}$$\n\n" if block.info == "math" else text
            cells[-1] = Cell("text", cells[-1].source + text)
    return [Cell(cell.role, cell.source.strip()) for cell in cells if cell.source]


def _code(exercise: Exercise, module: str) -> Iterator[Cell]:
    """Each task, or class with tasks, has a cell, and whatever stands between two shares one."""
    module = _without_terminal_advice(module)
    lines, given, done = module.split("\n"), "", 0
    for statement in split(module):
        end = max(done, statement.last_line)
        while end < len(lines) and lines[end].startswith(" "):  # The marker that ends a solution.
            end += 1
        text, done = "\n".join(lines[done:end]), end
        names = [name for each in (statement, *statement.members) for name in each.binds]
        if tasks := [name for name in exercise.all_task_names if name in names]:
            if given:
                yield Cell("given", given.strip())
            given = ""
            yield Cell("answer", text.strip(), tasks[0])
            for task in filter(exercise.task_names.__contains__, tasks):
                yield Cell("check", f'kata.check("{task}")', task)
        elif text:
            given += f"{text}\n"
    if given:
        yield Cell("given", given.strip())


def _without_terminal_advice(module: str) -> str:
    docstring = ast.get_docstring(ast.parse(module), clean=False) or ""
    kept = [each for each in docstring.split("\n\n") if "`pytest " not in each]
    return module.replace(docstring, "\n\n".join(kept), 1)


def _figure_cells(exercise: Exercise) -> list[Cell]:
    if not exercise.figure_script.exists():
        return []
    script = decode(exercise.figure_script.read_bytes())
    more = _HOW_TO_SET * ("setting(" in script) + _HOW_TO_PLAY * ("play" in defined_names(script))
    return [Cell("figure", "kata.show()"), *[Cell("text", more.strip())] * bool(more)]


def _call_of_show(command: str) -> str:
    if "--settings" in command:
        return "kata.settings()"
    keywords = ["play=True"] * ("--play" in command)
    for name, value in re.findall(r"--set (\w+)=([^\s`]+)", command):
        keywords.append(f'{name}="{value}"' if value[0].isalpha() else f"{name}={value}")
    return f"kata.show({', '.join(keywords)})"


def _last_with(text: str, cells: list[Cell], otherwise: int) -> int:
    return max((at for at, cell in enumerate(cells) if text in cell.source), default=otherwise)
