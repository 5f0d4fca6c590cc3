"""Commands that we print for someone to paste."""

import re
import shlex
import sys


def command_line(*words: object) -> str:
    quote = quote_for_windows if sys.platform == "win32" else shlex.quote
    return " ".join(quote(str(word)) for word in words)


def quote_for_windows(word: str) -> str:
    """For Command Prompt and PowerShell alike. The first knows no single quotes.

    No escape suits both, so what either would obey even between double quotes becomes a `?`.
    """
    if re.fullmatch(r"[\w./:\\-]+", word):
        return word
    inert = re.sub('["“”„%!$`\0-\x1f]', "?", word)
    return '"' + re.sub(r"\\+$", r"\g<0>\g<0>", inert) + '"'
