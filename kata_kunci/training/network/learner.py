"""The hybrid network with its word embeddings and optimizers: one step of learning, and the finished model."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import partial
from itertools import filterfalse
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from kata_kunci.core.arrays import Array, sigmoid
from kata_kunci.features.knowledge import INT8_RANGE
from kata_kunci.model.model import Model, Network
from kata_kunci.scorers.hybrid import run_network, with_embeddings
from kata_kunci.training.network import export
from kata_kunci.training.network.batches import Batch
from kata_kunci.training.network.modules import EMBEDDING_STEP, WORD_WIDTH, Hybrid
from kata_kunci.training.network.muon import Muon
from kata_kunci.training.settings import Hyperparameters

_WORD_DROPOUT, _EMBEDDING_SIZE, _EMBEDDING_RATE = 0.1, 2.0, 0.12
_WEIGHT_DECAY, _MATRIX_DECAY, _WARM_UP, _COOL_DOWN = 0.05, 0.2, 0.05, 0.7
_TEACHERS_SHARE = 0.7
# Plain gradient descent needs far larger steps than the adaptive optimizers to move as far.
_SGD_FACTOR = 50
_NARROWEST_MATRIX = 20


class Learner:
    def __init__(self, base: Model, hyperparameters: Hyperparameters, steps: int, device: torch.device) -> None:
        """If `base` has a network, its embeddings are the start, and so are its weights where the shape is the same."""
        self.base, self.hyperparameters, self.steps, self.device = base, hyperparameters, steps, device
        glove = base.knowledge.glove
        self.network = Hybrid(hyperparameters, base.knowledge.design, glove.shape[1])
        embeddings = torch.tensor(glove[:, :WORD_WIDTH]) * (_EMBEDDING_SIZE / INT8_RANGE)
        self.is_new = True
        if "embeddings" in base.arrays:
            embeddings = torch.tensor(base.arrays["embeddings"]) * EMBEDDING_STEP
            if Hyperparameters(**base.about["hyperparameters"]).shape == hyperparameters.shape:
                export.restore(self.network, base.tensors["hybrid"])
                self.is_new = False
        self.network.to(device)
        self.embeddings = embeddings.to(device)
        self.squared_gradients = torch.zeros(len(embeddings), 1, device=device)
        self.optimizers = _optimizers(self.network, hyperparameters)
        self.step = 0

    def learn(self, batch: Batch, teachers: Sequence[Model] = ()) -> float:
        """One step, toward the labels blended with the teachers' mean probability. Returns the loss on the labels."""
        progress = self.step / self.steps
        rising, falling = (progress + 1 / self.steps) / _WARM_UP, (1 - progress) / _COOL_DOWN
        rate = self.hyperparameters.learning_rate * min(rising, 1, falling)
        for optimizer in self.optimizers:
            optimizer.param_groups[0]["lr"] = rate * (_SGD_FACTOR if self.hyperparameters.optimizer == "sgd" else 1)
        inputs = self._tensors(batch)
        if self.is_new and not self.step:
            self.network.calibrate(inputs)
        self.step += 1

        # A word that is dropped takes row 0, that of unknown words.
        rows = inputs.pop("word_rows")
        is_kept = torch.rand(rows.shape).to(self.device) >= _WORD_DROPOUT
        rows, positions = (rows * is_kept).unique(return_inverse=True)
        used = self.embeddings[rows].requires_grad_()
        word_vectors = used.index_select(0, positions)
        logits = self.network.train()(word_vectors, **inputs)
        targets = batch.is_gold
        if teachers:
            taught = np.mean(
                [sigmoid(run_network(teacher, batch.inputs) + batch.prior) for teacher in teachers], axis=0
            )
            targets = _TEACHERS_SHARE * taught + (1 - _TEACHERS_SHARE) * targets if batch.has_labels else taught
        loss = self._loss(logits, batch, targets)
        keywords = inputs["features"][torch.from_numpy(batch.is_gold)]
        self.network.zero_grad()
        (loss + self.network.autoencoder(keywords).sum() / max(len(keywords), 1)).backward()
        nn.utils.clip_grad_norm_(self.network.parameters(), 1.0, foreach=True)
        for optimizer in self.optimizers:
            optimizer.step()
        assert used.grad is not None
        self._move_embeddings(rows, used.grad, rate)
        return self._loss(logits.detach(), batch, batch.is_gold).item()

    def _move_embeddings(self, rows: Tensor, gradient: Tensor, rate: float) -> None:
        """RMSprop on the batch's rows alone; stepping the whole table would cost more than the network."""
        squared = self.squared_gradients[rows] * 0.99 + gradient.square().mean(1, keepdim=True) * 0.01
        self.squared_gradients[rows] = squared
        self.embeddings[rows] -= rate * _EMBEDDING_RATE * gradient / (squared.sqrt() + 1e-5)

    @torch.no_grad()
    def logits(self, batch: Batch) -> Tensor:
        inputs = self._tensors(batch)
        return self.network.eval()(self.embeddings[inputs.pop("word_rows")], **inputs)

    def loss(self, batch: Batch) -> float:
        return self._loss(self.logits(batch), batch, batch.is_gold).item()

    def _loss(self, logits: Tensor, batch: Batch, targets: Array) -> Tensor:
        parts = (targets, batch.weight, batch.prior)
        labels, weight, prior = (torch.from_numpy(part).float().to(self.device) for part in parts)
        total = nn.functional.binary_cross_entropy_with_logits(logits + prior, labels, weight, reduction="sum")
        return total / weight.sum().clamp(min=1e-6)

    def _tensors(self, batch: Batch) -> dict[str, Tensor]:
        return {name: torch.from_numpy(array).to(self.device) for name, array in batch.inputs.items()}

    def model(self, sample: Batch) -> Model:
        """As it stands now, with its networks not yet exported."""
        base, embeddings = self.base, export.quantised(self.embeddings)
        networks: dict[str, Network] = {
            "hybrid": export.Unexported(self.network, with_embeddings(sample.inputs, embeddings)),
            "autoencoder": export.Unexported(self.network.autoencoder, {"features": sample.inputs["features"]}),
        }
        return replace(
            base,
            arrays=base.arrays | {"embeddings": embeddings},
            networks=base.networks | networks,
            tensors=base.tensors | {"hybrid": export.tensors_of(self.network)},
            about={"hyperparameters": asdict(self.hyperparameters)},
        )

    def state(self) -> dict[str, Any]:
        tensors = {"embeddings": self.embeddings, "squared_gradients": self.squared_gradients}
        return {
            "network": self.network.state_dict(),
            "optimizers": [optimizer.state_dict() for optimizer in self.optimizers],
            "step": self.step,
            **tensors,
        }

    def resume(self, state: dict[str, Any]) -> None:
        self.network.load_state_dict(state["network"])
        for optimizer, saved in zip(self.optimizers, state["optimizers"], strict=True):
            optimizer.load_state_dict(saved)
        self.embeddings.copy_(state["embeddings"])
        self.squared_gradients.copy_(state["squared_gradients"])
        self.step = state["step"]


def _optimizers(network: Hybrid, hyperparameters: Hyperparameters) -> list[torch.optim.Optimizer]:
    weights = [parameter for parameter in network.parameters() if parameter.requires_grad]
    if hyperparameters.optimizer == "rmsprop":
        return [torch.optim.RMSprop(weights, foreach=True)]
    if hyperparameters.optimizer == "sgd":
        return [torch.optim.SGD(weights, momentum=0.9, foreach=True)]
    adamw = partial(torch.optim.AdamW, betas=(0.9, 0.99), weight_decay=_WEIGHT_DECAY, fused=True)
    if hyperparameters.optimizer == "adamw":
        return [adamw(weights)]

    def is_dense(weight: Tensor) -> bool:
        """Muon is for the layers' matrices; tables, biases and outputs are left to AdamW."""
        return weight.dim() == 2 and min(weight.shape) >= _NARROWEST_MATRIX and weight is not network.kinds

    return [Muon(filter(is_dense, weights), _MATRIX_DECAY), adamw(filterfalse(is_dense, weights))]
