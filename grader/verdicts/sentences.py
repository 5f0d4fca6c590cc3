"""Put verdicts into words that suit where they are shown. Nothing reads these but people."""

from collections.abc import Iterable
from pathlib import PurePath
from typing import Literal

from grader.common.text import listed
from grader.verdicts.advice_sentences import ADVICE
from grader.verdicts.cause_sentences import CAUSES
from grader.verdicts.verdict import Code, Verdict

# A page lists the code with numbers. A notebook has no use for those of its joined cells.
Medium = Literal["text", "page", "notebook", "notebook page", "class"]

SENTENCES = CAUSES | ADVICE

_IN_MEDIUM: dict[tuple[Medium, Code], str] = {
    ("page", "see line"): "See line {line}.",  # The page shows the line among its neighbours.
    ("notebook page", "see line"): "See line {line}.",
    ("notebook", "see line"): "See `{quote}`.",
    ("notebook", "missing"): "No code cell defines a function called `{name}`.",
    ("notebook", "missing but near"): "No code cell defines a function called `{name}`. Is "
    "`{text}` meant to be it?",
    ("notebook", "missing after syntax error"): "No function `{name}` was found, perhaps for a "
    "syntax error. Run all cells to see where it is.",
    # Python's own complaint may name a line of the joined cells.
    ("notebook", "syntax"): "Python cannot read it (SyntaxError). Run its cell to see why.",
    ("notebook", "redefined"): "This is your earlier `{name}`. A later cell defines it again, and "
    "that version does worse: delete it, or give it another name.",
    ("notebook", "empty file"): "The notebook has no code.",
    # Said of a whole class, whose files differ in the details.
    ("class", "missing import"): "A name is used without its import: {tasks}.",
    ("class", "misspelt"): "A name is misspelt: {tasks}.",
    ("class", "removed from numpy"): "It uses a name that today's NumPy no longer has: {tasks}.",
    ("class", "missing but near"): "A task's function goes by another name than the stub's.",
    ("class", "missing self"): "`self.` is missing before a name: {tasks}.",
    ("class", "misspelt attribute"): "An attribute is misspelt: {tasks}.",
    ("class", "never stored"): "An attribute is read, but never stored: {tasks}.",
    ("class", "replaces method"): "An attribute has the name of a method: {tasks}.",
    ("class", "class attribute"): "Objects share their state through the class: {tasks}.",
    ("class", "outside class"): "A method is not indented into its class.",
    ("class", "other shape"): "{It} has the wrong shape.",
    ("class", "too new"): "It uses something that is newer than the grader's Python.",
}


def medium_of(filename: str, *, page: bool = False) -> Medium:
    """The medium for words about the work in this file."""
    if ".ipynb" in PurePath(filename).name.lower():
        return "notebook page" if page else "notebook"
    return "page" if page else "text"


def say(verdicts: Iterable[Verdict | None], medium: Medium = "text") -> str:
    return " ".join(_sentence(each, medium) for each in verdicts if each)


def _subject(verdict: Verdict, medium: Medium) -> str:
    """What a piece of advice is about: the result, or the attribute that it names."""
    what = f"`{verdict.names[0]}`" if verdict.names and medium != "class" else "result"
    return f"Part {verdict.number} of your {what}" if verdict.number else f"Your {what}"


def _sentence(verdict: Verdict, medium: Medium) -> str:
    names, (line, quote) = verdict.names, (verdict.quotes or [(0, "")])[0]
    in_cells = medium == "notebook"
    place = f"In `{quote}`," if in_cells else f"On line {line}, `{quote}`,"
    return _IN_MEDIUM.get((medium, verdict.code), SENTENCES[verdict.code]).format(
        name=names[0] if names else "",
        names=listed(names),
        tasks=listed([f"`{name}`" for name in names]),
        are="is" if len(names) == 1 else "are",
        number=verdict.number,
        It=_subject(verdict, medium),
        libraries="".join(f", {name}" for name in names),
        line=line,
        quote=quote,
        quotes=", ".join(
            f"`{code}`" if in_cells else f"line {number} (`{code}`)"
            for number, code in verdict.quotes
        ),
        text=verdict.text,
        detail=f": {verdict.text.rstrip('.')}." if verdict.text else ".",
        aside=f" ({verdict.text})" if verdict.text else "",
        that="a value" if medium == "class" or not names else f"`{names[0]}`",
        seen=f" ({verdict.text})" if verdict.text and medium != "class" else "",
        Mended="Calls that fail now come out right if your function is handed",
        On="On one line," if medium == "class" else place,
        fails="fails" if len(names) == 1 else "fail",
        passes="passes" if len(names) == 1 else "pass",
    )
