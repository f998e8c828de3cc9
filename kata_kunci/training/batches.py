"""Training batches: the same arrays that extraction feeds the networks, with their labels."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from kata_kunci.arrays import Array, sigmoid
from kata_kunci.features.analysis import Analysis
from kata_kunci.features.eligibility import eligible
from kata_kunci.features.sequences import network_inputs
from kata_kunci.features.shortlist import describe, take_best
from kata_kunci.model.knowledge import Knowledge
from kata_kunci.model.model import Model
from kata_kunci.scorers.screening import presence, screen
from kata_kunci.training.examples import Example, analyse_as_unseen, degrade, slices

Analyser = Callable[[Sequence[Example], Knowledge], tuple[Analysis, Array]]


class Batch(NamedTuple):
    inputs: dict[str, Array]
    is_gold: Array
    counted: Array  # which labels are real
    prior: Array  # added to the logits, as extraction does


def shuffled(examples: Sequence[Example], size: int, random: np.random.Generator) -> Iterator[list[Example]]:
    order = random.permutation(len(examples))
    return ([degrade(examples[index], random) for index in order[part]] for part in slices(len(order), size))


def network_batch(examples: Sequence[Example], model: Model, analyser: Analyser = analyse_as_unseen) -> Batch | None:
    """None when the documents have no candidate."""
    analysis, is_gold = analyser(examples, model.knowledge)
    if not len(is_gold):
        return None
    screening, prior = screen(model, analysis), presence(analysis)
    shortlist = take_best(analysis, sigmoid(screening + prior), eligible(analysis))
    inputs = network_inputs(analysis, shortlist, describe(analysis, shortlist, screening))
    return Batch(inputs, is_gold[shortlist.candidate] & shortlist.filled, shortlist.filled, prior[shortlist.candidate])
