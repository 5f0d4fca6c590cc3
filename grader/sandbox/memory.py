"""Limits on a process's memory, where the system has them."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def limit_memory(more_mb: int, *, for_good: bool) -> None:
    """Allow this much beyond what is in use. Linux only."""
    import resource

    in_use = int(Path("/proc/self/statm").read_bytes().split()[0]) * resource.getpagesize()
    limit, (_, ceiling) = in_use + more_mb * 2**20, resource.getrlimit(resource.RLIMIT_AS)
    if ceiling != resource.RLIM_INFINITY:
        limit = min(limit, ceiling)
    resource.setrlimit(resource.RLIMIT_AS, (limit, limit if for_good else ceiling))


@contextmanager
def bounded_memory(more_mb: int) -> Iterator[None]:
    """For our own code, while it works on what a student's has sent."""
    if sys.platform != "linux":
        yield
        return
    import resource

    before = resource.getrlimit(resource.RLIMIT_AS)
    limit_memory(more_mb, for_good=False)
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_AS, before)
