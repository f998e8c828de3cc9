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
from kata_kunci.training.examples import Example, analyse_as_unseen
from kata_kunci.training.network import Screener
from kata_kunci.training.progress import progress

_BATCH, _MOST_BATCHES, _PASSES, _MIN_STEPS = 16, 1500, 3, 300


def fit_screener(examples: Sequence[Example], model: Model, seed: int) -> Model:
    """The model with a new screener or, if it has one, with that one adjusted."""
    is_new = "screener_weights" not in model.arrays
    random = np.random.default_rng(seed)
    torch.manual_seed(seed)
    screener = Screener()
    if not is_new:
        export.restore(screener, model.arrays["screener_weights"])
    batches = []
    for batch in progress(list(islice(shuffled(examples, _BATCH, random), _MOST_BATCHES)), "Screening features"):
        analysis, is_gold = analyse_as_unseen(batch, model.knowledge)
        if (allowed := eligible(analysis)).any():
            batches.append((screening_inputs(analysis), torch.from_numpy(is_gold).float(), torch.from_numpy(allowed)))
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
