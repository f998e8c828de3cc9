"""Lists that do not repeat a keyword inside another, unless that is the custom of the text's genre."""

from collections.abc import Iterator
from dataclasses import dataclass
from heapq import heappop, heappush
from typing import Any

from kata_kunci.core.arrays import Array
from kata_kunci.core.keyword import SMALLEST_SCORE
from kata_kunci.features.acronyms import partners
from kata_kunci.features.analysis import Analysis
from kata_kunci.preprocessing.tagging import ADJ, VERB
from kata_kunci.selection.asides import Asides
from kata_kunci.selection.repeats import letters_of

# How likely a repeat must be to keep its place, where it is the custom and where it is not.
_CUSTOMARY, _EXCEPTIONAL = 0.15, 0.35
# Otherwise it keeps this share of its score, which puts it below every default list.
_REPEAT_SHARE = 0.25
# A piece gives way to a recurring phrase that always holds it, if that is near it in the ranking.
_WHOLE_SHARE, _NEAR = 0.6, 12
_HOPELESS, _MOST_OF_ASIDE = 0.005, 0.2


def repeat_score(score: float) -> float:
    return max(round(score * _REPEAT_SHARE, 4), SMALLEST_SCORE)


@dataclass(slots=True)
class _Phrase:
    start: int  # of its first occurrence
    end: int
    occurrences: int
    keys: bytes  # its words' hashes in a row, so that `in` finds one phrase inside another
    is_listed: bool = False


class Nesting:
    """What the lists of a batch are made from. A memoryview gives single values several times sooner than an array."""

    def __init__(self, analysis: Analysis, scores: Array, *, is_asked: bool) -> None:
        """`is_asked` says that the candidates are the terms or the pattern that the user gave, and so no fragments."""
        words, candidates = analysis.words, analysis.candidates
        self._tokens, self._is_asked, self._asides = words.tokens, is_asked, Asides(analysis)
        self._scores: Any = scores.data
        self._start, self._length, self._count = (
            candidates.start.data,
            candidates.length.data,
            candidates.occurrences.size.data,
        )
        self._partner, self._key = partners(analysis).data, words.key.data
        self._tag, self._is_stopword = words.tag.data, words.is_stopword.data

    def unnested(self, ranked: Array, *, is_custom: bool) -> Iterator[int]:
        """One document's candidates, best first. The scores of those that repeat a better one are lowered in place."""
        scores, order, least = self._scores, ranked.data, _CUSTOMARY if is_custom else _EXCEPTIONAL
        earlier: dict[int, list[_Phrase]] = {}  # by the words that they hold
        spellings, partners_of_listed = set(), set()
        set_back: list[tuple[float, int, int]] = []
        for place, candidate in enumerate(order):
            score, start, occurrences = scores[candidate], self._start[candidate], self._count[candidate]
            end = start + self._length[candidate]
            while set_back and -set_back[0][0] >= score:
                yield heappop(set_back)[2]
            if score < _HOPELESS and not self._is_asked and self._is_fragment(start, end):
                continue
            keys = self._key[start:end]
            phrase = _Phrase(start, end, occurrences, keys.tobytes())
            sharing = (
                [] if earlier.keys().isdisjoint(keys) else [other for key in keys for other in earlier.get(key, ())]
            )
            if (sharing and _has_inseparable(phrase, sharing)) or (occurrences > 1 and self._gives_way(order, place)):
                continue
            letters = letters_of(self._tokens.phrase(start, end - start))
            if letters in spellings:
                continue
            spellings.add(letters)
            for key in keys:
                earlier.setdefault(key, []).append(phrase)

            is_repeat = score < least and (candidate in partners_of_listed or _repeats_listed(phrase, sharing))
            is_aside = occurrences == 1 and not self._is_asked and self._asides.include(start, end)
            if is_repeat or is_aside or (score < _EXCEPTIONAL and self._is_passing_remark(phrase)):
                scores[candidate] = lowered = repeat_score(min(score, _MOST_OF_ASIDE) if is_aside else score)
                heappush(set_back, (-lowered, place, candidate))
            else:
                phrase.is_listed = True
                partners_of_listed.add(self._partner[candidate])
                yield candidate
        yield from (candidate for _, _, candidate in sorted(set_back))

    def _is_fragment(self, start: int, end: int) -> bool:
        is_lone_verb = end - start == 1 and self._tag[start] == VERB
        return is_lone_verb or bool(self._is_stopword[start] or self._is_stopword[end - 1])

    def _is_passing_remark(self, phrase: _Phrase) -> bool:
        """A lone verb or adjective that occurs once. It reads badly when it is wrong, so it must be likely."""
        return phrase.end - phrase.start == phrase.occurrences == 1 and self._tag[phrase.start] in (VERB, ADJ)

    def _gives_way(self, order: memoryview, place: int) -> bool:
        """Whether the phrase at this place occurs only inside a close follower, as "pencemaran nama" does."""
        start, length, count, piece = self._start, self._length, self._count, order[place]
        least, occurrences = _WHOLE_SHARE * self._scores[piece], count[piece]
        for whole in order[place + 1 : place + _NEAR]:
            if self._scores[whole] < least:
                break
            if count[whole] == occurrences and 0 <= start[piece] - start[whole] <= length[whole] - length[piece]:
                return True
        return False


def _has_inseparable(phrase: _Phrase, others: list[_Phrase]) -> bool:
    """Of a phrase and a piece that occurs nowhere else, one is enough."""
    return any(other.occurrences == phrase.occurrences and _nest(phrase, other) for other in others)


def _repeats_listed(phrase: _Phrase, others: list[_Phrase]) -> bool:
    """Whether the phrase lies in or around a listed one, or overlaps one that occurs as often."""
    for other in others:
        overlaps = other.start < phrase.end and phrase.start < other.end and other.occurrences >= phrase.occurrences
        if other.is_listed and (overlaps or _nest(phrase, other)):
            return True
    return False


def _nest(one: _Phrase, other: _Phrase) -> bool:
    return one.keys in other.keys or other.keys in one.keys
