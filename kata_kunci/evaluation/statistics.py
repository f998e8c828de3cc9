"""Intervals, the paired test and rank agreement. scipy and scikit-learn are slow to import, so they load on use."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

RESAMPLES = 1000
_VALUES_AT_ONCE = 2_000_000


class Interval(NamedTuple):
    low: float
    high: float


class Difference(NamedTuple):
    """The mean of paired differences, its 95% interval, and the p-value of Wilcoxon's signed-rank test."""

    mean: float
    interval: Interval | None
    p_value: float


class OrderAgreement(NamedTuple):
    """Figures over the `documents` that have two or more matches; None where there is no such document."""

    documents: int
    mae: float | None = None
    mse: float | None = None
    spearman: float | None = None
    kendall: float | None = None


def bootstrap_interval(values: NDArray[np.float64]) -> Interval | None:
    """The 95% percentile interval of the mean. The seed is fixed, so a run can be repeated."""
    if len(values) < 2:
        return None
    from scipy.stats import bootstrap

    batch = max(_VALUES_AT_ONCE // len(values), 1)
    result = bootstrap((values,), np.mean, n_resamples=RESAMPLES, batch=batch, method="percentile", rng=0)
    return Interval(*map(float, result.confidence_interval))


def paired_difference(first: NDArray[np.float64], second: NDArray[np.float64]) -> Difference:
    from scipy.stats import wilcoxon

    differences = first - second
    # Rounding lets equal fractions tie, whichever way they were computed.
    unequal = np.round(differences, 12)
    unequal = unequal[unequal != 0]
    p_value = float(wilcoxon(unequal).pvalue) if len(unequal) > 1 else 1.0
    return Difference(float(differences.mean()), bootstrap_interval(differences), p_value)


def order_agreement(places: NDArray[np.int32]) -> OrderAgreement:
    """`places` has a row a document: each prediction's place in the author's list, or 0.

    A document's matches are ranked among themselves, so that a miss does not count as disorder.
    """
    from sklearn.metrics import mean_absolute_error, mean_squared_error

    matches = ([place for place in row if place] for row in places.tolist())
    orders = Counter(tuple(map(sorted(row).index, row)) for row in matches if len(row) > 1)
    if not orders:
        return OrderAgreement(0)
    authors = [rank for order in orders for rank in order]
    ours = [rank for order in orders for rank in range(len(order))]
    weights = [count for order, count in orders.items() for _ in order]
    rho, tau = np.average([_correlations(order) for order in orders], axis=0, weights=list(orders.values()))
    return OrderAgreement(
        orders.total(),
        float(mean_absolute_error(authors, ours, sample_weight=weights)),
        float(mean_squared_error(authors, ours, sample_weight=weights)),
        float(rho),
        float(tau),
    )


@lru_cache(maxsize=4096)
def _correlations(order: tuple[int, ...]) -> tuple[float, float]:
    """Thousands of documents share a few dozen orders, so scipy is called once an order."""
    from scipy.stats import kendalltau, spearmanr

    ours = range(len(order))
    return spearmanr(ours, order).statistic, kendalltau(ours, order).statistic
