"""A phrase from a heading, in the case that it would have in running text."""

import re

import numpy as np

from kata_kunci.preprocessing import folding
from kata_kunci.preprocessing.lexicon import ACRONYM, COMMON, EITHER, NAME, UNKNOWN_CASE
from kata_kunci.preprocessing.tokenizing import CAPITALISED, CAPITALS, CODE, LOWERCASE, SHAPES
from kata_kunci.preprocessing.words import Words

_REACH = 12
_LONGEST_UNKNOWN_ACRONYM = 4
_HEADING_SHARE = 0.8
_UNTELLING = np.uint8(SHAPES)
_CASELESS = bytes(range(CODE, SHAPES + 1))


class Casing:
    """The capitals of a batch's words, as bytes, which search and count far sooner than small arrays."""

    def __init__(self, words: Words) -> None:
        self._words, tokens = words, words.tokens
        self._gaps, self._shapes, self._cases = tokens.gap.tobytes(), tokens.shape.tobytes(), words.usual_case.tobytes()
        # A heading may leave its stopwords in lower case.
        self._telling_shapes = np.where(words.is_stopword, _UNTELLING, tokens.shape).tobytes()

    def usual(self, first: int, length: int) -> str:
        """ "VALUASI SAHAM" gives "valuasi saham", while "JAWA BARAT" gives "Jawa Barat" and "UMKM" stays."""
        written, own = self._words.tokens.phrase(first, length), slice(first, first + length)
        if written[0].islower() or (heading := self._heading_shape(first)) == LOWERCASE:
            return written
        parts = written.split(" ")
        if len(parts) != length:
            return written
        return " ".join(
            _recased(part, case) if shape in (CAPITALISED, heading) else part
            for part, case, shape in zip(parts, _settled(self._cases[own]), self._shapes[own], strict=True)
        )

    def _heading_shape(self, word: int) -> int:
        """CAPITALS or CAPITALISED where the line around a word is set so, and LOWERCASE in running text."""
        # Most capitals are names in running text, which the word before shows at once.
        if word and self._gaps[word] == folding.SPACE and self._telling_shapes[word - 1] == LOWERCASE:
            return LOWERCASE
        earliest, latest = max(word - _REACH, 0), word + _REACH
        start = max(self._gaps.rfind(folding.PARAGRAPH, earliest, word + 1), earliest)
        end = self._gaps.find(folding.PARAGRAPH, word + 1, latest)
        line = slice(start, end if end > 0 else latest)
        # A model of format 1 knows no word's case.
        if not any(self._cases[line]):
            return LOWERCASE
        shapes = self._telling_shapes[line].translate(None, _CASELESS)
        lower, capitals = shapes.count(LOWERCASE), shapes.count(CAPITALS)
        if len(shapes) == capitals == 1 and self._words.in_title.item(word):
            return CAPITALS
        # Sentences that are full of names have few words in lower case too, but they end.
        is_prose = lower and not self._words.in_title.item(word) and folding.SENTENCE in self._gaps[line]
        if len(shapes) < 2 or is_prose or lower > (1 - _HEADING_SHARE) * len(shapes):
            return LOWERCASE
        return CAPITALS if 2 * capitals > len(shapes) > lower + 1 else CAPITALISED


def _settled(cases: bytes) -> list[int]:
    """A word that goes either way has a capital beside a name, as in "Kota Batu"."""
    has_name = NAME in cases or UNKNOWN_CASE in cases or (len(cases) > 1 and COMMON not in cases)
    return [(NAME if has_name else COMMON) if case == EITHER else case for case in cases]


def _recased(word: str, case: int) -> str:
    is_acronym = case == ACRONYM or (case == UNKNOWN_CASE and len(word) <= _LONGEST_UNKNOWN_ACRONYM)
    if len(word) == 1 or is_acronym:
        return word
    if case == COMMON:
        return word.lower()
    return re.sub(r"[^-]+", lambda part: part[0].capitalize(), word) if word.isupper() else word
