"""Fit the ranker. It starts from the model's own scores, and moves from them only as far as the lessons warrant.

scikit-learn's learners cannot start from a given logit, and with a small archive that is what keeps the model whole.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kata_kunci.archive.lessons import Lessons
from kata_kunci.core.arrays import Array, sigmoid
from kata_kunci.core.progress import Progress
from kata_kunci.core.ragged import to_texts
from kata_kunci.model.archive import Ranker
from kata_kunci.scorers.archive.advice import corrections

FOLDS = 4
_UNITS, _BATCH, _EPOCHS, _FEWEST_STEPS = 48, 512, 10, 300
_RATE, _WARM_UP_STEPS = 0.01, 30
# The weights' prior: their summed squares cost this much, against the summed loss of all phrases.
_PENALTY = 15.0
# An archive of near copies must still serve a text that is only much like them.
_ALIKE_ENOUGH = 0.2
# The shares of the lessons, and of their absent tags, that fall below the ranker's least likeness and support.
_UNLIKE_SHARE, _UNSUPPORTED_SHARE = 0.1, 0.05
# The gain must be this many times its standard error.
_SURE = 2.0


class Fitted(NamedTuple):
    rankers: list[Ranker]  # each without one fold of the lessons
    gains: Array  # for each lesson, how much the ranker that did not see it lowers its loss

    @property
    def is_sure_gain(self) -> bool:
        return bool(self.gains.mean() > _SURE * self.gains.std(ddof=1) / np.sqrt(len(self.gains)))


def fit(lessons: Lessons, fold: Array, progress: Progress) -> Fitted:
    features, is_chosen, owner = lessons.features.values, lessons.is_chosen.values, lessons.is_chosen.owner
    names = to_texts(lessons.names)
    own, is_present, support = (
        features[:, names.index(name)].astype(np.float32) for name in ("logit", "present", "greatest likeness")
    )
    limits = (
        # Many titles share no word with another, which must not make a single shared word enough.
        _least_usual(lessons.likeness[lessons.likeness > 0], _UNLIKE_SHARE),
        _least_usual(support[is_chosen & (is_present == 0)], _UNSUPPORTED_SHARE),
    )
    rankers, logits = [], own.copy()
    for number in progress(range(FOLDS), "fitting"):
        unseen = fold[owner] == number
        weights = _weights(features[~unseen], own[~unseen], is_chosen[~unseen], np.random.default_rng(number))
        rankers.append(Ranker(lessons.names, *weights, *limits))
        logits[unseen] += corrections(rankers[-1], features[unseen].astype(np.float32).T)

    # Without the archive, an absent phrase has no chance. Squared errors allow that, where log loss would not.
    gains = (sigmoid(own) * is_present - is_chosen) ** 2 - (sigmoid(logits) - is_chosen) ** 2
    return Fitted(rankers, np.bincount(owner, gains, lessons.size))


def _least_usual(likeness: Array, share_below: float) -> Array:
    return np.array([np.quantile(likeness, share_below) if len(likeness) else 1], np.float32).clip(max=_ALIKE_ENOUGH)


def averaged(rankers: Sequence[Ranker]) -> Ranker:
    """As one network with all their units."""
    return rankers[0]._replace(
        hidden=np.concatenate([ranker.hidden for ranker in rankers]),
        hidden_bias=np.concatenate([ranker.hidden_bias for ranker in rankers]),
        output=np.concatenate([ranker.output for ranker in rankers]) / len(rankers),
        output_bias=np.mean([ranker.output_bias for ranker in rankers], 0),
    )


def _weights(
    features: Array, own: Array, is_chosen: Array, random: np.random.Generator
) -> tuple[Array, Array, Array, Array]:
    """By Adam, on log loss."""
    features = features.astype(np.float32)
    mean, spread = features.mean(0), features.std(0) + 0.02
    features -= mean
    features /= spread
    rows, inputs = features.shape
    # One array, so that a step of Adam is a few operations.
    weights = np.zeros((inputs + 2) * _UNITS + 1, np.float32)
    hidden, hidden_bias, output, output_bias = np.split(weights, np.cumsum([inputs * _UNITS, _UNITS, _UNITS]))
    hidden = hidden.reshape(inputs, _UNITS)
    hidden[:] = random.normal(0, inputs**-0.5, hidden.shape)
    mean_slope, mean_square = np.zeros_like(weights), np.zeros_like(weights)

    steps = max(_EPOCHS * rows // _BATCH, _FEWEST_STEPS)
    order = np.concatenate([random.permutation(rows) for _ in range(steps * _BATCH // rows + 1)])
    for step, batch in enumerate(order[: steps * _BATCH].reshape(steps, _BATCH), 1):
        given = features.take(batch, axis=0)
        units = np.maximum(given @ hidden + hidden_bias, 0)
        error = (sigmoid(own[batch] + units @ output + output_bias) - is_chosen[batch]) / _BATCH
        blame = error[:, None] * output * (units > 0)
        slope = np.concatenate([given.T @ blame, blame.sum(0), error @ units, error.sum()], axis=None)
        slope += _PENALTY / rows * weights
        mean_slope += 0.1 * (slope - mean_slope)
        mean_square += 0.01 * (slope**2 - mean_square)
        rate = _RATE * min(step / _WARM_UP_STEPS, 1) * (1 - step / steps)
        weights -= rate * mean_slope / (np.sqrt(mean_square / (1 - 0.99**step)) + 1e-8)
        # Dead units would otherwise decay into subnormal numbers, which are slow.
        weights[np.abs(weights) < 1e-10] = 0

    # The scaling goes into the weights.
    hidden = hidden / spread[:, None]
    return np.ascontiguousarray(hidden.T), hidden_bias - mean @ hidden, output.copy(), output_bias.copy()
