"""What a notebook's cells call. Saved notebooks import these modules by name."""

from grader.notebooks import graded_cell as handover  # noqa: F401 (its name in 0.1.0's notebooks)
