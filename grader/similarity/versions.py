"""One exercise's files, sorted into versions, and any two of them side by side."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count

from grader.course.catalog import Exercise
from grader.similarity.findings import Mark, OwnedFile, ShownLine, SideBySide
from grader.similarity.given import given_shapes
from grader.similarity.pieces import CutLine, lines_by_task
from grader.similarity.rarity import Rarity, Version

LONGEST_SOURCE = 100_000  # Ten times a long answer. More would let a file stall the batch.
MOST_LINES, MOST_LETTERS = 150, 300  # Of one task, and of one line, side by side.


class Versions:
    def __init__(self, exercise: Exercise, entries: Iterable[OwnedFile]) -> None:
        self._tasks, self._given = exercise.all_task_names, given_shapes(exercise)
        self._numbers: dict[object, int] = defaultdict(count().__next__)
        self._places: dict[str, int] = {}  # In `every`, by source.
        self.every: list[Version] = []
        self.entries: list[list[OwnedFile]] = []  # Those of each version.
        known: dict[object, int] = {}
        for entry in entries:
            if entry.source not in self._places:
                version = self._version_of(entry)
                place = known.setdefault(frozenset(version.pieces.items()), len(known))
                if place == len(self.every):
                    self.every.append(version)
                    self.entries.append([])
                self._places[entry.source] = place
            self.entries[self._places[entry.source]].append(entry)
        self.rarity = Rarity(self.every, exercise.task_names)

    def of(self, entry: OwnedFile) -> Version:
        return self.every[self._places[entry.source]]

    def side_by_side(self, first: OwnedFile, second: OwnedFile) -> tuple[SideBySide, ...]:
        left, right = self._cut(first), self._cut(second)
        return tuple(
            SideBySide(
                task,
                list(self._shown(task, left[task], first, second))[:MOST_LINES],
                list(self._shown(task, right[task], second, first))[:MOST_LINES],
            )
            for task in left
            if task in right
        )

    def _cut(self, entry: OwnedFile) -> dict[str, list[CutLine]]:
        return lines_by_task(entry.source[:LONGEST_SOURCE], self._tasks, self._given)

    def _version_of(self, entry: OwnedFile) -> Version:
        numbers = self._numbers
        pieces = {
            task: frozenset(numbers[task, piece] for cut in lines for piece in cut.pieces)
            for task, lines in self._cut(entry).items()
        }
        wrong_results = {
            task: numbers[task, tuple(example.facts)]
            for task, result in entry.result.items()
            # One that only follows from an earlier task's would count twice.
            if (example := result.example) and not example.cause and not result.replaced
        }
        return Version(pieces, wrong_results)

    def _shown(
        self, task: str, lines: list[CutLine], own: OwnedFile, other: OwnedFile
    ) -> Iterator[ShownLine]:
        """With the comments and blank lines between the lines, but without the docstring."""
        texts, done = own.source[:LONGEST_SOURCE].split("\n"), 0
        for line, pieces in lines[:MOST_LINES]:
            numbers = {self._numbers[task, piece] for piece in pieces}
            mark = self._mark(numbers, self.of(other).pieces[task])
            start = line.first
            while done and start - 1 > done and texts[start - 2].lstrip()[:1] in ("", "#"):
                start -= 1
            for number in range(start + (start == done), min(line.last, start + MOST_LINES) + 1):
                text = texts[number - 1][:MOST_LETTERS]
                yield ShownLine(number, text, mark if number >= line.first else "")
            done = line.last

    def _mark(self, pieces: set[int], theirs: frozenset[int]) -> Mark:
        if not (pieces and pieces <= theirs):
            return ""
        return "rare" if pieces & self.rarity.unusual else "common"
