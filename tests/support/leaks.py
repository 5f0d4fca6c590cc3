"""Search for the text of every fenced solution and every hidden check."""

import ast
import html
import json
import re
import zipfile


class Secrets:
    def __init__(self, root):
        solutions = {
            path: path.read_text(encoding="utf-8") for path in root.glob("solutions/*/*.py")
        }
        pieces = []
        for path, text in solutions.items():
            if path.name.startswith("test_hidden_"):
                visible = root / "exercises" / path.parent.name / path.name.replace("hidden_", "")
                public = visible.read_text(encoding="utf-8") if visible.exists() else ""
                pieces += [(path, each) for each in _functions(text) if each not in public]
            elif path.parent.name == "shared":
                pieces += [(path, each) for each in _functions(text)]
            else:
                bodies = re.findall(r"### BEGIN SOLUTION\n(.*?)### END SOLUTION", text, re.DOTALL)
                pieces += [(path, each) for each in bodies]
        # A line as short as `return X @ w + b` is in every library, so it shows nothing.
        self._by_longest_line = {}
        for path, piece in pieces:
            if len("".join(lines := _code_lines(piece))) >= 50:
                name = path.relative_to(root).as_posix()
                self._by_longest_line.setdefault(max(lines, key=len), []).append((name, lines))

    def found_in(self, place):
        found = set()
        for name, data in _files(place):
            if b"\0" in data[:1000]:
                continue
            lines = set(map(str.strip, _text(name, data).split("\n")))
            for line in lines & self._by_longest_line.keys():
                found |= {
                    (secret, name)
                    for secret, needed in self._by_longest_line[line]
                    if lines.issuperset(needed)
                }
        return sorted(found)


def _functions(text):
    lines = text.split("\n")
    for node in ast.parse(text).body:
        if isinstance(node, ast.FunctionDef):
            yield "\n".join(lines[node.lineno - 1 : node.end_lineno])


def _code_lines(text):
    return [line for line in map(str.strip, text.split("\n")) if line and line[0] != "#"]


def _files(place):
    if place.is_file():
        with zipfile.ZipFile(place) as archive:
            yield from ((name, archive.read(name)) for name in archive.namelist())
    else:
        yield from ((str(path), path.read_bytes()) for path in place.rglob("*") if path.is_file())


def _text(name, data):
    """In JSON, code hides behind escapes, and in a page between tags."""
    text = data.decode(errors="replace")
    if name.endswith(".html"):
        return html.unescape(re.sub("<[^>]*>", "", text))
    if name.endswith((".ipynb", ".json")):
        strings = re.findall(r'"(?:[^"\\\x00-\x1f]++|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*+"', text)
        return "\n".join(map(json.loads, strings))
    return text
