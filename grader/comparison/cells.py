"""What a cell of a table says: nothing, a number, or a category."""

import math
import re
import unicodedata
from collections.abc import Iterable
from functools import cache

DECIMAL_MARKS = ".,"
# Nobody would name a class so.
NO_ANSWER = frozenset({"", "?", "na", "n/a", "n.a", "nan", "null", "<na>", "#n/a", "\\n"})
NO_VALUE = NO_ANSWER | {
    "-", "--", "–", "—", ".", "..", "...", "none", "missing", "unknown", "inf", "-inf", "#div/0!",
    "#value!", "#ref!", "#num!", "#name?", "#null!",
}  # fmt: skip
_UNIT = re.compile(r"\d( ?(?:[^\W\d]|[°/]){1,12}[23]?)$")
_CURRENCY = re.compile(r" ?(?:(?:us|r|a|c)?\$|[€£¥₹₩₽]|\b(?:usd|eur|gbp|chf)\b) ?")


def plain(cell: str) -> str:
    """The same for all the ways to type one value: whatever its case, spacing or full stop."""
    text = " ".join(unicodedata.normalize("NFKC", cell).casefold().replace("−", "-").split())
    return text[:-1] if text.endswith(".") and text[-2:-1].isalpha() else text


def shared_unit(texts: Iterable[str]) -> str:
    """Such as " kg", if every one of these ends in it."""
    units = {found[1] if (found := _UNIT.search(text)) else "" for text in texts}
    return units.pop() if len(units) == 1 else ""


def number(text: str, decimal: str) -> float | None:
    """What a `plain` cell is worth, if it is a number when written with this decimal mark."""
    text = _CURRENCY.sub("", text.removeprefix("'"), count=1)
    if text.startswith("(") and text.endswith(")"):  # As accountants write a negative one.
        text = f"-{text[1:-1]}"
    if not (parts := _pattern(decimal).fullmatch(text)):
        return None
    whole = re.sub(r"\D", "", parts["whole"] or "0")
    exponent = int(parts["exponent"] or 0) - 2 * bool(parts["percent"])
    value = float(f"{parts['sign']}{whole}.{parts['fraction'] or 0}e{exponent}")
    return value if math.isfinite(value) else None


@cache
def _pattern(decimal: str) -> re.Pattern[str]:
    gap = f"[ '’{DECIMAL_MARKS.replace(decimal, '')}]"
    # In India, digits before the last three go in twos.
    grouped = rf"[1-9]\d{{0,2}}(?:(?:{gap}\d{{3}})+|(?:,\d\d)+,\d{{3}})"
    return re.compile(
        rf"(?P<sign>[+-]?)(?=[{decimal}]?\d)(?P<whole>{grouped}|\d+)?"
        rf"(?:[{decimal}](?P<fraction>\d*))?(?:e(?P<exponent>[+-]?\d{{1,3}}))?(?P<percent> ?%)?"
    )
