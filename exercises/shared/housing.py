"""California housing, for your own experiments. The course never uses it: it is a download."""

import numpy as np


def load_housing(download_if_missing: bool = True) -> tuple[np.ndarray, np.ndarray]:
    """X, with 8 features for each of 20,640 districts, and y, their median house values.

    The columns are median income, house age, rooms and bedrooms per household, population, people
    per household, latitude and longitude. They are not standardised. y is in units of $100,000.
    """
    from sklearn.datasets import fetch_california_housing

    try:
        return fetch_california_housing(
            download_if_missing=download_if_missing, return_X_y=True, n_retries=1
        )
    except OSError as error:
        raise OSError(
            f"California housing is not on this computer, and was not downloaded ({error}). "
            "It needs the internet once. Offline, use the diabetes table instead: "
            "`X, y = sklearn.datasets.load_diabetes(return_X_y=True)`. No grade depends on either."
        ) from None
