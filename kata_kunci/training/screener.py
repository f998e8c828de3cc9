"""Fit the cheap network that shortlists candidates."""

from collections.abc import Sequence
from itertools import islice

import numpy as np
import torch

from kata_kunci.features.eligibility import eligible
from kata_kunci.features.shortlist import screening_inputs
from kata_kunci.model.model import Model
from kata_kunci.training import export
from kata_kunci.training.batches import shuffled
from kata_kunci.training.examples import Example
from kata_kunci.training.network import Screener
from kata_kunci.training.progress import progress
from kata_kunci.training.subjects import Subject

_BATCH, _MOST_BATCHES, _PASSES, _MIN_STEPS = 16, 1500, 3, 300


def fit_screener(examples: Sequence[Example], subjects: Sequence[Subject], model: Model, seed: int) -> Model:
    """The model with a new screener or, if it has one, with that one adjusted."""
    is_new = "screener_weights" not in model.arrays
    random = np.random.default_rng(seed)
    torch.manual_seed(seed)
    screener = Screener()
    if not is_new:
        export.restore(screener, model.arrays["screener_weights"])
    batches = []
    lessons = islice(shuffled(examples, model.knowledge, subjects, _BATCH, random), _MOST_BATCHES)
    for lesson in progress(list(lessons), "Screening features"):
        analysis, is_gold = lesson.analyse()
        if (allowed := eligible(analysis)).any():
            batches.append((screening_inputs(analysis), torch.from_numpy(is_gold).float(), torch.from_numpy(allowed)))
    if is_new:
        screener.calibrate({name: torch.from_numpy(array) for name, array in batches[0][0].items()})
    steps = max(_PASSES * len(batches), _MIN_STEPS * is_new)
    optimizer = torch.optim.Adam(screener.parameters(), fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.02 if is_new else 0.001, total_steps=steps)
    for step in progress(range(steps), "Screener"):
        inputs, labels, weight = batches[step % len(batches)]
        logits = screener(*map(torch.from_numpy, inputs.values()))
        optimizer.zero_grad()
        torch.nn.functional.binary_cross_entropy_with_logits(logits, labels, weight).mul(100).backward()
        optimizer.step()
        schedule.step()
    arrays = {"screener_weights": export.weights_of(screener)}
    graphs = {"screener": export.screener_graph(screener, batches[0][0])}
    return Model(model.knowledge, model.arrays | arrays, model.graphs | graphs, model.about)
