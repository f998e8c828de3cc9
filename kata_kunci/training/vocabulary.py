"""Build the lexicon and the word vectors."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

from kata_kunci.arrays import Array, Table, unit
from kata_kunci.errors import InputError
from kata_kunci.model.knowledge import GENRES, INT8_RANGE, Knowledge
from kata_kunci.preprocessing import lexicon
from kata_kunci.preprocessing.tokenizing import hash_words
from kata_kunci.training.counting import no_counts
from kata_kunci.training.glove import cooccurrences, fit_glove
from kata_kunci.training.tagger import distil_tags
from kata_kunci.training.text import WordStream, read_words

VECTOR_WIDTH = 64
_MOST_WORDS, _MOST_VECTORS = 120_000, 60_000
_MIN_COUNT = 2


def learn_words(
    texts: Sequence[str], treebanks: Sequence[Path], vectors: Path | None, known: Table | None, device: torch.device
) -> Knowledge:
    """Knowledge without counts. Without treebanks, words take their tags from the `known` lexicon."""
    stream = read_words(texts, _MIN_COUNT, _MOST_WORDS)
    entries = lexicon.describe(stream.words)
    if treebanks:
        entries[:, lexicon.ENTRY] = distil_tags(treebanks, stream)
    elif known:
        old = known.get(stream.forms)
        entries[:, lexicon.ENTRY] = np.where(
            old[:, lexicon.KEY], old[:, lexicon.ENTRY] & 255, entries[:, lexicon.ENTRY]
        )
    if vectors:
        forms, raw = _read_vectors(vectors, stream)
    else:
        size = min(len(stream.words), _MOST_VECTORS)
        forms, raw = stream.forms[:size], fit_glove(cooccurrences(stream, size), VECTOR_WIDTH, device)
    rows = Table.of(forms, np.arange(1, len(forms) + 1, dtype=np.uint64))
    entries[:, lexicon.ENTRY] |= rows.get(stream.forms) << 8
    glove = np.round(np.vstack([np.zeros(VECTOR_WIDTH), unit(principal_axes(raw, VECTOR_WIDTH))]) * INT8_RANGE)
    centroids = np.zeros((GENRES + 1, VECTOR_WIDTH), np.float32)
    return Knowledge(Table.of(stream.forms, entries), glove.astype(np.int8), centroids, no_counts(), 0)


def principal_axes(vectors: Array, width: int) -> Array:
    """Centred and rotated so that the first columns say most, then cut or padded to `width`."""
    centred = (vectors - vectors.mean(0)).astype(np.float64) if len(vectors) else vectors
    rotated = centred @ np.linalg.eigh(centred.T @ centred)[1][:, ::-1][:, :width]
    return np.pad(rotated, ((0, 0), (0, width - rotated.shape[1]))).astype(np.float32)


def _read_vectors(path: Path, stream: WordStream) -> tuple[Array, Array]:
    """The user's vectors for the corpus's words, in the stream's order."""
    vectors = _load_with_gensim(path)
    rows = Table.of(hash_words(vectors.index_to_key), np.arange(1, len(vectors) + 1)).get(stream.forms)
    found = rows.nonzero()[0][:_MOST_VECTORS]
    if len(found) < len(stream.words[:1000]) / 10:
        raise InputError(f"{path} has vectors for only {len(found)} of the corpus's words; is it Indonesian?")
    return stream.forms[found], vectors.vectors[rows[found] - 1]
