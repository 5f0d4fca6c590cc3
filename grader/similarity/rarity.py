"""How much it says that two files share a piece: much if nobody else has it, little if many do."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

# docs/copies.md says how these were set.
LEAST_SHARE = 0.92
LEAST_PIECES = 15  # In finished files.
LEAST_PIECES_IN_ONE_TEXT = 5  # If their names, comments and layout are the same too.
LEAST_PIECES_IN_PART = 40  # In some of the tasks, where chance has fewer choices to get right.
FULL_CLASS = 40  # In a smaller one, that nobody else has a piece says less.
WRONG_RESULT_PIECES = 12

_PIECES_TO_FOLLOW, _HOLDERS_TO_FOLLOW, _CANDIDATES = 40, 30, 8


class Version(NamedTuple):
    """One or more files that are the same but for a disguise. Each piece is a number."""

    pieces: dict[str, frozenset[int]]  # By task.
    wrong_results: dict[str, int]


class Likeness(NamedTuple):
    is_telling: bool
    share: float  # Of what is unusual in the file that has more of it.
    pieces: float  # Each by its weight.
    tasks: tuple[str, ...]  # Those that are alike.
    wrong_results: tuple[str, ...]  # The tasks that give the same unusual one.


class Rarity:
    """A piece weighs 1 if no other version has it, and about 0 if all do that wrote its task."""

    def __init__(self, versions: Sequence[Version], tasks: Collection[str]) -> None:
        self._versions, self._tasks = versions, set(tasks)
        self._holders: dict[int, list[int]] = defaultdict(list)
        self._alone: dict[int, float] = {}  # The weight in one version,
        self._in_two: dict[int, float] = {}  # and in two that are being compared.
        self.unusual: set[int] = set()  # Those worth pointing out to a person.
        by_task: dict[str, list[frozenset[int]]] = defaultdict(list)
        for number, version in enumerate(versions):
            for task, pieces in version.pieces.items():
                wrong = [version.wrong_results[task]] if task in version.wrong_results else []
                by_task[task].append(pieces.union(wrong))
                for piece in pieces:
                    self._holders[piece].append(number)
        for written in by_task.values():
            everyone, scale = len(written) + 1, math.log(max(len(written), FULL_CLASS) + 1)
            for piece, holders in Counter(chain.from_iterable(written)).items():
                self._alone[piece] = math.log(everyone / holders) / scale
                self._in_two[piece] = math.log(everyone / max(holders - 1, 1)) / scale
                if (holders - 1) ** 2 < everyone:
                    self.unusual.add(piece)

    def candidates(self) -> Iterator[tuple[int, int]]:
        """A copy has most of its source's rarest pieces, so few pairs need a closer look."""
        for number, version in enumerate(self._versions):
            every = map(self._holders.__getitem__, chain.from_iterable(version.pieces.values()))
            rarest = sorted((each for each in every if len(each) > 1), key=len)[:_PIECES_TO_FOLLOW]
            votes = Counter(chain.from_iterable(each[:_HOLDERS_TO_FOLLOW] for each in rarest))
            for other, _ in votes.most_common(_CANDIDATES + 1):
                yield min(number, other), max(number, other)

    def likeness(self, one: Version, other: Version, *, same_text: bool = False) -> Likeness:
        alone = self._alone.__getitem__
        together = alone if one is other else self._in_two.__getitem__
        shared = {
            task: sum(map(together, pieces & other.pieces[task]))
            for task, pieces in one.pieces.items()
            if task in other.pieces
        }
        wrong = {
            task: together(result)
            for task in shared
            if (result := one.wrong_results.get(task, -1)) == other.wrong_results.get(task)
        }
        unshared = max(
            sum(
                sum(map(alone, a.pieces[task].difference(b.pieces.get(task, ()))))
                for task in a.pieces
            )
            for a, b in ((one, other), (other, one))
        )
        pieces = sum(shared.values())
        evidence = pieces + WRONG_RESULT_PIECES * sum(wrong.values())
        share = evidence and evidence / (evidence + unshared)
        unusual = tuple(task for task in wrong if one.wrong_results[task] in self.unusual)
        if share >= LEAST_SHARE:
            least = LEAST_PIECES_IN_ONE_TEXT if same_text else LEAST_PIECES
            least = least if self._tasks <= shared.keys() else LEAST_PIECES_IN_PART
            return Likeness(pieces >= least, share, pieces, tuple(shared), unusual)
        same = tuple(task for task in shared if one.pieces[task] == other.pieces[task])
        is_telling = sum(shared[task] for task in same) >= LEAST_PIECES_IN_PART
        return Likeness(is_telling, share, pieces, same, unusual)
