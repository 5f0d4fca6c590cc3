"""Pack the course inside the `grader` package, so that the wheel adds one top-level name."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

COURSE = (
    "exercises/**/*",
    "solutions/**/*",
    "data/**/*",
    "docs/glossary.md",
    "docs/library.md",
    "LICENSE",
)


class BundleCourse(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # An editable install uses the checkout's own course.
            return
        root = Path(self.root)
        for pattern in COURSE:
            for path in root.glob(pattern):
                if path.is_file() and "__pycache__" not in path.parts:
                    inside = path.relative_to(root).as_posix()
                    build_data["force_include"][str(path)] = f"grader/bundled/{inside}"
