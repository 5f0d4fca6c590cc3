"""The commands of instructors and authors, a module for each. `grader.cli` runs them."""
