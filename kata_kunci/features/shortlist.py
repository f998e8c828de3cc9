"""The few candidates of each document that get the costly features and the network."""

from typing import NamedTuple

import numpy as np

from kata_kunci.arrays import Array, best_first, columns, dot, offsets, sigmoid, unit
from kata_kunci.features import precedents
from kata_kunci.features.analysis import PHRASE_FEATURES, WORD_FEATURES, Analysis
from kata_kunci.preprocessing import tagging
from kata_kunci.preprocessing.wordlists import STOPWORD

SHORTLIST = 32
FEATURES = (
    *PHRASE_FEATURES,
    *("screening", "in title", "title share", "stem title share", "last position", "spread"),
    *("position in sentence", "position in paragraph", "sentence", "paragraph"),
    *("tf-idf", "word tf-idf", "stem tf-idf", "least idf", "greatest idf", "least word count"),
    *("word keyphraseness 1", "word keyphraseness 2", "starts keywords", "ends keywords"),
    *("relatedness to document", "relatedness to title", "relatedness to candidates", "relatedness to topic"),
    *("noun phrase", "has connector", "partner count", "partner in title", "title length"),
    *precedents.FEATURES,
)


class Shortlist(NamedTuple):
    """[documents, slots] of candidates. The first SHORTLIST slots are the rivals that every slot is compared with."""

    candidate: Array
    filled: Array

    def followed_by(self, other: "Shortlist") -> "Shortlist":
        return Shortlist(np.hstack([self.candidate, other.candidate]), np.hstack([self.filled, other.filled]))


class Description(NamedTuple):
    features: Array  # [documents, slots, FEATURES]
    vectors: Array


def screening_inputs(analysis: Analysis) -> dict[str, Array]:
    start = analysis.candidates.start
    return {
        "word_features": analysis.word_features,
        "phrase_features": analysis.phrase_features,
        "first_word": start,
        "last_word": start + analysis.candidates.length - 1,
    }


def take_best(analysis: Analysis, scores: Array, allowed: Array, slots: int = SHORTLIST) -> Shortlist:
    """The batch must have at least one candidate; empty slots point at the first."""
    indices = allowed.nonzero()[0]
    document = analysis.candidates.document[indices]
    ranked = np.append(indices[best_first(scores[indices], document)], 0)
    bounds = offsets(np.bincount(document, minlength=analysis.words.documents))
    rank = bounds[:-1, None] + np.arange(slots)
    filled = rank < bounds[1:, None]
    return Shortlist(ranked[np.where(filled, rank, -1)], filled)


def _precedent_features(analysis: Analysis, shortlist: Shortlist, screening: Array) -> list[Array]:
    chances = np.zeros(len(screening), np.float32)
    rivals = shortlist.candidate[:, :SHORTLIST][shortlist.filled[:, :SHORTLIST]]
    chances[rivals] = sigmoid(screening[rivals])
    hashes = analysis.candidates.hash[shortlist.candidate] * shortlist.filled
    return precedents.precedent_features(
        analysis.knowledge.precedents,
        analysis.profiles,
        hashes,
        chances[shortlist.candidate],
        SHORTLIST,
        analysis.own_numbers,
    )


def describe(analysis: Analysis, shortlist: Shortlist, screening: Array) -> Description:
    """`screening` is the cheap network's logit for every candidate."""
    chosen, shape = shortlist.candidate.ravel(), shortlist.candidate.shape
    words, positions, candidates = analysis.words, analysis.positions, analysis.candidates
    members, present = analysis.members(chosen)
    first = members[0]
    of_words = dict(zip(WORD_FEATURES, analysis.word_features.take(members, axis=0).transpose(2, 0, 1), strict=True))
    shares = (present / present.sum(0)).astype(np.float32)

    def mean(values: Array) -> Array:
        return (values * shares).sum(0)

    occurrences = candidates.occurrences
    in_head = analysis.head_count[chosen]
    last_word = candidates.occurrence_start[
        occurrences.members[occurrences.offset[chosen] + np.maximum(in_head - 1, 0)]
    ]
    in_tail = analysis.count[chosen] - in_head
    last = positions.relative[last_word]
    last += (1 - last) * in_tail / (in_tail + 1)

    vectors = analysis.vectors(chosen).reshape(*shape, -1)
    rivals = unit((vectors[:, :SHORTLIST] * shortlist.filled[:, :SHORTLIST, None]).sum(1))
    references = np.stack([analysis.meanings.document, analysis.meanings.title, rivals, analysis.genre_and_topic[1]])
    partner = analysis.partner[chosen]
    details = columns(
        np.clip(screening[chosen], -9, 3) / 2 + 1.5,
        of_words["is title"][0],
        mean(of_words["in title"]),
        mean(of_words["stem in title"]),
        last,
        last - analysis.first_position[chosen],
        of_words["position in sentence"][0],
        5 / (positions.in_paragraph[first] + 5),
        2 / (positions.sentence[first] + 2),
        2 / (positions.paragraph[first] + 2),
        np.log1p(analysis.tfidf(chosen)),
        mean(of_words["idf"] * (of_words["count"] + 0.5)),
        mean(of_words["stem idf"] * (of_words["stem count"] + 0.5)),
        of_words["idf"].min(0),
        of_words["idf"].max(0),
        of_words["count"].min(0),
        mean(of_words["keyphraseness 1"]),
        mean(of_words["keyphraseness 2"]),
        of_words["starts keywords"][0],
        of_words["ends keywords"][-1],
        *dot(references[:, :, None], vectors).reshape(len(references), -1),
        tagging.is_nominal(words.tag[members]).all(0),
        (words.lists[members] & STOPWORD).any(0),
        np.log1p(analysis.count[partner]) * (partner >= 0),
        analysis.word_feature("is title", candidates.start[partner]) * (partner >= 0),
        np.log1p(positions.title_words).repeat(shape[1]) / 3,
        *_precedent_features(analysis, shortlist, screening),
    )
    features = np.concatenate([analysis.phrase_features.take(chosen, axis=0), details], axis=1)
    return Description(
        features.reshape(*shape, -1) * shortlist.filled[..., None], vectors * shortlist.filled[..., None]
    )
