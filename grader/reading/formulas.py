"""Typeset LaTeX as MathML, in pieces between which a narrow screen may start a new line."""

from collections.abc import Iterator
from html.parser import HTMLParser
from xml.etree.ElementTree import Element, TreeBuilder, tostring

from math_core import LatexToMathML

_CONVERTER = LatexToMathML(fancy_error=False)
_RELATIONS = frozenset("=≈≠<>≤≥←⟶⟹")
_DEPTH = dict.fromkeys("([{⌊", 1) | dict.fromkeys(")]}⌋", -1)


def typeset(latex: str, *, is_block: bool) -> list[list[str]]:
    """The formulas that stand side by side, each cut before its relations. Browsers cut none."""
    whole = _parsed(_CONVERTER.convert_with_local_state(latex, displaystyle=is_block))
    formulas: list[list[Element]] = [[]]
    for element, depth in _with_depth(whole):
        if is_block and not depth and _is_wide_space(element):
            formulas.append([])
            continue
        if not formulas[-1] or (not depth and element.text in _RELATIONS):
            formulas[-1].append(Element("math", displaystyle=str(is_block).lower()))
        formulas[-1][-1].append(element)
    return [[tostring(each, "unicode", method="html") for each in pieces] for pieces in formulas]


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


def _with_depth(formula: Element) -> Iterator[tuple[Element, int]]:
    """Each of its parts, and how many brackets are open there."""
    depth = 0
    for element in formula:
        depth += _DEPTH.get(element.text or "", 0)
        yield element, depth


def _is_wide_space(element: Element) -> bool:
    return element.tag == "mspace" and element.get("width") in ("1em", "2em")
