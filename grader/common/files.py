"""Write files so that a crash or a full disk never leaves half of one."""

import hashlib
import os
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from grader.common.errors import UsageError


@contextmanager
def replacing(path: Path, encoding: str = "utf-8") -> Iterator[TextIO]:
    """A stream that takes the place of `path` once it is whole. Bytes go to its `buffer`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with draft.open("w", encoding=encoding, newline="") as stream:
            yield stream
        try:
            draft.replace(path)
        except PermissionError as error:  # Windows lets nobody replace what Excel has open.
            raise PermissionError(f"{path} is open in another program, or is protected") from error
    except BaseException:
        draft.unlink(missing_ok=True)
        raise


def write_whole(path: Path, data: bytes) -> None:
    with replacing(path) as stream:
        stream.buffer.write(data)


def write_zip(path: Path, files: Iterable[tuple[str, bytes]], kind: str = "") -> None:
    """Given a `kind`, this replaces an earlier zip of that kind, but nothing else."""
    from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

    label = f"An ML Kata {kind}".encode() if kind else b""  # A zip's comment is its last bytes.
    if kind and path.exists() and not (path.is_file() and path.read_bytes().endswith(label)):
        raise UsageError(f"{path} exists and is not an earlier {kind}. Choose another name.")
    with replacing(path) as stream, ZipFile(stream.buffer, "w") as archive:
        archive.comment = label
        for name, data in files:
            entry = ZipInfo(name, time.localtime()[:6])
            entry.create_system = 3  # Unix, or the mode would be ignored.
            entry.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            archive.writestr(entry, data, ZIP_DEFLATED)


def is_within(path: Path, place: Path) -> bool:
    """Whether it is that file or folder, or in it. On a Mac, `resolve` leaves capitals as typed."""
    path, place = path.resolve(), place.resolve()
    if not place.exists():
        return path.is_relative_to(place)
    return any(each.exists() and each.samefile(place) for each in (path, *path.parents))


def contents(paths: Iterable[Path], root: Path) -> dict[str, bytes]:
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}


def digest_of(paths: Iterable[Path]) -> str:
    """A hash of these files' contents, whichever line ends a checkout gave them."""
    digest = hashlib.sha256()
    for path in paths:
        digest.update(path.read_bytes().replace(b"\r\n", b"\n") + b"\0")
    return digest.hexdigest()
