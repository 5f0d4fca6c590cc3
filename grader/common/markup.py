"""The kit's messages in a web page."""

import html
import re

from grader.common.text import printable


def prose(text: str) -> str:
    """Escape a message, and set its `backticked` parts as code."""
    return re.sub("`([^`\n]+)`", r"<code>\1</code>", html.escape(printable(text)))
