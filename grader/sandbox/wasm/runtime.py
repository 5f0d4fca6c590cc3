"""Python and NumPy for WebAssembly: fetched once, and kept in the user's cache ready to run."""

import hashlib
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from zipfile import ZipFile

from platformdirs import user_cache_path

from grader.common.console import with_progress
from grader.common.errors import CannotConfine
from grader.common.files import digest_of, write_whole
from grader.course.catalog import PACKAGE
from grader.sandbox.launcher import bare_environment, last_words

PYODIDE, PYTHON, PLATFORM = "314.0.8", "3.14", "pyemscripten_2026_0_wasm32"
WHEELS = ("numpy==2.6.0", "msgspec==0.23.0")
SHA256 = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
    "numpy-*.whl": "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
    "msgspec-*.whl": "1836f50ad87e7c56600b648a1b75c3bbcce62835cb1f489435fc5fee8d068831",
}
HOST = Path(__file__).with_name("host.mjs")
_IN_THE_CHILD = ("common", "source", "verdicts", "runner", "sandbox")
_SECONDS_TO_KEEP_OTHER_SNAPSHOTS = 24 * 3600
_STEPS = 4


def snapshot() -> Path:
    """The memory of a child that has imported all it needs. The runtime is beside it."""
    path = _cache_folder() / f"{_code_version()}.snapshot"
    if not path.exists():
        try:
            for _ in with_progress(_prepare(path), "Setting up the sandbox, once", _STEPS):
                pass
        except OSError as error:
            raise CannotConfine(f"{path.parent} could not be set up: {error}") from error
    return path


def did_not_start(complaint: str) -> CannotConfine:
    return CannotConfine(
        "the WebAssembly sandbox did not start. If its files are damaged, delete "
        f"{_cache_folder()}, and they will be fetched again. Deno said:\n{complaint}"
    )


def deno_command(options: list[str], *arguments: object) -> list[str]:
    nothing_else = ["--no-config", "--no-lock", "--no-npm", "--no-remote", "--deny-import"]
    run = ["run", "--quiet", "--no-prompt", "--no-code-cache", *nothing_else, *options]
    return [_deno(), *run, str(HOST), *map(str, arguments)]


def deno_environment() -> dict[str, str]:
    # Web storage and caches need no permission, so they get folders that cannot be made.
    nowhere = dict.fromkeys(("DENO_DIR", "TEMP", "TMP", "TMPDIR"), str(HOST / "nowhere"))
    return nowhere | {"DENO_NO_PACKAGE_JSON": "1", "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}


def _deno() -> str:
    try:
        from deno import find_deno_bin
    except ImportError:
        raise CannotConfine(
            'the WebAssembly sandbox needs Deno. In the checkout, run: pip install ".[wasm]"'
        ) from None
    return str(find_deno_bin())


def _cache_folder() -> Path:
    pins = hashlib.sha256(repr(SHA256).encode()).hexdigest()[:8]
    return user_cache_path("mlkata", appauthor=False) / f"pyodide-{PYODIDE}-{pins}"


def _our_files() -> list[Path]:
    inside = (path for name in _IN_THE_CHILD for path in (PACKAGE / name).rglob("*.py"))
    return [PACKAGE / "__init__.py", *sorted(inside)]


@cache
def _code_version() -> str:
    return digest_of([HOST, *_our_files()])[:16]


def _prepare(path: Path) -> Iterator[None]:
    """Yields before each step. Several graders may do this at once, so each works on a draft."""
    deno, folder = _deno(), path.parent
    if not folder.exists():
        with _draft_beside(folder) as draft:
            yield
            (draft / "package.json").write_text(json.dumps({"dependencies": {"pyodide": PYODIDE}}))
            settings = {"DENO_TLS_CA_STORE": "system,mozilla", "NO_COLOR": "1"} | os.environ
            settings["DENO_DIR"] = str(draft / "deno")
            _fetch([deno, "install", "--quiet"], draft, settings)
            yield
            pip = [sys.executable, "-m", "pip", "download", "--quiet", "--retries=2", "--no-deps"]
            wanted = [f"--platform={PLATFORM}", f"--python-version={PYTHON}", "--only-binary=:all:"]
            downloads = draft / "node_modules" / "pyodide"  # The wheels join npm's files.
            _fetch([*pip, *wanted, *WHEELS], downloads, os.environ)
            yield
            _unpack(downloads, draft / "whole")
            with suppress(OSError):  # Another grader was quicker.
                (draft / "whole").rename(folder)
    yield
    _take_snapshot(path)
    for other in folder.glob("*.snapshot"):  # Of other versions of ML Kata.
        with suppress(OSError):
            if time.time() - other.stat().st_mtime > _SECONDS_TO_KEEP_OTHER_SNAPSHOTS:
                other.unlink()


@contextmanager
def _draft_beside(path: Path) -> Iterator[Path]:
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="draft-", dir=path.parent) as name:
        yield Path(name)


def _fetch(command: list[str], folder: Path, environment: Mapping[str, str]) -> None:
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True)
    if done.returncode:
        raise CannotConfine(
            "the WebAssembly sandbox could not be downloaded (12 MB, once, from npm and PyPI). "
            f"Connect to the internet and try again, or copy {_cache_folder()} from a computer "
            f"that has it. The download said:\n{last_words(done.stderr)}"
        )


def _unpack(downloads: Path, folder: Path) -> None:
    folder.mkdir()
    for pattern, expected in SHA256.items():
        path = next(downloads.glob(pattern), None)
        if not path or hashlib.sha256(data := path.read_bytes()).hexdigest() != expected:
            raise CannotConfine(
                f"the downloaded {pattern} does not have the hash that this version of ML Kata "
                "expects, so it was thrown away. Try again, on another network or without a mirror"
            )
        if path.suffix == ".whl":
            with ZipFile(path) as wheel:
                wheel.extractall(folder / "site")
        else:
            (folder / path.name).write_bytes(data)
    compiled = (path for path in (folder / "site").rglob("*.so") if "_tests." not in path.name)
    names = sorted(path.relative_to(folder).as_posix() for path in compiled)
    (folder / "compiled.json").write_text(json.dumps(names))


def _take_snapshot(path: Path) -> None:
    folder = path.parent
    sources = {each.relative_to(folder).as_posix(): str(each) for each in folder.rglob("*.py")}
    for each in _our_files():
        sources[f"site/grader/{each.relative_to(PACKAGE).as_posix()}"] = str(each)
    done = subprocess.run(
        deno_command(["--allow-read", "--v8-flags=--liftoff-only"]),
        input=json.dumps(sources).encode(),
        cwd=folder,
        env=bare_environment() | deno_environment(),
        capture_output=True,
    )
    if done.returncode:
        raise did_not_start(last_words(done.stderr))
    write_whole(path, done.stdout)
