"""The networks, written once in torch. Extraction runs their ONNX exports.

Dense layers take matrices, and no shape is read from a tensor: onnxruntime then fuses the layers and folds the rest.
"""

import torch
from torch import Tensor, nn

from kata_kunci.features.design import Design, Features
from kata_kunci.features.knowledge import INT8_RANGE
from kata_kunci.features.readings import BOTH_WAYS, CONTEXT_WORDS, window_steps
from kata_kunci.features.sequences import AROUND, INSIDE, NO_RIVAL, OVERLAPS, kind_bounds
from kata_kunci.training.network.lstm import LSTM
from kata_kunci.training.settings import Hyperparameters

WORD_WIDTH = 32
# A model stores its embeddings as int8, on this fixed scale.
EMBEDDING_STEP = 2.0 / INT8_RANGE
_BASE_WIDTH, _HEADS, _HEAD_WIDTH, _DROPOUT = 64, 4, 12, 0.1
_MASKED = -1e4
_ACTIVATIONS = {"relu": nn.ReLU, "gelu": nn.GELU, "tanh": nn.Tanh}


class Intake(nn.Linear):
    """A linear layer that standardises its features first, at no cost once it is exported."""

    def __init__(self, features: int, width: int) -> None:
        super().__init__(features, width)
        self.mean = nn.Parameter(torch.zeros(features), requires_grad=False)
        self.spread = nn.Parameter(torch.ones(features), requires_grad=False)

    def calibrate(self, features: Tensor) -> None:
        features = features.flatten(0, -2)
        self.mean.copy_(features.mean(0))
        self.spread.copy_(2 * features.std(0, correction=0) + 0.1)

    def forward(self, features: Tensor) -> Tensor:
        weight = self.weight / self.spread
        return nn.functional.linear(features, weight, self.bias - (weight * self.mean).sum(1))


class Screener(nn.Module):
    """A cheap logit for every candidate, from its features and those of its first and last word."""

    def __init__(self, features: Features, width: int = 32) -> None:
        super().__init__()
        self.as_first, self.as_last = Intake(len(features.of_words), width), Intake(len(features.of_words), width)
        self.phrase = Intake(len(features.phrase), width)
        self.out = nn.Linear(width, 1)
        nn.init.constant_(self.out.bias, -4.0)

    def calibrate(self, inputs: dict[str, Tensor]) -> None:
        self.as_first.calibrate(inputs["word_features"])
        self.as_last.calibrate(inputs["word_features"])
        self.phrase.calibrate(inputs["phrase_features"])

    def forward(self, word_features: Tensor, phrase_features: Tensor, first_word: Tensor, last_word: Tensor) -> Tensor:
        ends = self.as_first(word_features).index_select(0, first_word)
        ends = ends + self.as_last(word_features).index_select(0, last_word)
        return self.out((self.phrase(phrase_features) + ends).relu()).view(-1)


class Autoencoder(nn.Module):
    """Rebuilds a keyword's features through a narrow layer. What it cannot rebuild is unlike a keyword."""

    def __init__(self, features: int, width: int = 24, code: int = 8) -> None:
        super().__init__()
        self.intake = Intake(features, width)
        self.layers = nn.Sequential(nn.Tanh(), nn.Linear(width, code), nn.Tanh(), nn.Linear(code, features))

    def forward(self, features: Tensor) -> Tensor:
        difference = self.layers(self.intake(features)) - (features - self.intake.mean) / self.intake.spread
        return (difference * difference).mean(1, keepdim=True)


class Comparison(nn.Module):
    """Each candidate attends to its rivals, knowing which of them overlap it, then passes a dense layer."""

    def __init__(self, width: int, shortlist: int, activation: nn.Module) -> None:
        super().__init__()
        self.shortlist = shortlist
        self.attention = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 3 * _HEADS * _HEAD_WIDTH))
        self.merge = nn.Linear(_HEADS * _HEAD_WIDTH, width)
        self.dense = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, width), activation, nn.Linear(width, width))

    def forward(self, state: Tensor, rivals: Tensor, bias: Tensor) -> Tensor:
        # [list, head, slot, width], with the heads of the queries, the keys and the values one after another.
        heads = self.attention(state).view(-1, self.shortlist, 3 * _HEADS, _HEAD_WIDTH).transpose(1, 2)
        query, key, value = heads.split([_HEADS] * 3, dim=1)
        weights = (query @ key.index_select(0, rivals).transpose(2, 3) * 0.3 + bias).softmax(-1)
        attended = (weights @ value.index_select(0, rivals)).transpose(1, 2)
        state = state + self.merge(attended.reshape(-1, _HEADS * _HEAD_WIDTH))
        return state + self.dense(state)


class Hybrid(nn.Module):
    """Many steps of words in, one score a candidate out."""

    def __init__(self, hyperparameters: Hyperparameters, design: Design, vector_width: int) -> None:
        super().__init__()
        constants, slot_features = design.constants, len(design.features.of_slots)
        self.shortlist, self.occurrences = constants.shortlist, constants.occurrences
        self.steps = len(window_steps(constants))
        units, both_ways = hyperparameters.units, design.rules.reading == BOTH_WAYS
        self.width = width = _BASE_WIDTH + units
        self.activation = _ACTIVATIONS[hyperparameters.activation]()
        self.kinds = nn.Parameter(torch.randn(int(kind_bounds(constants)[-1]), WORD_WIDTH) * 0.05)
        self.word_features = Intake(len(design.features.of_words), WORD_WIDTH)
        self.lstm = LSTM(WORD_WIDTH, units, hyperparameters.lstm_layers, bidirectional=both_ways)
        self.occurrence = nn.Linear(4 * units if both_ways else CONTEXT_WORDS * WORD_WIDTH + units, width)
        self.importance = nn.Linear(width, 1)
        self.autoencoder = Autoencoder(slot_features)
        self.features = Intake(slot_features, width)
        self.candidate = nn.Linear(width + vector_width * both_ways + 1, width)
        self.document = nn.Linear(vector_width, width, bias=False)
        self.relation = nn.Parameter(torch.zeros(NO_RIVAL, _HEADS))
        self.comparisons = nn.ModuleList(
            Comparison(width, self.shortlist, self.activation) for _ in range(hyperparameters.dense_layers)
        )
        self.out = nn.Linear(width, 1)
        self.dropout = nn.Dropout(_DROPOUT)
        nn.init.constant_(self.out.bias, -2.5)
        with torch.no_grad():
            # Heads start out looking at longer rivals, shorter ones, all related ones, and all alike.
            self.relation[int(OVERLAPS | INSIDE), 0] = self.relation[int(OVERLAPS | AROUND), 1] = 1
            self.relation[int(OVERLAPS) :, 2] = 1

    def calibrate(self, inputs: dict[str, Tensor]) -> None:
        self.word_features.calibrate(inputs["word_features"])
        self.features.calibrate(inputs["features"])
        self.autoencoder.intake.calibrate(inputs["features"])

    def forward(
        self,
        word_vectors: Tensor,
        word_kinds: Tensor,
        word_features: Tensor,
        last_state: Tensor,
        occurrences: Tensor,
        unused: Tensor,
        features: Tensor,
        document: Tensor,
        rivals: Tensor,
        relations: Tensor,
        contexts: Tensor | None = None,
        first_state: Tensor | None = None,
        vectors: Tensor | None = None,
    ) -> Tensor:
        """Word inputs have a row for each step of each window; `document`, `rivals` and `relations` for each list.

        Which of the last three are given depends on the model's reading.
        """
        # Training passes the embeddings as floats, and a model as it stores them.
        if not word_vectors.is_floating_point():
            word_vectors = word_vectors.float() * EMBEDDING_STEP
        steps = word_vectors + self.word_features(word_features)
        for kind in word_kinds.unbind(0):
            steps = steps + self.kinds.index_select(0, kind)
        states = self.lstm.states(steps.view(self.steps, -1, WORD_WIDTH))

        # An occurrence is its last state, with its context or its first state. Attention pools those of a candidate.
        if contexts is not None:
            lead = _rows(steps, contexts).view(-1, CONTEXT_WORDS * WORD_WIDTH)
        else:
            assert first_state is not None
            lead = states.index_select(0, first_state)
        ends = torch.cat([lead, states.index_select(0, last_state)], dim=1)
        each = self.activation(self.occurrence(self.dropout(ends)))
        weights = (_rows(self.importance(each).view(-1), occurrences) + unused * _MASKED).softmax(-1)
        pooled = (weights.view(-1, 1, self.occurrences) @ _rows(each, occurrences)).view(-1, self.width)

        unlikeness = self.autoencoder(features).detach().sqrt()
        meaning = [] if vectors is None else [self.dropout(vectors) * 2]
        evidence = self.candidate(torch.cat([pooled, *meaning, unlikeness], dim=1))
        evidence = (evidence + self.features(features)).view(-1, self.shortlist, self.width)
        state = self.activation(evidence + self.document(document * 2).view(-1, 1, self.width)).view(-1, self.width)

        # Each head leans toward rivals by their relation, and never looks at an empty slot.
        biases = torch.cat([self.relation * 4, torch.full_like(self.relation[:1], _MASKED)])
        bias = _rows(biases, relations).permute(0, 3, 1, 2)
        for comparison in self.comparisons:
            state = comparison(state, rivals, bias)
        return self.out(state).view(-1)


def _rows(table: Tensor, indices: Tensor) -> Tensor:
    if torch.onnx.is_in_onnx_export():
        # As one operator. Indexing would be exported as a slower one, and the line below as several.
        shape = (*indices.shape, *table.shape[1:])
        return torch.onnx.ops.symbolic("Gather", (table, indices), dtype=table.dtype, shape=shape)
    # Its gradient is much cheaper on a CPU than that of indexing or `embedding`.
    return table.index_select(0, indices.flatten()).unflatten(0, indices.shape)
