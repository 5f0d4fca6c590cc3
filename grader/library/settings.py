"""Types for an estimator's settings, so that a bad one is refused before it reaches a task."""

from dataclasses import fields
from typing import Annotated, Any

import msgspec
import numpy as np

Count = Annotated[int, msgspec.Meta(ge=1)]
Positive = Annotated[float, msgspec.Meta(gt=0)]
NonNegative = Annotated[float, msgspec.Meta(ge=0)]
Share = Annotated[float, msgspec.Meta(ge=0, le=1)]
Seed = Any  # As scikit-learn's `check_random_state` takes it.


def check_settings(estimator: Any) -> None:
    for field in fields(estimator):
        value = getattr(estimator, field.name)
        plain = value.tolist() if isinstance(value, np.generic | np.ndarray) else value
        try:
            msgspec.convert(plain, field.type)
        except msgspec.ValidationError as error:
            name = type(estimator).__name__
            raise ValueError(f"{name} cannot have {field.name}={value!r}. {error}.") from None
