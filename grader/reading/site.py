"""Lay a course's Markdown out as a folder of pages, which needs no server and no other file."""

import hashlib
import json
import posixpath
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit

from grader.course.catalog import Exercise
from grader.course.pages import INDEX, listing
from grader.reading import theme
from grader.reading.article import render
from grader.reading.markdown import ADDRESSES, Attributes
from grader.source.text import decode
from grader.verdicts.rows import TaskRow

HOME = "index.html"
NEWS = "assets/news.js"  # A page that is still waiting for results runs this every second.
_EXERCISE = re.compile(r"exercises/(\d[^/.]*)")
_REFERENCE_PAGES = {
    "docs/glossary.md": "Glossary",
    "data/README.md": "Data",
    "docs/library.md": "Your library",
}


@dataclass(frozen=True)
class Standing:
    """Where a student is with one exercise."""

    place: str  # Of their file.
    tasks: Sequence[TaskRow]
    tally: str = ""
    figure: bytes = b""
    no_figure: str = ""  # Why there is none.


class _Entry(NamedTuple):
    name: str
    number: str
    title: str
    sign: str
    tally: str


@dataclass
class Site:
    exercises: Sequence[Exercise]
    read: Callable[[str], bytes | None]  # A file by its path from the top, if the reader has it.
    elsewhere: Collection[Exercise] = ()  # Their pages may come with other releases.
    standings: Mapping[str, Standing] = field(default_factory=dict)
    is_waiting: bool = False
    files: dict[str, bytes] = field(init=False, default_factory=theme.assets)
    problems: list[str] = field(init=False, default_factory=list)

    def __post_init__(self) -> None:
        self._lessons = {_lesson_of(each): each for each in self.exercises}
        self._entries = [self._entry(each) for each in self.exercises]
        self._references = {
            place_in_site(page): title
            for page, title in _REFERENCE_PAGES.items()
            if self.read(page) is not None
        }
        self._pages = [INDEX, *self._lessons]
        self._pages += [page for page in _REFERENCE_PAGES if self.read(page) is not None]
        for page in self._pages:  # The list grows, as a page may link to more Markdown.
            self.files[place_in_site(page)] = self._page(page)
        for entry in self._entries:
            self.files[entry.sign] = f"arrived({json.dumps(entry[:3])});\n".encode()
        signs = json.dumps([sign_of(each) for each in (*self.exercises, *self.elsewhere)])
        self.files["assets/course.js"] = f"lookFor({signs});\n".encode()

    def _entry(self, exercise: Exercise) -> _Entry:
        standing = self.standings.get(exercise.name)
        number, title = exercise.name.partition("_")[0], exercise.manifest.title
        tally = standing.tally if standing else ""
        return _Entry(exercise.name, number, title, sign_of(exercise), tally)

    def _page(self, page: str) -> bytes:
        exercise, place = self._lessons.get(page), place_in_site(page)
        heading = exercise.manifest.title if exercise else "The course"
        markdown = decode(self.read(page) or f"# {heading}".encode())
        if page == INDEX:
            markdown = listing(markdown, self.exercises)
        article = render(markdown, partial(self._relink, page))
        self.problems += [f"{page}, {each}" for each in article.problems]
        standing = exercise and self.standings.get(exercise.name)
        if exercise and standing and standing.figure:
            self.files[f"{exercise.name}/{exercise.own_figure.name}"] = standing.figure
        return theme.fill(
            "lesson.html",
            article=article,
            title=article.title or heading,
            top="../" * place.count("/"),
            place=place,
            entries=self._entries,
            references=self._references,
            exercise=exercise,
            standing=standing,
            news=NEWS * self.is_waiting,
        )

    def _relink(self, page: str, attributes: Attributes) -> Attributes:
        """A link to a file that the reader lacks loses its address, and so is plain text."""
        for key in attributes.keys() & ADDRESSES:
            address = urlsplit(attributes[key])
            if address.scheme or address.netloc or not address.path:
                continue
            del attributes[key]
            target = posixpath.normpath(posixpath.join(page, "..", unquote(address.path)))
            if _EXERCISE.fullmatch(target) or self.read(f"{target}/README.md") is not None:
                target += "/README.md"
            way = posixpath.relpath(place_in_site(target), f"{place_in_site(page)}/..")
            way = address._replace(path=quote(way)).geturl()
            if self._take_in(target):
                attributes[key] = way
                if page == INDEX and (each := self._lessons.get(target)):
                    attributes["data-tally"] = self._entry(each).tally
            elif other := _EXERCISE.fullmatch(target.removesuffix("/README.md")):
                attributes |= {"data-exercise": other[1], "data-address": way}
        return attributes

    def _take_in(self, target: str) -> bool:
        if target in self._pages:
            return True
        if target.startswith(("../", "/")) or (data := self.read(target)) is None:
            return False
        if target.endswith(".md"):
            self._pages.append(target)
        else:
            self.files[place_in_site(target)] = data
        return True


def place_in_site(path: str) -> str:
    """As from the course's top, but with what is in `exercises/` moved up."""
    folder, name = posixpath.split(path)
    if name.endswith(".md"):
        name = HOME if name == "README.md" else f"{name.removesuffix('.md')}.html"
    path = posixpath.join(folder or "top", name)
    return path.removeprefix("exercises/")


def page_of(exercise: Exercise) -> str:
    return place_in_site(_lesson_of(exercise))


def sign_of(exercise: Exercise) -> str:
    """A script that tells other releases' pages of this one. Its name gives no topic away."""
    return f"assets/{hashlib.sha256(exercise.name.encode()).hexdigest()[:12]}.js"


def _lesson_of(exercise: Exercise) -> str:
    return exercise.lesson.relative_to(exercise.root).as_posix()
