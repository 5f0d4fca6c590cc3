"""The code that the course prints. Sharing it shows nothing."""

from collections.abc import Iterator

from markdown_it import MarkdownIt

from grader.course.catalog import Exercise
from grader.marking.mistakes import KnownMistakes
from grader.marking.reference import Reference
from grader.similarity.lines import logical_lines
from grader.similarity.shapes import Shape, shape_of
from grader.source.text import decode


def given_shapes(exercise: Exercise) -> frozenset[Shape]:
    """Of the stub's lines, and of the code in the lesson, the hints and the advice."""
    texts = [hint for task in exercise.manifest.tasks for hint in task.hints]
    texts += [mistake.advice for mistake in KnownMistakes.read(exercise).mistakes]
    texts += [decode(exercise.lesson.read_bytes())] if exercise.lesson.exists() else []
    code = [Reference(exercise).stub(), *_code_in("\n\n".join(texts))]
    return frozenset(shape_of(line.words) for each in code for line in logical_lines(each))


def _code_in(markdown: str) -> Iterator[str]:
    for block in MarkdownIt().parse(markdown):
        for token in (block, *(block.children or ())):
            if token.type in ("fence", "code_block", "code_inline") and token.info != "math":
                yield token.content
