"""scikit-learn estimators that run on your own functions: `from grader.library import Ridge`.

Each is defined by an exercise, in its `estimators.py`. `dir(grader.library)` lists them.
"""

from typing import Any

from grader.common.text import closest
from grader.library import finding


class _NoSuchEstimator(ImportError):
    """`from ... import` would drop the words of an AttributeError."""


def __getattr__(name: str) -> Any:
    if name == "__all__":
        return __dir__()
    if not name[0].isupper():
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    if name in (names := __dir__()):
        try:
            return finding.estimator(name)
        except _NoSuchEstimator as base:
            said = f"{name} is built on {base.name}, whose exercise is not here yet."
            raise ImportError(said) from None
    close = closest(name, names)
    advice = f"Did you mean {close}?" if close else f"It has: {', '.join(names) or 'none'}."
    said = f"The course in {finding.course().root} has no estimator {name}. {advice}"
    raise _NoSuchEstimator(said, name=name)


def __dir__() -> list[str]:
    return list(finding.homes())
