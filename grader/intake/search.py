"""Walk through what one student handed in, within limits, and read every file of code."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from msgspec.structs import replace

from grader.common.errors import Refused
from grader.course.catalog import MANIFEST
from grader.course.identity import MARK
from grader.intake.files import (
    DEEPEST_FOLDER,
    DEEPEST_ZIP,
    LARGEST_NOTEBOOK,
    LARGEST_ZIP,
    MOST_CODE,
    MOST_FILES,
    MOST_PROSE,
    MOST_READ,
    Entry,
    without_clutter,
)
from grader.intake.recognise import CODE_SUFFIX, Recogniser
from grader.intake.records import Work
from grader.source.answers import TEXT_SUFFIX, Additions, answers_in
from grader.source.notebook import notebook_prose, notebook_source, notebook_text
from grader.source.text import LARGEST_SOURCE, MB, decode

_MOST_REFUSALS = 50
_OTHER_ARCHIVE = re.compile(r"\.(rar|7z|tar|tgz|gz|bz2|xz)$", re.IGNORECASE)
_DOCUMENT = re.compile(r"\.(pdf|docx?|odt|rtf|pages|tex|jpe?g|heic)$", re.IGNORECASE)
# Texts that come with the course, a repository or nbgrader.
_NOT_THEIR_OWN = re.compile(
    r"(^|/)((data|docs|lessons)/|(readme|licen[sc]e|requirements|timestamp)\.\w+$)", re.IGNORECASE
)
_NOTEBOOK_START = re.compile(rb'\s*\{\s*"(cells|nbformat|metadata)"')
# The kit's own folders, which a copy of the course has beside `exercises/`.
_KIT_FOLDERS = frozenset(("grader", "benchmarks", "tests", "docs", "data"))


class Upload(NamedTuple):
    """A file, zip or folder of one student's, with the LMS's record of it."""

    entry: Entry
    name: str  # As the student named it. Empty for the folder or zip that is all of their work.
    submitted: datetime | None = None
    late: bool | None = None
    order: int = 0  # Rises with each upload, where the LMS gives no time.
    extended: datetime | None = None

    def work(self, path: str, text: str) -> Work:
        record = (self.submitted, self.late, self.order, self.entry.name, self.extended)
        return Work(path, text, *record)


@dataclass
class Search:
    """The code in a student's uploads, what else is there, and what had to be refused."""

    recogniser: Recogniser
    code: list[Work] = field(default_factory=list)
    answers: dict[str, list[Work]] = field(default_factory=dict)  # By item.
    unread: list[Work] = field(default_factory=list)  # Any answer may be in these. With no text.
    other_files: list[str] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)  # For their names alone.
    problems: list[str] = field(default_factory=list)
    marks: list[str] = field(default_factory=list)
    _files: int = 0
    _bytes: int = 0
    _characters: int = 0
    _prose: int = 0

    def add(self, upload: Upload) -> None:
        # Level by level, so that a limit met in some deep folder spares the work near the top.
        queue = [(upload.entry, upload.name, 0)]
        for entry, path, zips in queue:
            if excess := self._excess():
                self.problems.append(f"The search stopped at {path or entry.name}: {excess}.")
                self.unread.append(upload.work(path or entry.name, ""))
                return
            try:
                if entry.is_container:
                    queue += self._open(entry, path, zips)
                else:
                    self._read(entry, path or entry.name, upload)
            except Refused as refusal:
                self.problems.append(f"{path or entry.name} {refusal}.")
                self.unread.append(upload.work(path or entry.name, ""))

    def _excess(self) -> str:
        if len(self.problems) > _MOST_REFUSALS:
            return f"more than {_MOST_REFUSALS} files were refused"
        if self._files > MOST_FILES:
            return f"there are more than {MOST_FILES:,} files"
        if self._bytes > MOST_READ:
            return f"the zips and notebooks come to more than {MOST_READ // MB} MB"
        if self._characters > MOST_CODE:
            return f"there is more than {MOST_CODE // MB} MB of code"
        return ""

    def _charge(self, entry: Entry, limit: int) -> None:
        """Before reading, since a file that turns out to be damaged has cost just as much."""
        if (size := entry.size()) <= limit:
            self._bytes += size

    def _open(self, entry: Entry, path: str, zips: int) -> Iterator[tuple[Entry, str, int]]:
        if entry.is_zip and zips >= DEEPEST_ZIP:
            raise Refused(f"is a zip inside {DEEPEST_ZIP} others, which is past the limit")
        if path.count("/") >= DEEPEST_FOLDER:
            raise Refused(f"is more than {DEEPEST_FOLDER} folders deep")
        if entry.is_zip:
            self._charge(entry, LARGEST_ZIP)
        entries = entry.entries()
        self._files += len(entries)
        for each in entries:
            if each.name == MARK and each.kind == "file":
                self.marks.append(decode(each.read(MB))[:200].strip())
        own = _students_own(path, entries)
        if not own:
            self.ignored += [f"{path}/{each.name}".lstrip("/") for each in entries]
        for child in own:
            yield child, f"{path}/{child.name}" if path else child.name, zips + entry.is_zip

    def _read(self, entry: Entry, path: str, upload: Upload) -> None:
        name = path.rpartition("/")[2]
        if _OTHER_ARCHIVE.search(name) and not re.search(r"\.(csv|npy|pkl)\.", name):
            raise Refused("is an archive that cannot be opened: only zips can")
        if not (suffix := CODE_SUFFIX.search(name)):
            self.other_files.append(path + (" (a link)" if entry.kind == "link" else ""))
            is_text = TEXT_SUFFIX.search(name) and entry.kind == "file"
            is_own = not _NOT_THEIR_OWN.search(path)
            # A large text file is data.
            if is_text and self._seeks_answers and entry.size() <= LARGEST_SOURCE:
                text = decode(entry.read(LARGEST_SOURCE))
                every = {each.assignment for each in self.recogniser.questions if is_own}
                self._find_answers(path, text, upload, Additions(text, every))
            elif is_own and (is_text or _DOCUMENT.search(name)):
                self.unread.append(upload.work(path, ""))
            return
        if self.recogniser.is_scaffolding(name):
            self.ignored.append(path)
            return
        is_notebook = "ipynb" in suffix[0].lower()
        limit = LARGEST_NOTEBOOK if is_notebook else LARGEST_SOURCE
        self._charge(entry, limit)
        data = entry.read(limit)
        is_notebook = is_notebook or bool(_NOTEBOOK_START.match(data))
        source = notebook_source(data) if is_notebook else decode(data)
        self._characters += len(source)
        self.code.append(upload.work(path, source))
        if is_notebook and self._seeks_answers and (text := notebook_text(data)):
            self._find_answers(path, text, upload, self._additions(path, source, data))
        elif is_notebook:
            self.unread.append(upload.work(path, ""))

    def _additions(self, path: str, source: str, notebook: bytes) -> Additions:
        exercises, released = (
            self.recogniser.exercises_of(path, source)[0],
            self.recogniser.released,
        )
        known = [released(name) for name in exercises] if released else []
        every = {each.assignment for each in self.recogniser.questions}
        assignments = {name for name, _ in known} if exercises else every
        lines = {line for _, lines in known for line in lines}
        return Additions(notebook_prose(notebook), assignments, lines)

    @property
    def _seeks_answers(self) -> bool:
        """Too much text is no reason to stop looking for code."""
        return bool(self.recogniser.questions) and self._prose <= MOST_PROSE

    def _find_answers(self, path: str, text: str, upload: Upload, additions: Additions) -> None:
        self._prose += len(text)
        found = answers_in(path, text, self.recogniser.questions, additions)
        if found and "\0" in text:
            raise Refused("is not text in the UTF-8 encoding")
        for item, each in found.items():
            work = replace(upload.work(path, each.text), is_sure=each.is_placed)
            self.answers.setdefault(item, []).append(replace(work, is_stub=not each.text))


def _students_own(path: str, entries: list[Entry]) -> list[Entry]:
    """Leave out virtual environments, and all that a copy of the course brings but its stubs."""
    names, folders = {entry.name for entry in entries}, path.split("/")
    if names & {"pyvenv.cfg", "conda-meta"}:
        return []
    if folders[-2:-1] == ["solutions"] and any(name.startswith("test_hidden_") for name in names):
        return []
    skipped = _KIT_FOLDERS if {"exercises", "grader"} <= names else frozenset()
    if folders[-1] in ("exercises", "solutions"):
        skipped |= {"shared"}
    if MANIFEST in names:  # Anywhere else, this may be what a student called their own work.
        skipped |= {"estimators.py"}
    return [entry for entry in without_clutter(entries) if entry.name not in skipped]
