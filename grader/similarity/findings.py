"""What goes into a search for copies, and what comes out. Gradebooks store the latter."""

from typing import Literal, NamedTuple

import msgspec

from grader.verdicts.results import ExerciseResult

CLASS, SOLUTIONS = "this class", "solutions"  # Any other origin is an earlier gradebook's folder.

Mark = Literal["", "common", "rare"]  # Whether the other file has this line too.


class OwnedFile(NamedTuple):
    """One file, and whose it is."""

    owner: str
    source: str
    result: ExerciseResult
    origin: str = CLASS


class ShownLine(msgspec.Struct, frozen=True, array_like=True):
    number: int
    text: str
    mark: Mark


class SideBySide(msgspec.Struct, frozen=True, array_like=True):
    task: str
    first: list[ShownLine]
    second: list[ShownLine]


class SimilarPair(msgspec.Struct, frozen=True, omit_defaults=True):
    first: str  # Always of this class.
    second: str
    origin: str  # The second's.
    share: int  # In percent.
    pieces: int
    tasks: tuple[str, ...]
    wrong_results: tuple[str, ...] = ()
    is_same_text: bool = False
    has_markers: bool = False  # The first file has those that fence the reference's solutions.
    crowd: int = 0  # How many files are alike, if too many to list every pair of them.
    code: tuple[SideBySide, ...] = ()
