"""The networks, written once in torch. Extraction runs their ONNX exports."""

import torch
from torch import Tensor, nn

from kata_kunci.features.analysis import PHRASE_FEATURES, WORD_FEATURES
from kata_kunci.features.sequences import KINDS, RELATIONS
from kata_kunci.features.shortlist import FEATURES, SHORTLIST
from kata_kunci.training.settings import Hyperparameters

WORD_WIDTH = 32
_WIDTH, _HEADS, _DROPOUT = 96, 4, 0.1
_MASKED = -1e4
_ACTIVATIONS = {"relu": nn.ReLU, "gelu": nn.GELU, "tanh": nn.Tanh}


class Screener(nn.Module):
    """A cheap logit for every candidate, from its features and those of its first and last word."""

    def __init__(self, width: int = 32) -> None:
        super().__init__()
        self.as_first = nn.Linear(len(WORD_FEATURES), width, bias=False)
        self.as_last = nn.Linear(len(WORD_FEATURES), width, bias=False)
        self.phrase = nn.Linear(len(PHRASE_FEATURES), width)
        self.out = nn.Linear(width, 1)
        nn.init.constant_(self.out.bias, -4.0)

    def forward(self, word_features: Tensor, phrase_features: Tensor, first_word: Tensor, last_word: Tensor) -> Tensor:
        ends = self.as_first(word_features).index_select(0, first_word)
        ends = ends + self.as_last(word_features).index_select(0, last_word)
        return _project(self.out, (self.phrase(phrase_features) + ends).relu())


class Autoencoder(nn.Module):
    """Rebuilds a keyword's features through a narrow layer. What it cannot rebuild is unlike a keyword."""

    def __init__(self, width: int = 24, code: int = 8) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            nn.Linear(len(FEATURES), width),
            nn.Tanh(),
            nn.Linear(width, code),
            nn.Tanh(),
            nn.Linear(code, len(FEATURES)),
        )

    def forward(self, features: Tensor) -> Tensor:
        difference = self.layers(features) - features
        return (difference * difference).mean(-1)


class Comparison(nn.Module):
    """Each candidate attends to its rivals, knowing which of them overlap it, then passes a dense layer."""

    def __init__(self, activation: nn.Module) -> None:
        super().__init__()
        self.before_attention, self.before_dense = nn.LayerNorm(_WIDTH), nn.LayerNorm(_WIDTH)
        self.query, self.key, self.value = (nn.Linear(_WIDTH, _WIDTH // 2) for _ in range(3))
        self.merge = nn.Linear(_WIDTH // 2, _WIDTH)
        self.relation = nn.Parameter(torch.zeros(_HEADS, RELATIONS))
        self.dense = nn.Sequential(nn.Linear(_WIDTH, _WIDTH), activation, nn.Linear(_WIDTH, _WIDTH))
        with torch.no_grad():
            # Heads start out looking at longer rivals, shorter ones, all related ones, and all alike.
            self.relation[0, 5] = self.relation[1, 6] = self.relation[2, 4:] = 1

    def forward(self, state: Tensor, relations: Tensor) -> Tensor:
        normal = self.before_attention(state)
        rivals = normal[:, :SHORTLIST]
        query, key, value = _split(self.query(normal)), _split(self.key(rivals)), _split(self.value(rivals))
        biases = torch.cat([self.relation * 4, torch.full_like(self.relation[:, :1], _MASKED)], dim=1)
        bias = nn.functional.embedding(relations, biases.T).permute(0, 3, 1, 2)
        weights = (query @ key.transpose(2, 3) * 0.3 + bias).softmax(-1)
        state = state + self.merge((weights @ value).transpose(1, 2).flatten(2))
        return state + self.dense(self.before_dense(state))


class Hybrid(nn.Module):
    """Many steps of words in, one score a candidate out."""

    def __init__(self, hyperparameters: Hyperparameters, vector_width: int) -> None:
        super().__init__()
        self.activation = _ACTIVATIONS[hyperparameters.activation]()
        self.kinds = nn.Embedding(KINDS, WORD_WIDTH)
        nn.init.normal_(self.kinds.weight, std=0.05)
        self.word_features = nn.Linear(len(WORD_FEATURES), WORD_WIDTH)
        self.lstm = nn.LSTM(WORD_WIDTH, hyperparameters.units, hyperparameters.lstm_layers, bidirectional=True)
        self.occurrence = nn.Linear(4 * hyperparameters.units, _WIDTH)
        self.importance = nn.Linear(_WIDTH, 1)
        self.autoencoder = Autoencoder()
        self.candidate = nn.Linear(_WIDTH + len(FEATURES) + vector_width + 1, _WIDTH)
        self.document = nn.Linear(vector_width, _WIDTH, bias=False)
        self.comparisons = nn.ModuleList(Comparison(self.activation) for _ in range(hyperparameters.dense_layers))
        self.out = nn.Linear(_WIDTH, 1)
        self.dropout = nn.Dropout(_DROPOUT)
        nn.init.constant_(self.out.bias, -2.5)

    def forward(
        self,
        word_vectors: Tensor,
        word_kinds: Tensor,
        word_features: Tensor,
        first_state: Tensor,
        last_state: Tensor,
        occurrences: Tensor,
        unused: Tensor,
        features: Tensor,
        vectors: Tensor,
        document: Tensor,
        relations: Tensor,
    ) -> Tensor:
        steps = word_vectors + self.word_features(word_features)
        for kind in word_kinds.unbind(0):
            steps = steps + _rows(self.kinds.weight, kind)
        states = self.lstm(steps)[0].flatten(0, 1)
        ends = torch.cat([states.index_select(0, first_state), states.index_select(0, last_state)], dim=1)
        each = self.activation(self.occurrence(self.dropout(ends)))
        weights = (_project(self.importance, each)[occurrences] + unused * _MASKED).softmax(-1)
        pooled = (weights.unsqueeze(1) @ _rows(each, occurrences)).reshape(features.shape[0], -1, _WIDTH)

        unlikeness = (self.autoencoder(features).detach().unsqueeze(-1) + 0.01).log() + 3
        evidence = torch.cat([pooled, features, self.dropout(vectors) * 2, unlikeness], dim=-1)
        state = self.activation(self.candidate(evidence) + self.document(document * 2).unsqueeze(1))
        for comparison in self.comparisons:
            state = comparison(state, relations)
        return _project(self.out, state)


def _rows(table: Tensor, indices: Tensor) -> Tensor:
    # Its gradient is much cheaper on a CPU than that of indexing or `embedding`.
    return table.index_select(0, indices.flatten()).reshape(*indices.shape, table.shape[1])


def _split(values: Tensor) -> Tensor:
    return values.reshape(values.shape[0], -1, _HEADS, _WIDTH // 2 // _HEADS).transpose(1, 2)


def _project(layer: nn.Linear, values: Tensor) -> Tensor:
    return layer(values).squeeze(-1)
