"""The same jobs on a Dask cluster. Workers need the kit installed, but no shared disk."""

import secrets
import socket
import tempfile
import threading
from collections.abc import Generator, Iterable, Iterator
from contextlib import suppress
from ipaddress import ip_address
from itertools import islice
from pathlib import Path
from typing import Any

from distributed import Client, KilledWorker, WorkerPlugin, as_completed, get_worker
from distributed.comm.addressing import parse_address, parse_host_port

from grader.common.errors import KataError, UsageError
from grader.common.files import contents, write_whole
from grader.course.catalog import Exercise
from grader.course.files import suite_files
from grader.marking.fingerprint import engine_version
from grader.marking.jobs import Job, Setup, by_student
from grader.marking.marker import Marker
from grader.verdicts.results import ExerciseResult

STUDENTS_A_TASK = 4  # A Dask task costs a few milliseconds, which is much beside one file.
SECONDS_TO_WAIT_FOR_A_WORKER = 60
_ONE_AT_A_TIME = threading.Lock()  # A marker is a whole process's: give each worker one thread.


class MarkerPlugin(WorkerPlugin):
    """Carries the course to every worker, those that start or restart later included."""

    def __init__(self, setup: Setup) -> None:
        root = Path(setup.root)
        exercises = (Exercise(root, name) for name in setup.exercises)
        self.files = contents((path for each in exercises for path in suite_files(each)), root)
        self.settings = setup
        self.version = engine_version()

    def setup(self, worker: Any) -> None:
        self.folder = tempfile.TemporaryDirectory(prefix="mlkata-")
        root = Path(self.folder.name).resolve()
        for name, content in self.files.items():
            write_whole(root / name, content)
        self.marker = Marker(self.settings._replace(root=str(root)))

    def teardown(self, worker: Any) -> None:
        with _ONE_AT_A_TIME:
            self.marker.close()
            self.folder.cleanup()


def insist_on_encryption(address: str) -> None:
    """Going by the address alone, so before any connection."""
    try:
        scheme, place = parse_address(address)
        host = parse_host_port(place.partition("/")[0], 8786)[0]
    except ValueError as error:
        raise UsageError(f"{address} is not the address of a Dask scheduler: {error}") from error
    with suppress(ValueError):
        if scheme in ("tls", "wss") or host == "localhost" or ip_address(host).is_loopback:
            return
    raise UsageError(
        f"{address} is neither encrypted nor on this machine, and would be sent the solutions and "
        "the seed. Use a tls:// address or, on a network that you trust, add --unencrypted."
    )


def grade_on_cluster(
    address: str, setup: Setup, jobs: Iterable[Job], workers: int, *, unencrypted: bool = False
) -> Generator[tuple[Job, ExerciseResult]]:
    """Like `pool.grade_all`, but the cluster decides how many workers there are."""
    try:
        client = Client(address, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise UsageError(f"Cannot reach a Dask scheduler at {address}: {error}") from error
    plugin = f"mlkata-{secrets.token_hex(8)}"
    with client:
        try:
            client.wait_for_workers(1, timeout=SECONDS_TO_WAIT_FOR_A_WORKER)
            client.run(_insist_on_version, engine_version())
        except TimeoutError as error:
            raise KataError(f"The scheduler at {address} has no workers.") from error
        except (ImportError, AttributeError) as error:
            raise UsageError(f"A worker lacks this version of ML Kata: {error}") from error
        for worker in () if unencrypted else client.nthreads():
            insist_on_encryption(worker)
        client.register_plugin(MarkerPlugin(setup), name=plugin)
        try:
            yield from _stream(client, plugin, by_student(jobs))
        except KilledWorker as error:
            raise KataError(f"Workers keep dying: {error}") from error
        finally:
            client.unregister_worker_plugin(plugin)


def _stream(
    client: Client, plugin: str, students: Iterator[tuple[Job, ...]]
) -> Iterator[tuple[Job, ExerciseResult]]:
    """Keep every worker busy, but hold only a few tasks for each in memory."""
    running = as_completed(loop=client.loop)

    def submit_more() -> None:
        if some := list(islice(students, STUDENTS_A_TASK)):
            running.add(client.submit(_grade, plugin, some, pure=False))

    for _ in range(4 * len(client.nthreads())):
        submit_more()
    for future in running:
        submit_more()
        yield from future.result()


def _grade(plugin_name: str, students: list[tuple[Job, ...]]) -> list[tuple[Job, ExerciseResult]]:
    plugin: Any = get_worker().plugins[plugin_name]
    _insist_on_version(plugin.version)
    with _ONE_AT_A_TIME:
        return [
            each
            for own in students
            for each in zip(own, plugin.marker.mark_together(own), strict=True)
        ]


def _insist_on_version(version: str) -> None:
    if engine_version() != version:
        raise UsageError(
            f"A worker on {socket.gethostname()} has another version of ML Kata, and could give "
            "other grades. Install the same one everywhere."
        )
