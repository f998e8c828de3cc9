"""Chosen candidates as keywords: the spelling to show, and every span."""

import numpy as np

from kata_kunci.arrays import Array, offsets, places
from kata_kunci.features.analysis import Analysis
from kata_kunci.keyword import Keyword
from kata_kunci.preprocessing import folding
from kata_kunci.preprocessing.tokenizing import CAPITALISED, CAPITALS
from kata_kunci.preprocessing.words import TITLE

SMALLEST_SCORE = 0.0001


def rounded(scores: Array) -> Array:
    return np.maximum(scores.astype(np.float64).round(4), SMALLEST_SCORE)


def as_keywords(analysis: Analysis, chosen: Array, scores: Array) -> list[Keyword]:
    if not len(chosen):
        return []
    words, tokens, candidates = analysis.words, analysis.words.tokens, analysis.candidates
    sizes, lengths = candidates.occurrences.size[chosen], candidates.length[chosen]
    bounds, rank = offsets(sizes), places(sizes)
    first = candidates.occurrence_start[
        candidates.occurrences.members[candidates.occurrences.offset[chosen].repeat(sizes) + rank]
    ]
    last = first + lengths.repeat(sizes) - 1

    # The plainest occurrence is shown: without -nya, outside the title, and with no capitals that its place explains.
    shape = tokens.shape[first]
    flaws = (
        ((tokens.form[first] != words.key[first]) | (tokens.form[last] != words.key[last])) * 8
        + (words.part[first] == TITLE) * 4
        + (tokens.gap[first] >= folding.SENTENCE) * ((shape == CAPITALISED) + (shape == CAPITALS) * 2)
    )
    shown = first[np.minimum.reduceat(flaws << 32 | np.arange(len(first)), bounds[:-1]) & 0xFFFFFFFF]

    starts = words.source_start[first]
    spans = list(zip(starts.tolist(), (starts + tokens.end[last] - tokens.start[first]).tolist(), strict=True))
    # Occurrences in a title that the text does not hold come first, and have no span.
    inside = bounds[:-1] + np.add.reduceat(starts < 0, bounds[:-1], dtype=np.intp)
    columns = (shown, lengths, scores[chosen], inside, bounds[1:])
    return [
        Keyword(tokens.phrase(word, length), score, tuple(sorted(spans[start:end])))
        for word, length, score, start, end in zip(*(column.tolist() for column in columns), strict=True)
    ]
