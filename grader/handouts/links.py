"""Find a page's links, and keep it from linking to a file that its reader does not have."""

import posixpath
import re
from collections.abc import Collection, Iterator, Mapping
from urllib.parse import unquote

from markdown_it.rules_inline import StateInline, link

from grader.course.pages import LinkBeyond
from grader.reading.markdown import ADDRESSES, lesson_parser, tags_with_addresses
from grader.source.answers import NOT_LINKED


def links_in(markdown: str) -> dict[str, str]:
    """Each link or image as it is written, less `!`, with its address. Code and maths hold none."""
    found = {}

    def note_link(state: StateInline, silent: bool) -> bool:
        start, first = state.pos, len(state.tokens)
        if is_link := link(state, silent):
            address = next((each.attrs["href"] for each in state.tokens[first:] if each.attrs), "")
            if address:
                found[state.src[start : state.pos]] = unquote(str(address))
        return is_link

    parser = lesson_parser().disable("image")
    parser.inline.ruler.at("link", note_link)
    parser.parse(markdown)
    return found


def files_linked_in(markdown: str) -> list[str]:
    """The relative paths that links, images and HTML tags name."""
    addresses = list(links_in(markdown).values())
    for block in lesson_parser().parse(markdown):
        for token in (block, *(block.children or ())):
            if token.type in ("html_block", "html_inline"):
                for _, _, attributes in tags_with_addresses(token.content):
                    addresses += [unquote(attributes.get(key, "")) for key in ADDRESSES]
    return list(filter(None, map(_file_of, addresses)))


def mend_links(
    markdown: str, page: str, present: Collection[str], renamed: Mapping[str, str]
) -> str:
    """`page`, `present` and `renamed` hold paths from the top of the release."""
    for written, words, target in _links_to_files(markdown, page):
        if new := renamed.get(target):
            words = words.replace(posixpath.basename(target), posixpath.basename(new))
            address = posixpath.relpath(new, posixpath.dirname(page))
            markdown = markdown.replace(written, f"[{words}]({address})")
        elif not _is_among(target, present):
            markdown = markdown.replace(
                written, words + NOT_LINKED * _is_in_another_exercise(target, present)
            )
    return markdown


def links_beyond(markdown: str, page: str, present: Collection[str]) -> list[LinkBeyond]:
    """Each link to an exercise that this release lacks, in the page's order."""
    places = {
        found.start(): LinkBeyond(target, written, words + NOT_LINKED)
        for written, words, target in _links_to_files(markdown, page)
        if _is_in_another_exercise(target, present)
        for found in re.finditer(re.escape(written), markdown)
    }
    return [places[start] for start in sorted(places)]


def _links_to_files(markdown: str, page: str) -> Iterator[tuple[str, str, str]]:
    """Each as it is written, its words, and its target from the top of the release."""
    for written, address in links_in(markdown).items():
        words, file = written[1:].rpartition("](")[0], _file_of(address)
        if file and words and f"!{written}" not in markdown:
            yield written, words, posixpath.normpath(posixpath.join(posixpath.dirname(page), file))


def _file_of(address: str) -> str:
    return "" if ":" in address else re.split("[#?]", address)[0]


def _is_among(target: str, present: Collection[str]) -> bool:
    return any(f"{path}/".startswith(f"{target}/") for path in present)


def _is_in_another_exercise(target: str, present: Collection[str]) -> bool:
    folder = re.match(r"exercises/\d[^/]*", target)
    return folder is not None and not _is_among(folder[0], present)
