"""The questions that staff mark by hand, and finding their answers in a student's Markdown."""

import re
import textwrap
import unicodedata
from collections.abc import Collection, Sequence
from typing import NamedTuple

import msgspec

from grader.common.text import closest, plain_letters

TEXT_SUFFIX = re.compile(r"\.(md|markdown|txt)$", re.IGNORECASE)
PLACEHOLDER = "*Write your answer here.*"
HOW_TO_ANSWER = "Staff mark these by hand. Answer under each question, and keep its heading."
# This starts the stored text of an answer that is not under its heading, and no readable file has
# it. All that the student added follows, or nothing if it may be in a file that cannot be read.
ELSEWHERE = UNREADABLE = "\0"
NOT_LINKED = " (handed out separately)"  # In place of a link to what a release lacks.
_LINK_TARGET = re.compile(rf"\]\([^()\s]*\)|{re.escape(NOT_LINKED)}")
_LONGEST_HEADING = 200
_NUMBERING_OR_POINTS = re.compile(r"^\W*\d+[.)]\s|\b\d+([.,]\d+)?\s*(points?|pts?)\b", re.I)

Words = tuple[str, ...]


class Question(msgspec.Struct, frozen=True):
    """All that students may know of an item."""

    assignment: str
    name: str
    points: float
    text: str
    is_written: bool  # Otherwise it is about their code.

    @property
    def item(self) -> str:
        return f"{self.assignment}.{self.name}"

    @property
    def heading(self) -> str:
        unit = "point" if self.points == 1 else "points"
        return f"## {self.assignment}: {self.name} ({self.points:g} {unit})"

    @property
    def markdown(self) -> str:
        quoted = "\n".join(f"> {line}".rstrip() for line in self.text.split("\n"))
        return f"{self.heading}\n\n{quoted}\n\n{PLACEHOLDER}"

    def is_asked_in(self, text: str) -> bool:
        return _holds(words_of(text), words_of(self.text))


class FoundAnswer(NamedTuple):
    text: str  # Empty if the question is there, but not answered.
    is_placed: bool  # Otherwise nothing is under its heading, and this is all that was added.


class Additions(NamedTuple):
    """What tells a student's text from ours, in a file that is not named after its assignment."""

    prose: str  # All of the file but the code that is graded.
    assignments: Collection[str]
    released: Collection[Words] = ()  # As `lines_of` gives them.


def lines_of(text: str) -> list[Words]:
    """A release changes where links lead. A line with no words stands for itself."""
    return [words_of(_LINK_TARGET.sub("", line)) or (line.strip(),) for line in text.splitlines()]


def as_shown(stored: str) -> str:
    note = "[Nothing is under this question's heading. This is all the text that was added.]\n\n"
    return stored.replace(ELSEWHERE, note, 1)


def words_of(text: str) -> Words:
    """What stays when something is typed again: `HW 2 - Why?` is `hw2.why`."""
    return tuple(re.findall(r"[^\W\d_]+|\d+", plain_letters(text)))


def answers_in(
    filename: str, text: str, questions: Sequence[Question], additions: Additions | None = None
) -> dict[str, FoundAnswer]:
    """By item, for each assignment that this file is about.

    An answer runs from its heading, or else from its question, to the next one. It is empty
    only if the student added no text anywhere in the file.
    """
    document = _Document(filename, text, questions)
    starts = {each: document.starts_of(each) for each in questions}
    ends = sorted({start for found in starts.values() for start in found})
    found = {
        each.item: FoundAnswer(document.answer(each, starts[each], ends), True)
        for each in questions
        if starts[each]
    }
    prose, others, released = additions or Additions(
        text if TEXT_SUFFIX.search(filename) else "", ()
    )
    about = {each.assignment for each in questions if starts[each]} | document.named or others
    answered = [item for item, each in found.items() if each.text]
    if not (lacking := [e for e in questions if e.assignment in about and e.item not in answered]):
        return found
    names = {words_of(each.name) for each in questions}
    retyped = [words_of(line) for n in ends if _as_heading(line := document.lines[n]) in names]
    added = _added(prose, questions, {*released, *retyped})
    for each in lacking:
        found[each.item] = FoundAnswer(_tidy(added), bool(starts[each]) and not added)
    # Whoever writes above the headings has each answer under the one before.
    below = {*document.lines[min(ends, default=0) :]}
    stray = _tidy([line for line in added if line not in below])
    for item in answered if stray else ():
        found[item] = FoundAnswer(f"{stray}\n\n{found[item].text}", True)
    return found


def _added(prose: str, questions: Sequence[Question], released: Collection[Words]) -> list[str]:
    prose = unicodedata.normalize("NFC", prose)
    lines, words = prose.splitlines(), lines_of(prose)
    ours = {*released, *lines_of(f"{HOW_TO_ANSWER}\n{PLACEHOLDER}")}
    ours |= {w for q in questions for w in lines_of(f"Answers for {q.assignment}\n{q.markdown}")}
    headings = {words_of(each.item) for each in questions}
    plain = [words_of(line) for line in lines]
    asked = {number for each in questions for number in _place_of(each, plain)}
    return [
        line
        for number, line in enumerate(lines)
        if line.strip(" \t>=-") and words[number] not in ours
        if number not in asked and _as_heading(line) not in headings
    ]


def _as_heading(line: str) -> Words:
    return words_of(_NUMBERING_OR_POINTS.sub("", line)) if len(line) <= _LONGEST_HEADING else ()


class _Document:
    def __init__(self, filename: str, text: str, questions: Sequence[Question]) -> None:
        self.lines = unicodedata.normalize("NFC", text).splitlines()
        self._words = [words_of(line) for line in self.lines]
        self._headings: dict[Words, list[int]] = {}
        for number, line in enumerate(self.lines):
            if key := _as_heading(line):
                self._headings.setdefault(key, []).append(number)
        self._claimed = {
            n for each in questions for n in self._headings.get(words_of(each.item), ())
        }
        assignments = {each.assignment for each in questions}
        # A notebook is mostly a lesson, whatever it is called.
        name = words_of(filename.rpartition("/")[2]) if TEXT_SUFFIX.search(filename) else ()
        title = next(filter(None, self._words), ())
        self.named = {each for each in assignments if _holds(name, words_of(each))}
        if not self.named and "answers" in name:
            self.named = {a for a in assignments if _holds(title, words_of(a))} or assignments

    def starts_of(self, question: Question) -> list[int]:
        if headings := self._headings.get(words_of(question.item)):
            return headings
        is_named = question.assignment in self.named
        if self.named and not is_named:
            return []
        bare = self._headings.get(words_of(question.name), [])
        asked = _place_of(question, self._words)
        # A lesson may ask the same question, but does not quote it.
        if asked and (is_named or self.lines[asked.start].lstrip().startswith(">")):
            above = next((n for n in range(asked.start)[::-1] if self._words[n]), -1)
            is_heading = above in bare or (above >= 0 and self.lines[above].startswith("#"))
            if above not in self._claimed:  # Or another item has the same question.
                return [above if is_heading else asked.start]
        return bare[:1] if is_named else []

    def answer(self, question: Question, starts: list[int], ends: list[int]) -> str:
        following = dict(zip(ends, [*ends[1:], len(self.lines)], strict=True))
        parts = (self._section(question, start, following[start]) for start in starts)
        return "\n\n".join(dict.fromkeys(filter(None, parts)))

    def _section(self, question: Question, start: int, end: int) -> str:
        asked = _place_of(question, self._words[start:end])
        ours, placeholder = {0, *asked}, words_of(PLACEHOLDER)
        lines = [
            line
            for number, line in enumerate(self.lines[start:end])
            if number not in ours and self._words[start + number] != placeholder
        ]
        while lines and not lines[0].strip(" \t>=-"):  # Such as a heading's underline.
            del lines[0]
        return _tidy(lines if asked else _without_earlier_wording(question, lines))


def _place_of(question: Question, lines: Sequence[Words]) -> range:
    """The lines that hold the question and nothing else, however they are wrapped."""
    wanted = words_of(question.text)
    for start in (number for number, line in enumerate(lines) if line and line[:1] == wanted[:1]):
        done = 0
        for end in range(start, min(len(lines), start + 3 * len(wanted))):
            if lines[end] != wanted[done : done + len(lines[end])]:
                break
            if (done := done + len(lines[end])) == len(wanted):
                return range(start, end + 1)
    return range(0)


def _without_earlier_wording(question: Question, lines: list[str]) -> list[str]:
    """So that mending a typo in the question changes nobody's answer."""
    end = next((number for number, line in enumerate(lines) if not line.startswith(">")), 0)
    quote, rest = " ".join(lines[:end])[: 3 * len(question.text)], lines[end:]
    is_reworded = closest(quote, [question.text]) and not question.is_asked_in(quote)
    return rest if is_reworded and "".join(rest).strip() else lines


def _holds(words: Words, part: Words) -> bool:
    return f" {' '.join(part)} " in f" {' '.join(words)} "


def _tidy(lines: list[str]) -> str:
    return textwrap.dedent("\n".join(map(str.rstrip, lines))).strip("\n")
