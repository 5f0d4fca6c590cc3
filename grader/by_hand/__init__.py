"""Marking by hand: sheets and pages for the assistants, and reading the sheets back."""
