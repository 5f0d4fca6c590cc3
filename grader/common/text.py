"""Keeping other people's text as text, in a terminal, a page or a spreadsheet."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

# Control characters other than tab and newline, those that reorder text, and stray surrogates.
_UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Spell out what a terminal would obey, such as ESC as `\\x1b`."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def one_line(text: str) -> str:
    return printable(text).replace("\n", "\\n").replace("\t", "\\t")


def clipped(text: str, limit: int = 120) -> str:
    """One line of bounded length, with a space for whatever cannot be shown."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:limit])
    return shown + "..." * (len(text) > limit)


def cell(text: str) -> str:
    """For a CSV file. Spreadsheets read a leading apostrophe as "this is not a formula"."""
    text = one_line(text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def plain_letters(text: str) -> str:
    """The text in lower case and without accents."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def some(names: Sequence[str], most: int = 5) -> str:
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def closest(word: str, known: Iterable[str]) -> str | None:
    from difflib import get_close_matches

    return next(iter(get_close_matches(word, known, n=1)), None)


def listed(names: Sequence[str], word: str = "and") -> str:
    return f" {word} ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def tabulate(rows: Sequence[tuple[str, str]], indent: str = "") -> str:
    """Labels in one column, and texts of any number of lines in the next."""
    width = max((len(label) for label, _ in rows), default=0) + 2
    hanging = "\n" + indent + " " * width
    return "\n".join(
        indent + label.ljust(width) + text.replace("\n", hanging) for label, text in rows
    )
