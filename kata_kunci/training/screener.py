"""Fit the cheap network that shortlists candidates."""

from collections.abc import Sequence
from itertools import islice

import numpy as np
import torch

from kata_kunci.features.eligibility import eligible
from kata_kunci.features.shortlist import screening_inputs
from kata_kunci.model.knowledge import Knowledge
from kata_kunci.model.model import Model
from kata_kunci.training import export
from kata_kunci.training.batches import shuffled
from kata_kunci.training.examples import Example, analyse_as_unseen
from kata_kunci.training.network import Screener
from kata_kunci.training.progress import progress

_BATCH, _MOST_BATCHES, _PASSES, _MIN_STEPS = 16, 1500, 3, 300


def fit_screener(examples: Sequence[Example], knowledge: Knowledge, seed: int, start: Model | None = None) -> Model:
    """A model with only its screener. From `start`, the screener is adjusted and not trained anew."""
    random = np.random.default_rng(seed)
    torch.manual_seed(seed)
    screener = Screener()
    if start:
        export.restore(screener, start.arrays["screener_weights"])
    batches = []
    for batch in progress(list(islice(shuffled(examples, _BATCH, random), _MOST_BATCHES)), "Screening features"):
        analysis, is_gold = analyse_as_unseen(batch, knowledge)
        if (allowed := eligible(analysis)).any():
            batches.append((screening_inputs(analysis), torch.from_numpy(is_gold).float(), torch.from_numpy(allowed)))
    steps = max(_PASSES * len(batches), 0 if start else _MIN_STEPS)
    optimizer = torch.optim.Adam(screener.parameters(), fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.001 if start else 0.02, total_steps=steps)
    for step in progress(range(steps), "Screener"):
        inputs, labels, weight = batches[step % len(batches)]
        logits = screener(*map(torch.from_numpy, inputs.values()))
        optimizer.zero_grad()
        torch.nn.functional.binary_cross_entropy_with_logits(logits, labels, weight).mul(100).backward()
        optimizer.step()
        schedule.step()
    graph = export.screener_graph(screener, batches[0][0])
    return Model(knowledge, {"screener_weights": export.weights_of(screener)}, {"screener": graph}, {})
