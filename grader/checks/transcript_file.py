"""An exercise's transcripts on disk. They hold only while nothing that made them has changed."""

import hashlib
import os
import sys
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.machinery import PathFinder
from pathlib import Path
from typing import Self

import msgspec

from grader.checks.transcript import Exchange
from grader.common.files import write_whole


class _Modules(msgspec.Struct):
    """The code that was loaded, but for the standard library's."""

    files: list[bytes]
    packages: list[str]

    @classmethod
    def loaded(cls, but: Path) -> "_Modules":
        files, packages = set(), set()
        for name, module in list(sys.modules.items()):
            package, file = name.partition(".")[0], getattr(module, "__dict__", {}).get("__file__")
            if package not in sys.stdlib_module_names and file and file != str(but):
                files.add(os.fsencode(file))
                packages.add(package)
        return cls(sorted(files), sorted(packages))

    def state(self) -> bytes:
        """It changes if a file does, or if a package would now come from another place."""
        places = [getattr(PathFinder.find_spec(name), "origin", None) for name in self.packages]
        stamps = []
        for file in self.files:
            with suppress(OSError):
                status = os.stat(file)  # noqa: PTH116 (there are a thousand, and `Path` is slow)
                stamps.append((status.st_mtime_ns, status.st_size))
        return hashlib.sha256(ascii((sys.version, places, stamps)).encode()).digest()


class _Contents(msgspec.Struct):
    key: str
    modules: _Modules
    state: bytes
    transcripts: dict[str, tuple[str, list[Exchange]]]


@dataclass
class TranscriptFile:
    path: Path
    key: str  # What else the transcripts depend on.
    work: Path
    source: str
    _modules: _Modules = field(default_factory=lambda: _Modules([], []))
    # By check. One that hands over functions holds for one source only, whose digest comes first:
    # changed code may ask them something new, which only shows in the middle of a call.
    _transcripts: dict[str, tuple[str, list[Exchange]]] = field(default_factory=dict)
    _has_news: bool = False

    def read(self) -> Self:
        with suppress(OSError, ValueError, msgspec.MsgspecError):  # It can be worked out again.
            data = self.path.read_bytes()
            if hashlib.sha256(data[32:]).digest() == data[:32]:
                kept = msgspec.msgpack.decode(data[32:], type=_Contents)
                if kept.key == self.key and kept.state == kept.modules.state():
                    self._modules, self._transcripts = kept.modules, kept.transcripts
        return self

    def get(self, check: str) -> list[Exchange] | None:
        source, transcript = self._transcripts.get(check, ("", None))
        return transcript if source in ("", self._source_digest()) else None

    def put(self, check: str, transcript: list[Exchange]) -> None:
        hands_over = any(each.n_functions for each in transcript)
        self._transcripts[check] = self._source_digest() * hands_over, transcript
        self._has_news = True

    def write(self) -> None:
        if self._has_news:
            old, new = self._modules, _Modules.loaded(but=self.work)
            both = _Modules(
                sorted({*old.files, *new.files}), sorted({*old.packages, *new.packages})
            )
            data = msgspec.msgpack.encode(
                _Contents(self.key, both, both.state(), self._transcripts)
            )
            with suppress(OSError):  # Checking must still work in a read-only folder.
                write_whole(self.path, hashlib.sha256(data).digest() + data)

    def _source_digest(self) -> str:
        return hashlib.sha256(ascii(self.source).encode()).hexdigest()
