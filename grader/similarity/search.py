"""Find the pairs among one exercise's files, in time that grows only as their number does."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from grader.course.catalog import Exercise
from grader.marking.reference import BEGIN
from grader.similarity.findings import CLASS, SOLUTIONS, OwnedFile, SimilarPair
from grader.similarity.rarity import Likeness
from grader.similarity.versions import Versions
from grader.source.text import decode

LARGEST_RING = 10  # Of more files that are alike, each is paired with one other, not with all.
MOST_SHOWN, MOST_SHOWN_OF_A_CROWD = 100, 3  # Pairs whose code is kept for the page.


class _Match(NamedTuple):
    first: OwnedFile
    second: OwnedFile
    likeness: Likeness
    crowd: int = 0
    is_sample: bool = True


def find_pairs(
    exercise: Exercise, entries: Sequence[OwnedFile], teams: Iterable[Collection[str]] = ()
) -> list[SimilarPair]:
    """The strongest first. Two members of a team are no pair."""
    reference, *other_answers = _solutions(exercise)
    versions = Versions(exercise, [*entries, reference, *other_answers])
    matches = list(_matches(versions, _Teams(teams)))
    listed = {each.first.owner for each in matches if each.second is reference}
    for entry in entries:
        if entry.origin == CLASS and BEGIN in entry.source and entry.owner not in listed:
            likeness = versions.rarity.likeness(versions.of(entry), versions.of(reference))
            matches.append(_Match(entry, reference, likeness))
    matches.sort(key=_strongest_first)
    shown = set([place for place, each in enumerate(matches) if each.is_sample][:MOST_SHOWN])
    return [
        SimilarPair(
            first.owner,
            second.owner,
            second.origin,
            int(100 * likeness.share),
            round(likeness.pieces),
            likeness.tasks,
            likeness.wrong_results,
            is_same_text=first.source == second.source,
            has_markers=second is reference and BEGIN in first.source,
            crowd=crowd,
            code=versions.side_by_side(first, second) if place in shown else (),
        )
        for place, (first, second, likeness, crowd, _) in enumerate(matches)
    ]


def _strongest_first(match: _Match) -> tuple[float, int, str, str]:
    share, pieces = match.likeness.share, match.likeness.pieces
    return -int(100 * share), -round(pieces), match.first.owner, match.second.owner


def _solutions(exercise: Exercise) -> Iterator[OwnedFile]:
    """They are public too. In a small class they also tell what is usual."""
    others = {f"answers/{path.name}": path for path in exercise.other_answers}
    for name, path in ({"reference": exercise.reference} | others).items():
        yield OwnedFile(name, decode(path.read_bytes()), {}, SOLUTIONS)


class _Teams:
    def __init__(self, teams: Iterable[Collection[str]]) -> None:
        self._joined = defaultdict(set)
        for number, team in enumerate(teams):
            for member in team:
                self._joined[member].add(number)

    def are_apart(self, first: OwnedFile, second: OwnedFile) -> bool:
        return second.origin != CLASS or not self._joined[first.owner] & self._joined[second.owner]


def _matches(versions: Versions, teams: _Teams) -> Iterator[_Match]:
    by_origin: list[dict[str, list[OwnedFile]]] = [defaultdict(list) for _ in versions.every]
    for origins, entries in zip(by_origin, versions.entries, strict=True):
        for entry in entries:
            origins[entry.origin].append(entry)
    places = range(len(by_origin))
    solutions = [place for place in places if SOLUTIONS in by_origin[place]]
    worth_a_look = {*versions.rarity.candidates(), *zip(places, places, strict=True)}
    worth_a_look |= {(min(each), max(each)) for each in product(places, solutions)}
    for one, other in sorted(worth_a_look):
        if one == other and len(versions.entries[one]) == 1:
            continue
        likeness = versions.rarity.likeness(versions.every[one], versions.every[other])
        if not likeness.is_telling:
            if one == other:
                yield from _same_texts(versions, one, teams)
            continue
        for ours, theirs in dict.fromkeys([(one, other), (other, one)]):
            for origin, seconds in by_origin[theirs].items():
                if (firsts := by_origin[ours].get(CLASS)) and (origin != CLASS or ours <= theirs):
                    yield from _pairings(firsts, seconds, likeness, teams)


def _same_texts(versions: Versions, place: int, teams: _Teams) -> Iterator[_Match]:
    """Ordinary code is still telling if it is the same letter for letter."""
    version, by_text = versions.every[place], defaultdict(list)
    likeness = versions.rarity.likeness(version, version, same_text=True)
    for entry in versions.entries[place] if likeness.is_telling else ():
        if entry.origin == CLASS:
            by_text[entry.source].append(entry)
    for same in by_text.values():
        yield from _pairings(same, same, likeness, teams)


def _pairings(
    firsts: list[OwnedFile], seconds: list[OwnedFile], likeness: Likeness, teams: _Teams
) -> Iterator[_Match]:
    size = len(firsts) + len(seconds) * (seconds is not firsts)
    if size <= LARGEST_RING:
        every = combinations(firsts, 2) if seconds is firsts else product(firsts, seconds)
        yield from (_Match(*each, likeness) for each in every if teams.are_apart(*each))
        return
    # Each of the larger side gets the first of the other side that is not in their team.
    many, few = sorted((firsts, seconds), key=len, reverse=True)
    for place, each in enumerate(many):
        partners = few[:place] if few is many and place < LARGEST_RING else few[:LARGEST_RING]
        pairs = ((each, other) if many is firsts else (other, each) for other in partners)
        if pair := next((pair for pair in pairs if teams.are_apart(*pair)), None):
            yield _Match(*pair, likeness, size, place <= MOST_SHOWN_OF_A_CROWD)
