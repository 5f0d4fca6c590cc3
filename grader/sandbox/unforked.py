"""An unconfined child for systems on which `fork` is missing or unsafe: a new interpreter."""

from grader.sandbox import child


def main() -> None:
    child.serve(child.prepare(), child.take_standard_streams())
