"""Render one Markdown file as HTML, and note what in it cannot be typeset."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from html import escape
from itertools import pairwise
from pathlib import Path
from typing import Any

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from math_core import LatexError
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from grader.common.text import clipped
from grader.reading.formulas import typeset
from grader.reading.markdown import Attributes, lesson_parser, tags_with_addresses
from grader.source.text import decode

_PARSER = lesson_parser()
# A command that is no part of a Windows path, or a dollar before a letter with an index or a power.
_STRAY_LATEX = re.compile(r"(?<![\w:.])\\[A-Za-z]+|\$ *[A-Za-z][_^]")
_LONG_CELL = 25  # Characters. On a phone, a table with such cells is shown as a list.

Relink = Callable[[Attributes], Attributes]


@dataclass
class Article:
    title: str = ""
    blocks: list[str] = field(default_factory=list)  # The HTML of each paragraph, list or table.
    sections: list[tuple[str, str]] = field(default_factory=list)  # Each one's anchor and HTML.
    problems: list[str] = field(default_factory=list)


def render(markdown: str, relink: Relink = dict) -> Article:
    """`relink` gets the attributes of each link and picture, and returns those to write."""
    tokens, renderer = _PARSER.parse(markdown), _Renderer(relink)
    article = renderer.article
    starts = [at for at, each in enumerate(tokens) if not each.level and each.nesting >= 0]
    for start, end in pairwise([*starts, len(tokens)]):
        first, *rest = block = tokens[start:end]
        article.blocks.append(html := renderer.render(block, _PARSER.options, {}))
        if first.tag == "h1" and not article.title:
            article.title = _words(rest[0])
        elif first.tag == "h2" and (anchor := first.attrGet("id")):
            article.sections.append((str(anchor), _inside(html)))
    return article


def formula_problems(page: Path) -> list[str]:
    problems = render(decode(page.read_bytes())).problems if page.is_file() else []
    return [f"{page.parent.name}/{page.name}, {each}" for each in problems]


def highlighted(code: str, language: str) -> str:
    try:
        html = highlight(code, get_lexer_by_name(language), HtmlFormatter(nowrap=True))
    except ClassNotFound:
        html = escape(code)
    return f'<pre tabindex="0"><code>{html}</code></pre>\n'


class _Renderer(RendererHTML):
    """Each public method is the rule for the tokens of its name."""

    def __init__(self, relink: Relink) -> None:
        super().__init__()
        self.article, self._relink = Article(), relink
        self._is_in_link = False
        self._headings: list[str] = []

    def render(self, tokens: Sequence[Token], options: Any, env: Any) -> str:
        for token in tokens:
            line = token.map[0] if token.map else 0
            for child in token.children or ():
                child.map = [line, line]
                line += child.type.endswith("break") + child.content.count("\n")
        return super().render(tokens, options, env)

    def text(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        if stray := _STRAY_LATEX.search(tokens[idx].content):
            advice = "Put it between two $ with no space just inside them, or in backticks"
            self._note(tokens[idx], f"{stray[0]} is outside any formula. {advice}")
        return escape(tokens[idx].content, quote=False)

    def math_inline(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        (*pieces, last), *_others = self._typeset(tokens[idx], is_block=False)
        # Left to itself, the full stop after a formula could start a line.
        for after in tokens[idx + 1 : idx + 2]:
            if after.type == "text" and (stop := re.match(r"[.,:;?!)]+", after.content)):
                last, after.content = last + stop[0], after.content[stop.end() :]
        return f'<span class="formula">{"".join(pieces)}<span>{last}</span></span>'

    def math_block(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        formulas = self._typeset(tokens[idx], is_block=True)
        inside = "".join(f"<span>{''.join(pieces)}</span>" for pieces in formulas if pieces)
        return f'<span class="formulas">{inside}</span>\n'

    math_block_label = math_inline_double = math_block

    def fence(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        language = tokens[idx].info.strip().partition(" ")[0]
        if language == "math":
            return self.math_block(tokens, idx)
        # A lesson's commands have no prompt, so that they can be pasted.
        return highlighted(tokens[idx].content, "text" if language == "console" else language)

    def link_open(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        self._is_in_link = True
        return _tag("a", self._relink(_attributes(tokens[idx])))

    def link_close(self, *_: Any) -> str:
        self._is_in_link = False
        return "</a>"

    def image(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        picture = self._relink(_attributes(tokens[idx]) | {"alt": _words(tokens[idx])})
        if "src" not in picture:
            return escape(picture["alt"])
        tag = _tag("img", picture)
        return tag if self._is_in_link else f"{_tag('a', {'href': picture['src']})}{tag}</a>"

    def html_block(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        (inline,) = _PARSER.parseInline(tokens[idx].content)
        if any(each.type.startswith("math") for each in inline.children or ()):
            self._note(tokens[idx], "a formula is inside HTML. Put a blank line before it")
        return self.html_inline(tokens, idx)

    def html_inline(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        html = tokens[idx].content
        for written, name, attributes in tags_with_addresses(html):
            html = html.replace(written, _tag(name, self._relink(attributes)))
        return html

    def table_open(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        cells = list(_cells(tokens[idx:]))
        self._headings = [_words(cell) for kind, cell in cells if kind == "th_open"]
        width = len(self._headings)
        values = (cell for at, (_, cell) in enumerate(cells[width:]) if at % width)  # No labels.
        is_wordy = width > 2 and any(len(_words(cell)) > _LONG_CELL for cell in values)
        return f'<div class="table{" wordy" * is_wordy}"><table>\n'

    def table_close(self, *_: Any) -> str:
        return "</table></div>\n"

    def td_open(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        self._headings.append(heading := self._headings.pop(0))
        return _tag("td", _attributes(tokens[idx]) | {"data-heading": heading})

    def _typeset(self, token: Token, *, is_block: bool) -> list[list[str]]:
        latex = token.content.strip().strip("`")  # GitHub also takes $`x`$.
        try:
            return [each or [""] for each in typeset(latex, is_block=is_block)]
        except LatexError as error:
            self._note(token, f"cannot typeset `{clipped(latex, 60)}`: {error}")
            return [[f'<code class="broken">{escape(latex)}</code>']]

    def _note(self, token: Token, problem: str) -> None:
        line = token.map[0] + 1 if token.map else 0
        self.article.problems.append(f"line {line}: {problem.rstrip('.')}")


def _cells(tokens: Sequence[Token]) -> Iterator[tuple[str, Token]]:
    """Those of the table that starts here, each with the kind of its tag."""
    for opening, inside in pairwise(tokens):
        if opening.type == "table_close":
            return
        if inside.type == "inline":
            yield opening.type, inside


def _words(token: Token) -> str:
    parts = (each for each in token.children or () if each.type in ("text", "code_inline"))
    return "".join(each.content for each in parts)


def _inside(html: str) -> str:
    return html.partition(">")[2].rpartition("<")[0]


def _attributes(token: Token) -> Attributes:
    return {key: str(value) for key, value in token.attrs.items()}


def _tag(name: str, attributes: Attributes) -> str:
    written = "".join(f' {key}="{escape(value)}"' for key, value in attributes.items())
    return f"<{name}{written}>"
