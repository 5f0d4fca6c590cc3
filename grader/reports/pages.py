"""What the HTML pages share: the templates, and escaping that no template can forget."""

import base64
import hashlib
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from grader.common.markup import prose
from grader.common.text import count, printable
from grader.verdicts.results import points

TEMPLATES = Path(__file__).with_name("templates")


@cache
def asset(name: str) -> str:
    """A style sheet or script. Each page carries its own copy, so that it works anywhere."""
    return (TEMPLATES / name).read_text(encoding="utf-8")


def script_hash(name: str) -> str:
    """What a content security policy needs to allow this one script, and no other."""
    return "sha256-" + base64.b64encode(hashlib.sha256(asset(name).encode()).digest()).decode()


def css_string(text: str) -> str:
    """Every character is spelt as its number, so none can end the string or the style sheet."""
    return '"' + "".join(f"\\{ord(letter):06x}" for letter in printable(text)) + '"'


def _tidy(value: object) -> object:
    if type(value) is str:  # Not Markup, its subclass, which is already safe.
        return printable(value)
    return points(value, 4) if isinstance(value, float) else value


_environment = Environment(
    loader=FileSystemLoader(TEMPLATES),
    autoescape=True,
    finalize=_tidy,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
    optimized=False,  # It takes longer than it saves.
)
_environment.globals = {
    each.__name__: each for each in (asset, count, css_string, prose, script_hash)
}
template = _environment.get_template
