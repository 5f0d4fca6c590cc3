"""Typeset LaTeX as MathML, in pieces between which a narrow screen may start a new line."""

from collections.abc import Iterator
from html.parser import HTMLParser
from xml.etree.ElementTree import Element, TreeBuilder, tostring

from math_core import LatexToMathML

_CONVERTER = LatexToMathML(fancy_error=False)
_RELATIONS = frozenset("=≈≠<>≤≥←⟶⟹")
_QQUAD = ("mspace", "2em")
_PRIMES = frozenset("′″‴")
_SCRIPTED = ("msub", "msup", "msubsup")
_DEPTH = dict.fromkeys("([{⌊", 1) | dict.fromkeys(")]}⌋", -1)


def typeset(latex: str, *, is_block: bool) -> list[list[str]]:
    """The formulas that stand side by side, each cut before its relations. Browsers cut none."""
    whole = _parsed(_CONVERTER.convert_with_local_state(latex, displaystyle=is_block))
    formulas: list[list[Element]] = [[]]
    for element, depth in _with_depth(whole):
        if is_block and not depth and (element.tag, element.get("width")) == _QQUAD:
            formulas.append([])
            continue
        if not formulas[-1] or (not depth and element.text in _RELATIONS):
            formulas[-1].append(Element("math", displaystyle=str(is_block).lower()))
        formulas[-1][-1].append(element)
    return [list(map(_written, pieces)) for pieces in formulas]


def _parsed(mathml: str) -> Element:
    """It is HTML, whose named characters an XML parser would refuse."""
    tree = TreeBuilder()

    class Parser(HTMLParser):
        def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
            tree.start(tag, {key: value or "" for key, value in attrs})

        def handle_endtag(self, tag: str) -> None:
            tree.end(tag)

        def handle_data(self, data: str) -> None:
            tree.data(data)

    Parser().feed(mathml)
    return tree.close()


def _written(piece: Element) -> str:
    for each in [each for each in piece.iter() if each.tag in _SCRIPTED]:
        if each[0].get("minsize"):  # Chromium shrinks the bracket of `\Big)^2` if it stands alone.
            row = Element("mrow")
            row.extend([each[0], Element("mi")])
            each[0] = row
        if each.tag == "msup" and each[1].text in _PRIMES:  # The font's are raised already.
            each.tag, each[1].tag = "mrow", "mi"
    return tostring(piece, "unicode", method="html")


def _with_depth(formula: Element) -> Iterator[tuple[Element, int]]:
    """Each of its parts, and how many brackets are open there."""
    depth = 0
    for element in formula:
        base = element[0] if element.tag in _SCRIPTED else element
        depth += _DEPTH.get(base.text or "", 0)
        yield element, depth
