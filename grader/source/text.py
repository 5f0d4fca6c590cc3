"""A student's file as text."""

import io
import tokenize
from contextlib import suppress

MB = 2**20
LARGEST_SOURCE = 1 * MB
_ASCII = b"\\u0041 +AEE- xn--a"


def decode(data: bytes) -> str:
    """As Python would, but bytes that fit no letter are replaced: they turn up in comments."""
    return io.TextIOWrapper(io.BytesIO(data), _encoding(data), errors="replace").read()


def _encoding(data: bytes) -> str:
    with suppress(SyntaxError, LookupError, UnicodeError):
        declared = tokenize.detect_encoding(io.BytesIO(data).readline)[0]
        if _ASCII.decode(declared) == _ASCII.decode():  # Some codecs are no text encoding at all.
            return declared
    return "utf-8-sig"
