import ast
import json

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.source.notebook import notebook_source
from grader.source.statements import split

F = "def f(x):\n    return x + 1"
G = "def g(x):\n    return 2 * x"


def notebook(*cells, **options):
    made = [
        {"cell_type": "code", "outputs": [], "source": cell.splitlines(keepends=True)}
        if isinstance(cell, str)
        else cell
        for cell in cells
    ]
    return json.dumps({"cells": made, "nbformat": 4}, **options).encode()


def code(source):
    return ast.unparse(ast.parse(source))


@pytest.mark.parametrize(
    ("cells", "python"),
    [
        (["%matplotlib inline\n!pip install numpy\npip install x\n" + F], F),
        (["%%time\n" + F, "%%capture out\n" + G], f"{F}\n{G}"),
        (["%%writefile logistic.py\n" + F], F),
        (["%%bash\necho 'it\nf=3", "\n%%html\n<b>", F], F),
        (["if True:\n    !pip install \\\n numpy\n" + F], "if True:\n    pass\n" + F),
        (["np.mean?", "??f", "f??", "np.*load*?", "files = !ls\nt = %timeit -o f(1)", F], F),
        (["%time y = f(1)"], "y = f(1)"),
        (["!echo it's (\n%cd x\n" + F], F),
        (["def f(x):", "    y = x", "    return y"], "def f(x):\n    y = x\n    return y"),
        ([F, "  " + G.replace("\n", "\n  "), "  print(1)"], f"{F}\n{G}\nprint(1)"),
        ([{"cell_type": "markdown", "source": G}, {"cell_type": "code", "source": F}], F),
        ([F.replace("\n", "\r\n"), "", F], f"{F}\n{F}"),
    ],
)
def test_ipythons_syntax_goes_and_the_python_stays(cells, python):
    assert code(notebook_source(notebook(*cells))) == code(python)


@pytest.mark.parametrize(
    "python",
    [
        "y = (7\n     % 2)",
        "y = (a\n!= b)",
        "y = 7 \\\n    %time",
        'def f():\n    """Why?\n\n    % of rows\n    !important\n    x = !ls\n    """',
        "s = ')#' + ('''\n%d?\n''' \n% 3)",
        "s = 'it\\'s (' # what?\ny = [\n  1 # )\n  %2]",
    ],
)
def test_honest_python_is_left_alone(python):
    assert notebook_source(notebook(python)) == python + "\n"


def test_an_unclosed_string_stays_in_its_cell():
    documented = 'def g(x):\n    """Twice."""\n    return 2 * x'
    source = notebook_source(notebook('def f(x):\n    """Oops\n    return x', documented))
    assert {name: bool(each.error) for each in split(source) for name in each.binds} == {
        "f": True,
        "g": False,
    }


@pytest.mark.parametrize("type_first", [True, False])
def test_a_file_cut_anywhere_keeps_the_cells_before_the_cut(type_first):
    cells = [
        {"cell_type": "code", "outputs": [{"text": '"source": ["x = 1"]'}], "source": [F]},
        {"cell_type": "markdown", "source": ["Now *this*."]},
        {"cell_type": "code", "source": G.splitlines(keepends=True)},
    ]
    if not type_first:
        cells = [dict(reversed(cell.items())) for cell in cells]
    data = notebook(*cells, indent=1)
    sources = [notebook_source(data[:end]) for end in range(len(data))]
    assert code(sources[-1]) == code(f"{F}\n{G}")
    assert all(F in source for source in sources[data.index(b"markdown") :])
    assert not any("x = 1" in source for source in sources)


def test_nbformat_3_is_read_whole_or_cut_short():
    made = nbformat.v4
    cells = [made.new_code_cell(F), made.new_markdown_cell("x = 1"), made.new_code_cell(G)]
    data = nbformat.writes(made.new_notebook(cells=cells), version=3).encode()
    assert b"worksheets" in data
    assert code(notebook_source(data)) == code(notebook_source(data[:-9])) == code(f"{F}\n{G}")


def test_huge_outputs_a_byte_order_mark_and_a_script_in_disguise():
    cell = {"cell_type": "code", "outputs": [{"text": "x" * 5_000_000}], "source": F}
    for data in (b"\xef\xbb\xbf" + notebook(cell), notebook(cell)[:-9], F.encode()):
        assert notebook_source(data).strip() == F


PIECES = ["%", "%%", "!", "?", '"""', "'", "\\", "\n", "\r", "  ", "(", "]", "#", "x", "\ud800"]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.lists(st.sampled_from(PIECES)).map("".join), max_size=3))
def test_no_cell_spoils_the_function_below_it(cells):
    source = notebook_source(notebook(*cells, F))
    assert source.encode().endswith(F.encode() + b"\n")
    assert any(each.binds == {"f"} and not each.error for each in split(source))
