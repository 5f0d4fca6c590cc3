"""Bring a file that students type in up to date with a release, unless someone has typed in it."""

import re
from pathlib import Path

import msgspec

from grader.common.files import write_whole
from grader.course.catalog import Exercise
from grader.course.memory import Memory
from grader.source.stubs import written_tasks
from grader.source.text import decode

_RELEASED_CELL = re.compile(r"text-\d+")


class _Cell(msgspec.Struct):
    cell_type: str
    source: str | list[str] = ""
    id: str = ""


class _Notebook(msgspec.Struct):
    cells: list[_Cell]


def typed_text(path: Path, data: bytes) -> str:
    """What only typing changes. Opening, running and saving a file leave this as it is."""
    if path.suffix == ".ipynb" and (cells := _cells(data)):
        bare = [_Cell(cell.cell_type, cell.source) for cell in cells]
        return msgspec.json.encode(_Notebook(bare)).decode()
    return "\n".join(map(str.rstrip, decode(data).rstrip().split("\n")))


def code_in(path: Path, typed: str) -> str:
    from grader.source.notebook import notebook_source

    return notebook_source(typed.encode()) if path.suffix == ".ipynb" else typed


def record(exercise: Exercise, path: Path, fresh: bytes) -> None:
    """Note a version that was handed out. A stub's earlier ones stay, to say what changed."""
    memory = Memory(exercise)
    earlier = [] if path == exercise.figure_script else memory.given(path)
    memory.keep_given(path, [*earlier, typed_text(path, fresh)])


def renew(exercise: Exercise, path: Path, fresh: bytes) -> bool:
    """Whether the file was replaced."""
    memory, latest = Memory(exercise), typed_text(path, fresh)
    given = memory.given(path)
    if given == [latest]:
        return False
    data = path.read_bytes()
    own = typed_text(path, data)
    if not given and own != latest:
        if path == exercise.figure_script or not _looks_untouched(exercise, path, data, fresh):
            return False
        memory.back_up(path)  # A reworded docstring could, after all, be the student's.
        record(exercise, path, data)
    if is_outdated := own != latest and (not given or own in given):
        write_whole(path, fresh)
    if is_outdated or own == latest or path != exercise.figure_script:
        record(exercise, path, fresh)
    return is_outdated


def _looks_untouched(exercise: Exercise, path: Path, data: bytes, fresh: bytes) -> bool:
    """For a file of unknown origin: no code or comment of its own, and no note added to a text."""
    own, latest = (code_in(path, typed_text(path, each)) for each in (data, fresh))
    if written_tasks(own, exercise.all_task_names):
        return False
    from grader.course.contract import code_lines, contract_of

    own_texts, texts = (
        list(contract_of(each, exercise.all_task_names).values()) for each in (own, latest)
    )
    if path.suffix == ".ipynb":
        own_cells, cells = (
            [cell for cell in _cells(each) if cell.cell_type != "code"] for each in (data, fresh)
        )
        if not (own_cells and all(_RELEASED_CELL.fullmatch(cell.id) for cell in own_cells)):
            return False
        own_texts += [str(cell.source).split("\n") for cell in own_cells]
        texts += [str(cell.source).split("\n") for cell in cells]
    has_notes = any(set(mine) > set(text) for mine in own_texts for text in texts)
    return not has_notes and set(code_lines(own)) <= set(code_lines(latest))


def _cells(data: bytes) -> list[_Cell]:
    """Those that are not empty. A damaged notebook has none."""
    try:
        cells = msgspec.json.decode(decode(data), type=_Notebook).cells
    except (msgspec.MsgspecError, RecursionError):
        return []
    trimmed = (_Cell(cell.cell_type, "".join(cell.source).strip(), cell.id) for cell in cells)
    return [cell for cell in trimmed if cell.source]
