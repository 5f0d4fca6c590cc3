"""What `.mlkata/` keeps for an exercise: results, hints taken, the files as given, backups."""

import hashlib
import time
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import TypeVar

import msgspec

from grader.common.files import digest_of, write_whole
from grader.course.catalog import Course, Exercise
from grader.course.files import visible_suite_files
from grader.verdicts.progress import Progress

T = TypeVar("T")


@dataclass(frozen=True)
class Memory:
    exercise: Exercise

    @property
    def folder(self) -> Path:
        return self.exercise.root / ".mlkata" / self.exercise.name

    def recall(self, source: str) -> Progress | None:
        """The last results, if they were for this very code and these very checks."""
        return self._read("results.json", dict[str, Progress]).get(self._fingerprint(source))

    def keep(self, source: str, progress: Progress) -> None:
        self._write("results.json", msgspec.json.encode({self._fingerprint(source): progress}))
        if done := len(progress.named("done")):  # A way back, should a later edit make it worse.
            self._write(f"backups/passed_{done}_of_{len(progress.tasks)}.py", source.encode())

    def take_hint(self, task: str) -> int:
        """How many hints for this task have now been asked for."""
        taken = self._read("hints.json", dict[str, int])
        taken[task] = max(taken.get(task, 0), 0) + 1
        self._write("hints.json", msgspec.json.encode(taken))
        return taken[task]

    def forget_hints(self) -> None:
        (self.folder / "hints.json").unlink(missing_ok=True)

    def given(self, path: Path) -> list[str]:
        """Each version of this file that a release brought, oldest first. Empty if not known."""
        return self._read("given.json", dict[str, list[str]]).get(path.name, [])

    def keep_given(self, path: Path, versions: list[str]) -> None:
        given = self._read("given.json", dict[str, list[str]])
        updated = given | {path.name: list(dict.fromkeys(versions))}
        if updated != given:
            self._write("given.json", msgspec.json.encode(updated))

    def back_up(self, path: Path) -> Path:
        stamp = time.strftime("%Y-%m-%d_%H%M")
        names = (self.folder / "backups" / f"{stamp}_{n}_{path.name}" for n in count(1))
        backup = next(name for name in names if not name.exists())
        write_whole(backup, path.read_bytes())
        return backup

    def _fingerprint(self, source: str) -> str:
        checks = digest_of(visible_suite_files(self.exercise))
        return hashlib.sha256(f"{checks}{source}".encode()).hexdigest()

    def _read(self, name: str, shape: type[dict[str, T]]) -> dict[str, T]:
        try:
            return msgspec.json.decode((self.folder / name).read_bytes(), type=shape)
        except (OSError, ValueError, msgspec.MsgspecError):  # It can all be worked out again.
            return {}

    def _write(self, name: str, data: bytes) -> None:
        if not Course(self.exercise.root).is_bundled:
            with suppress(OSError):  # Checking must still work in a read-only folder.
                write_whole(self.folder / name, data)
