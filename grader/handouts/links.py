"""Keep a released page from linking to a file that its reader does not have."""

import posixpath
import re
from collections.abc import Collection, Mapping
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, link


def links_in(markdown: str) -> dict[str, str]:
    """Each link or image as it is written, less the `!`, with its address. Code holds none."""
    found = {}

    def note_link(state: StateInline, silent: bool) -> bool:
        start, first = state.pos, len(state.tokens)
        if is_link := link(state, silent):
            address = next((each.attrs["href"] for each in state.tokens[first:] if each.attrs), "")
            if address and not state.src[start - 1 : start].isalnum():  # As in `$f[0](x)$`.
                found[state.src[start : state.pos]] = unquote(str(address))
        return is_link

    parser = MarkdownIt().disable("image")
    parser.inline.ruler.at("link", note_link)
    parser.parse(markdown)
    return found


def mend_links(
    markdown: str, page: str, present: Collection[str], renamed: Mapping[str, str]
) -> str:
    """`page`, `present` and `renamed` hold paths from the top of the release."""
    folder = posixpath.dirname(page)
    for written, address in links_in(markdown).items():
        words, file = written[1:].rpartition("](")[0], address.partition("#")[0]
        target = posixpath.normpath(posixpath.join(folder, file))
        if ":" in address or not (file and words) or f"!{written}" in markdown:
            continue
        if new := renamed.get(target):
            words = words.replace(posixpath.basename(target), posixpath.basename(new))
            markdown = markdown.replace(written, f"[{words}]({posixpath.relpath(new, folder)})")
        elif not any(f"{path}/".startswith(f"{target}/") for path in present):
            note = " (handed out separately)" if re.match(r"exercises/\d", target) else ""
            markdown = markdown.replace(written, words + note)
    return markdown
