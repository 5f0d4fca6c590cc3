"""A student's file as text."""

import io

MB = 2**20
LARGEST_SOURCE = 1 * MB


def decode(data: bytes) -> str:
    """Bytes that are not UTF-8 turn up in comments, where replacing them does no harm."""
    return io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig", errors="replace").read()
