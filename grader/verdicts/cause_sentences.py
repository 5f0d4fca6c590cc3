"""The words for why a task failed, and for remarks. `sentences.py` fills in the fields."""

from grader.verdicts.verdict import Code

CAUSES: dict[Code, str] = {
    "todo": "Not written yet.",
    "calls unwritten": "It calls `{name}`, which is not written yet.",
    "missing": "The file has no function called `{name}`.",
    "missing after syntax error": "No function `{name}` was found, perhaps for the syntax error on "
    "line {number}.",
    "empty file": "The file is empty.",
    "binary file": "The file is binary, not Python text. Save it as plain text, in UTF-8.",
    "no file": "No file was found for this exercise.",
    "hand in": "Hand in your {name}.",
    "syntax": "Python cannot read it (SyntaxError: {text}).",
    "import": "It needs an import that is not allowed{aside}. Tasks may use only "
    "NumPy{libraries} and the everyday standard library.",
    "forbidden call": "It makes a call that this task forbids{aside}. Write that part yourself.",
    "missing class": "There is no class called `{name}`.",
    "missing method": "The class has no method `{name}`.",
    "outside class": "`{name}` is not in its class. Indent its `def` as far as the other methods'.",
    "no attribute": "The object lacks an attribute that the docstring names{aside}.",
    "too new": "It uses something that is newer than {text}, with which it will be graded.",
    "missing but near": "The file has no function called `{name}`. Is `{text}` meant to be it?",
    "breaks later": "It passes its own checks, but your {tasks} {fails} with what it gives, and "
    "{passes} with a correct version of it. Compare its result with the docstring: the type of its "
    "values, and an array for an array.",
    "forbidden": "It tried to use a file, a process or the network, which is not allowed.",
    "exception": "It raised {name}{detail}",
    "unknown exception": "It raised an exception.",
    "parameters": "It does not take the arguments that the stub did (TypeError). Keep the "
    "parameters' names, order and defaults.",
    "not plain": "The result is not plain data{aside}: real numbers, text, lists, tuples, dicts, "
    "arrays.",
    "recursion": "It ran into endless recursion (RecursionError). Is a base case missing?",
    "memory": "It ran out of memory (MemoryError). Does a list or an array grow without end?",
    "timeout": "It ran past its time limit. Is there an endless loop?",
    "asleep": "It slept or waited past its time limit.",
    "exit": "It made Python exit instead of returning a result.",
    "crash": "It crashed Python (a segmentation fault or the like).",
    "wire": "It sent the grader garbage, or a result that is far too large.",
    "kind": "The result is not the kind of value that the docstring asks for.",
    "shape": "The result has the wrong shape.",
    "values": "The result has wrong values.",
    "rule": "The result does not do what the docstring says.",
    "changes argument": "It changes one of its arguments.",
    # Remarks.
    "check failed": 'The check "{name}" failed.',
    "see line": "See line {line}: `{quote}`.",
    "right once fixed": "Right once {tasks} {are} fixed.",
    "with stand-ins": "This is with a correct {tasks} in place of yours.",
    "floods": "It prints a great deal, all of which was discarded.",
    "also floods": "It also prints a great deal.",
    "scratch skipped": "Top-level code was skipped: {quotes}.",
    "redefined": "This is your earlier `{name}`. Line {number} defines it again, and that version "
    "does worse: delete it, or give it another name.",
    "waits for": "waits for {name}",
    "fix first": "It uses {name}, so fix that first.",
    "check too": "Check {names} too, which it uses.",
}
