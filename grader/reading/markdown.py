"""The lessons' dialect of Markdown: GitHub's tables, mathematics, heading anchors and HTML."""

from collections.abc import Iterator
from html.parser import HTMLParser

from markdown_it import MarkdownIt
from mdit_py_plugins.anchors import anchors_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

ADDRESSES = ("href", "src")

Attributes = dict[str, str]


def lesson_parser() -> MarkdownIt:
    """As on GitHub, `$5 and $10` are prices."""
    return (
        MarkdownIt()
        .enable(["table", "strikethrough"])
        .use(anchors_plugin, max_level=6)
        .use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True)
    )


def tags_with_addresses(html: str) -> Iterator[tuple[str, str, Attributes]]:
    """Each as it is written, its name, and its attributes."""
    found = []

    class Tags(HTMLParser):
        def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
            found.append((self.get_starttag_text() or "", tag, {k: v or "" for k, v in attrs}))

    Tags().feed(html)
    return (each for each in found if each[2].keys() & ADDRESSES)
