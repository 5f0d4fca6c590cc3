"""What the graded cells of an nbgrader course written by 0.1.0 start."""

import runpy

from grader.notebooks.graded_cell import MARKER

runpy.run_module(MARKER, run_name="__main__")
