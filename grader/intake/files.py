"""One read-only view of folders, zips and zips inside zips.

Nothing is unpacked and no link is followed, so no name in a submission can reach outside it.
"""

import io
import os
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Literal

from grader.common.errors import Refused
from grader.source.text import MB

LARGEST_NOTEBOOK = 100 * MB  # Nearly all of it outputs, which are skipped.
LARGEST_ZIP = 100 * MB
# These hold for each student.
MOST_FILES = 50_000
MOST_READ = 300 * MB
MOST_CODE = 5 * MB
MOST_PROSE = 5 * MB
DEEPEST_ZIP = 3
DEEPEST_FOLDER = 40

_CLUTTER = re.compile(
    r"\.(?!\.$).*|__macosx|__pycache__|thumbs\.db|desktop\.ini|~\$.*"
    r"|site-packages|dist-packages|node_modules|.*\.(egg|dist)-info",
    re.IGNORECASE | re.DOTALL,
)
READ_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)

Kind = Literal["file", "folder", "link"]


@dataclass(slots=True, eq=False)
class Entry:
    """A file or folder, on disk or in a zip."""

    name: str
    kind: Kind

    @property
    def is_zip(self) -> bool:
        return self.kind == "file" and self.name.lower().endswith(".zip")

    @property
    def is_container(self) -> bool:
        return self.kind == "folder" or self.is_zip

    def entries(self) -> list["Entry"]:
        """All that a folder or zip holds, by name."""
        if self.kind == "folder":
            return sorted(self._list(), key=lambda entry: entry.name)
        data = self.read(LARGEST_ZIP)
        if data.count(b"PK\x01\x02") > MOST_FILES:  # Each entry's mark: far quicker than parsing.
            raise Refused(f"holds more than {MOST_FILES:,} files")
        return zip_root(open_zip(io.BytesIO(data)), self.name).entries()

    def read(self, limit: int) -> bytes:
        if self.kind == "link":
            raise Refused("is a link or special file, and those are never followed")
        if self.size() > limit:
            raise Refused(f"is larger than the limit of {limit // MB} MB")
        with _refusing(), self.open() as file:
            return file.read(self.size())  # A zip can lie about sizes; it gets no more.

    def _list(self) -> Iterable["Entry"]:
        raise NotImplementedError

    def size(self) -> int:
        raise NotImplementedError

    def open(self) -> IO[bytes]:
        raise NotImplementedError


@dataclass(slots=True, eq=False)
class OnDisk(Entry):
    path: str
    skip: str = ""  # The output folder, which may be among the submissions.

    def _list(self) -> Iterable[Entry]:
        with _refusing(), os.scandir(self.path) as found:
            kept = (each for each in found if not _is_only(each.path, self.skip))
            return [OnDisk(readable(each.name), _kind(each), each.path, self.skip) for each in kept]

    def size(self) -> int:
        with _refusing():
            return os.lstat(self.path).st_size

    def open(self) -> IO[bytes]:
        return open(self.path, "rb")  # noqa: PTH123 (a Path for every file costs more than reading it)


@dataclass(slots=True, eq=False)
class ZippedFile(Entry):
    archive: zipfile.ZipFile
    info: zipfile.ZipInfo

    def size(self) -> int:
        return self.info.file_size

    def open(self) -> IO[bytes]:
        if self.info.flag_bits & 1:
            raise Refused("is protected by a password")
        # Python cannot bound the output of the rarer methods, and so could not stop a bomb.
        if self.info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Refused("is compressed by an unusual method; zip it again with Deflate")
        return self.archive.open(self.info)


@dataclass(slots=True, eq=False)
class ZippedFolder(Entry):
    archive: zipfile.ZipFile
    members: list[zipfile.ZipInfo]  # Everything below it. Folders are worked out only when asked.
    depth: int

    def _list(self) -> Iterable[Entry]:
        folders: dict[str, list[zipfile.ZipInfo]] = {}
        for info in self.members:
            path = info.filename.replace("\\", "/")  # As Windows PowerShell writes them.
            parts = [part for part in path.split("/") if part not in ("", ".")][self.depth :]
            if len(parts) == 1 and not path.endswith("/"):
                kind: Kind = "link" if stat.S_ISLNK(info.external_attr >> 16) else "file"
                yield ZippedFile(readable(parts[0]), kind, self.archive, info)
            elif parts:
                folders.setdefault(parts[0], []).append(info)
        for name, members in folders.items():
            yield ZippedFolder(readable(name), "folder", self.archive, members, self.depth + 1)


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except READ_FAULTS as error:
        raise Refused(f"cannot be read ({error})") from error


def open_zip(file: IO[bytes]) -> zipfile.ZipFile:
    try:
        try:  # macOS and some servers write UTF-8 names without marking them so.
            return zipfile.ZipFile(file, metadata_encoding="utf-8")
        except UnicodeDecodeError:
            return zipfile.ZipFile(file)
    except READ_FAULTS as error:
        raise Refused("is damaged, or is not a zip") from error


def zip_root(archive: zipfile.ZipFile, name: str) -> Entry:
    return ZippedFolder(name, "folder", archive, archive.infolist(), 0)


def without_clutter(entries: Iterable[Entry]) -> list[Entry]:
    """Leave out what systems and tools add: hidden files, caches, checkpoints and packages."""
    return [entry for entry in entries if not _CLUTTER.fullmatch(entry.name)]


def readable(name: str) -> str:
    """A file's name as text that can be stored, with accents composed as a keyboard types them."""
    if name.isascii():
        return name
    text = name.encode(errors="surrogateescape").decode(errors="backslashreplace")
    return unicodedata.normalize("NFC", text)


def _is_only(path: str, inner: str) -> bool:
    """Whether this is that folder, or holds nothing but the way to it."""
    if not inner.startswith(path + os.sep):
        return path == inner
    return all(_is_only(str(each), inner) for each in Path(path).iterdir())


def _kind(entry: os.DirEntry[str]) -> Kind:
    if entry.is_dir(follow_symlinks=False):
        return "folder"
    return "file" if entry.is_file(follow_symlinks=False) else "link"
