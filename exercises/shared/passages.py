"""Paragraphs from three novels by Jane Austen."""

import re
from pathlib import Path

import numpy as np

PASSAGES = Path(__file__).resolve().parents[2] / "data" / "austen.tsv"


def load_passages(part: str) -> tuple[list[list[str]], np.ndarray]:
    """Each passage as a list of lower-case words, and its novel. `part` is "train" or "test"."""
    lines = PASSAGES.read_text(encoding="utf-8").splitlines()[1:]
    # The novels take turns, so this holds out every third passage of each.
    parts = {"train": range(6), "test": range(6, 9)}
    rows = [line.split("\t") for i, line in enumerate(lines) if i % 9 in parts[part]]
    documents = [re.findall("[a-z]+", passage.lower()) for passage, _ in rows]
    return documents, np.array([novel for _, novel in rows])


def vocabulary_of(documents: list[list[str]]) -> list[str]:
    """The distinct words, sorted."""
    return sorted({word for document in documents for word in document})
