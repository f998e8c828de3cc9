"""From scored candidates to a list: drop what repeats a better keyword, and choose how many to keep."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import numpy as np

from kata_kunci.arrays import Array, dot
from kata_kunci.features.analysis import Analysis
from kata_kunci.features.shortlist import SHORTLIST

FEWEST, USUAL, MOST = 3, 5, 8
# Authors' keywords that no shortlist holds, most of them absent from the text.
_UNREACHABLE = 1.2
_LIKELY = 0.3
_REDUNDANCY_WEIGHT = 0.6


def distinct(analysis: Analysis, ranked: Array, scores: Array) -> Iterator[int]:
    """One document's candidates, best first, without those that add nothing to an earlier one.

    Of a phrase and a piece that occurs nowhere else, only the better is kept. So it is with an acronym and its long
    form, unless each is likely.
    """
    starts, lengths, sizes = analysis.candidates.start, analysis.candidates.length, analysis.candidates.occurrences.size
    covering: dict[int, list[tuple[int, range, int]]] = {}
    partners = set()
    for candidate in map(ranked.item, range(len(ranked))):
        if candidate in partners and scores[candidate] < _LIKELY:
            continue
        start = starts.item(candidate)
        entry = (candidate, range(start, start + lengths.item(candidate)), sizes.item(candidate))
        if any(_are_inseparable(analysis, entry, other) for word in entry[1] for other in covering.get(word, ())):
            continue
        for word in entry[1]:
            covering.setdefault(word, []).append(entry)
        partners.add(analysis.partner.item(candidate))
        yield candidate


def _are_inseparable(analysis: Analysis, one: tuple[int, range, int], other: tuple[int, range, int]) -> bool:
    """A piece that occurs nowhere else first occurs inside the phrase's first occurrence."""
    (piece, inner, pieces), (_, outer, phrases) = (one, other) if len(one[1]) < len(other[1]) else (other, one)
    if inner.start < outer.start or inner.stop > outer.stop or pieces > phrases * len(outer):
        return False
    if pieces == phrases:
        return True
    places = analysis.candidate_at[
        min(len(inner), len(analysis.candidate_at)) - 1, outer.start : outer.stop - len(inner) + 1
    ]
    return pieces == phrases * places.tolist().count(piece)


def diversified(analysis: Analysis, picks: Iterator[int], scores: Array, diversity: float) -> Iterator[int]:
    """Reorder the best picks by maximal marginal relevance. At 1, no keyword contains another."""
    pool = np.array(list(islice(picks, SHORTLIST)), np.intp)
    if not len(pool):
        return iter(())
    vectors, phrases = analysis.vectors(pool), [_pieces(analysis, candidate) for candidate in pool]
    nested = np.array([[one <= other or other <= one for other in phrases] for one in phrases])
    similarity = np.maximum(dot(vectors[:, None], vectors), nested)
    relevance, redundancy = scores[pool] / max(scores[pool[0]], 1e-12), np.zeros(len(pool))
    order = []
    for _ in pool:
        best = int((relevance - diversity * _REDUNDANCY_WEIGHT * redundancy).argmax())
        order.append(int(pool[best]))
        relevance[best], redundancy = -np.inf, np.maximum(redundancy, similarity[best])
    reordered = (candidate for part in (order, picks) for candidate in part)
    return _unnested(analysis, reordered) if diversity == 1 else reordered


def _pieces(analysis: Analysis, candidate: int) -> set[tuple[int, ...]]:
    start = analysis.candidates.start[candidate]
    keys = tuple(analysis.words.key[start : start + analysis.candidates.length[candidate]].tolist())
    return {keys[first:end] for first in range(len(keys)) for end in range(first + 1, len(keys) + 1)}


def _unnested(analysis: Analysis, picks: Iterable[int]) -> Iterator[int]:
    wholes: set[tuple[int, ...]] = set()
    parts: set[tuple[int, ...]] = set()
    for candidate in picks:
        pieces = _pieces(analysis, candidate)
        whole = max(pieces, key=len)
        if whole not in parts and wholes.isdisjoint(pieces):
            wholes.add(whole)
            parts |= pieces
            yield candidate


def how_many(probabilities: Sequence[float], expected_keywords: float) -> int:
    """The length at which the list's expected F1 peaks."""
    best, best_f1, hits = 0, -1.0, 0.0
    for length, probability in enumerate(probabilities[:MOST], 1):
        hits += probability
        f1 = hits / (length + expected_keywords + _UNREACHABLE)
        if length <= FEWEST or f1 > best_f1:
            best, best_f1 = length, f1
    return best
