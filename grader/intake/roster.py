"""Who is in the class, and which row of the roster each submission belongs to."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, lru_cache

from grader.common.text import plain_letters
from grader.intake.records import Person
from grader.intake.search import Upload

_IDENTIFIERS = ("id", "lms_id", "sis_id", "login", "email")


@dataclass(frozen=True, eq=False, slots=True)
class Enrolment:
    """One row of a roster. What follows its group is about one assignment only."""

    student: Person
    line: int = 0
    group: str = ""
    submitted: datetime | None = None
    late: bool | None = None
    extended: datetime | None = None
    is_draft: bool = False
    is_current: bool = True  # Not so, if it is from an LMS's file for an earlier assignment.

    def stamp(self, upload: Upload) -> Upload:
        """With what this row knows and the download does not."""
        late = self.late if upload.late is None else upload.late
        submitted = upload.submitted or self.submitted
        return upload._replace(submitted=submitted, late=late, extended=self.extended)


@dataclass
class Roster:
    kind: str  # "plain", "Canvas" or "Moodle"
    rows: list[Enrolment]

    @classmethod
    def of(cls, people: Iterable[Person]) -> "Roster":
        return cls("plain", [Enrolment(each) for each in people])

    def named(self, name: str) -> set[Enrolment]:
        return set(self._named.get(_squashed(name), ()))

    def resembling(self, student: Person) -> list[Person]:
        """All who share an identifier with this student or, failing that, a name."""
        named = (row for key in _spellings(student) for row in self._named.get(key, ()))
        rows = self._sharing_identifier(student) or set(named)
        return sorted((row.student for row in rows), key=lambda each: each.id)

    def match(self, student: Person) -> Enrolment | None:
        """The one row that is this student's, by any identifier or else by name."""
        return self._by_identifier(student) or self._by_name(student)

    def assign(self, students: Iterable[Person]) -> dict[str, Enrolment]:
        """Match a whole class, by student id. A name alone never claims someone else's row."""
        found = [(each, self._by_identifier(each)) for each in students if self.rows]
        certain = {each.id: row for each, row in found if row}
        likely = {each.id: row for each, own in found if not own and (row := self._by_name(each))}
        claims = Counter([*certain.values(), *likely.values()])
        return certain | {key: row for key, row in likely.items() if claims[row] == 1}

    def absent(self, rows: dict[str, Enrolment]) -> list[tuple[Enrolment, str]]:
        """Those who have none of these rows, with the same kind of id as those who do."""
        kind = max(_IDENTIFIERS, key=lambda k: sum(getattr(rows[i].student, k) == i for i in rows))
        seen = set(rows.values())
        missing = (row for row in self.rows if row not in seen)
        return [(row, getattr(row.student, kind) or row.student.id) for row in missing]

    def members(self, group: str) -> list[Enrolment]:
        return self._groups.get(_squashed(group), []) if self._groups else []

    def _by_identifier(self, student: Person) -> Enrolment | None:
        if self.kind == "Moodle" and self.members(student.name):
            return None  # A group's number, which some participant may happen to have too.
        rows = self._sharing_identifier(student)
        # One system's number 417 need not be another's, so a number may not contradict a name.
        rows = {row for row in rows if not _only_share_a_number(student, row.student)}
        if len(rows) > 1:
            most = max(_agreement(student, row.student) for row in rows)
            rows = {row for row in rows if _agreement(student, row.student) == most}
        return rows.pop() if len(rows) == 1 else None

    def _by_name(self, student: Person) -> Enrolment | None:
        both_from_canvas = self.kind == "Canvas" and student.id == student.lms_id
        lasting = ["email", "sis_id", *(["lms_id"] if both_from_canvas else [])]
        keys = {_squashed(student.name or student.id), f"{student.login or student.id}@".casefold()}
        rows = {
            row
            for key in keys
            for row in self._named.get(key, ())
            if not any(_compare(student, row.student, kind) < 0 for kind in lasting)
        }
        return rows.pop() if len(rows) == 1 else None

    def _sharing_identifier(self, student: Person) -> set[Enrolment]:
        return {row for key in _identifiers(student) for row in self._identified.get(key, ())}

    @cached_property
    def _identified(self) -> dict[str, list[Enrolment]]:
        return _index((key, row) for row in self.rows for key in _identifiers(row.student))

    @cached_property
    def _named(self) -> dict[str, list[Enrolment]]:
        return _index((key, row) for row in self.rows for key in _spellings(row.student))

    @cached_property
    def _groups(self) -> dict[str, list[Enrolment]]:
        return _index((_squashed(row.group), row) for row in self.rows)


def _index(pairs: Iterable[tuple[str, Enrolment]]) -> dict[str, list[Enrolment]]:
    index = defaultdict(list)
    for key, row in pairs:
        if key:
            index[key].append(row)
    return index


def _identifiers(student: Person) -> set[str]:
    return {getattr(student, kind).casefold() for kind in _IDENTIFIERS} - {""}


def _spellings(student: Person) -> Iterator[str]:
    """`Mira Tolvane` is also `Tolvane, Mira`, Canvas's `tolvanemira`, and her mailbox's name."""
    words = _words(student.name)
    yield from ("".join(words[start:] + words[:start]) for start in range(len(words)))
    if student.email:
        yield student.email.casefold().partition("@")[0] + "@"


def _agreement(one: Person, other: Person) -> tuple[bool, int, bool]:
    same_kind = sum(_compare(one, other, kind) for kind in _IDENTIFIERS[1:])
    same_name = bool(one.name) and _squashed(one.name) in _spellings(other)
    return same_name, same_kind, one.id == other.id and not one.id.isdecimal()


def _compare(one: Person, other: Person, kind: str) -> int:
    """1 if both have the same identifier of this kind, -1 if they differ, 0 if one has none."""
    mine, theirs = getattr(one, kind).casefold(), getattr(other, kind).casefold()
    return 0 if not (mine and theirs) else 1 if mine == theirs else -1


def _only_share_a_number(one: Person, other: Person) -> bool:
    if any(_compare(one, other, kind) > 0 for kind in _IDENTIFIERS[1:]):
        return False
    if not all(key.isdecimal() for key in _identifiers(one) & _identifiers(other)):
        return False
    if one.lms_id and not one.name:  # Anonymous marking leaves nothing to confirm it by.
        return True
    name, words = _squashed(one.name), _words(other.name)
    return bool(name and words) and not any(word in name for word in words if len(word) > 1)


@lru_cache(maxsize=4096)
def _words(name: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", plain_letters(name)))


def _squashed(name: str) -> str:
    return "".join(_words(name))


def is_spelling_of(squashed: str, student: Person) -> bool:
    """Whether Canvas would write this name so. Some of its releases drop accented letters."""
    plain = Person("", student.name.encode("ascii", "ignore").decode())
    return _squashed(squashed) in {"", *_spellings(student), *_spellings(plain)}
