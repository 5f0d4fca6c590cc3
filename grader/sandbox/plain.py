"""Courses that 0.1.0's `grader init` made import this, in their solutions/shared/trees.py."""

from grader.runner.plain import decode, encode  # noqa: F401
