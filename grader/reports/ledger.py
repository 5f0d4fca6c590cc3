"""Which files the grader wrote, so that one that somebody else wrote or edited is never lost."""

import hashlib
import shutil
from itertools import count
from pathlib import Path

from grader.common.text import some
from grader.gradebook import backups


class Ledger:
    """Hashes of all that was ever written from one gradebook. Undoing a run leaves them."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / backups.FOLDER / "written"
        self._ours = set(self._path.read_bytes().split()) if self._path.exists() else set()
        self._new: list[bytes] = []
        self._kept: list[str] = []
        names = (self._path.with_name(f"edited-{number}") for number in count(1))
        self._aside = next(path for path in names if not path.exists())

    def is_someone_elses(self, path: Path) -> bool:
        return path.exists() and _hash(path) not in self._ours

    def make_way(self, path: Path) -> None:
        """Before a file is replaced or removed."""
        if self.is_someone_elses(path):
            self._aside.mkdir(parents=True, exist_ok=True)
            shutil.copy2(path, self._aside / path.name)
            self._kept.append(path.name)

    def wrote(self, path: Path) -> None:
        self._new.append(_hash(path))

    def close(self) -> list[str]:
        """Returns what the instructor should be told."""
        self._path.parent.mkdir(mode=0o700, exist_ok=True)
        with self._path.open("ab") as stream:
            stream.write(b"".join(b"\n" + each for each in {*self._new} - self._ours))
        if not self._kept:
            return []
        return [
            f"The earlier {some(self._kept)} may hold edits of yours, and so went to "
            f"{self._aside}. An edit there changes no grade: use an override in course.toml."
        ]


def _hash(path: Path) -> bytes:
    return hashlib.sha256(path.read_bytes()).hexdigest()[:16].encode()
