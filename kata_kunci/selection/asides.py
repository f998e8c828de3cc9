"""Phrases that occur once and, by their place in the sentence, are not what a text is about, whatever they score."""

from functools import cache

from kata_kunci.features.analysis import Analysis
from kata_kunci.features.eligibility import ends_terms
from kata_kunci.preprocessing.folding import COMMA, SPACE
from kata_kunci.preprocessing.tagging import VERB
from kata_kunci.preprocessing.tokenizing import LOWERCASE, hash_words, prefix_code

_NEGATIONS = "tidak tak tdk enggak nggak ngga gak ga gk"
_GREETINGS = "halo hallo hai hei wahai assalamualaikum"
_TIMES_OF_DAY = "pagi siang sore malam"
_ACTIVE = prefix_code("me")
_LONGEST_ADDRESS = 2


@cache
def _forms(words: str) -> frozenset[int]:
    return frozenset(hash_words(words.split()).tolist())


class Asides:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis, self._tokens = analysis, analysis.words.tokens
        self._form, self._gap, self._tag = self._tokens.form.data, self._tokens.gap.data, analysis.words.tag.data
        self._cues = _forms(f"{_NEGATIONS} {_GREETINGS} {_TIMES_OF_DAY}")

    def include(self, start: int, end: int) -> bool:
        """Whether the phrase of these words is one."""
        if end - start > 2 and VERB in self._tag[start + 1 : end - 1] and self._is_clause(start, end):
            return True
        follows_cue = self._gap[start] <= COMMA and self._form[start - 1] in self._cues
        return follows_cue and (self._is_denied(start, end) or self._is_addressed(start, end))

    def _is_clause(self, start: int, end: int) -> bool:
        """Someone does something: "dewan menolak anggaran". Authors use a few such verbs in terms, as "membaca"."""
        tokens, term = self._tokens, self._analysis.terms.of_item
        return any(
            self._tag[word] == VERB
            and tokens.shape[word] == LOWERCASE
            and tokens.prefix[word] >> 8 == _ACTIVE
            and not ends_terms(self._analysis)[term[word]]
            for word in range(start + 1, end - 1)
        )

    def _is_denied(self, start: int, end: int) -> bool:
        """Alone, the word would say the opposite of its text, as in "tidak bising"."""
        return end - start == 1 and self._gap[start] == SPACE and self._form[start - 1] in _forms(_NEGATIONS)

    def _is_addressed(self, start: int, end: int) -> bool:
        """Whom a greeting is for: "Halo Bunda, ...", or the many of "Selamat siang, saudara-saudara warga"."""
        before = self._form[start - 1]
        wishes_well = before in _forms(_TIMES_OF_DAY) and self._gap[start - 1] == SPACE
        if before not in _forms(_GREETINGS) and not (wishes_well and self._form[start - 2] in _forms("selamat")):
            return False
        first, _, second = self._tokens.word(start).lower().partition("-")
        closes_greeting = self._gap[start] == SPACE and self._gap[end] >= COMMA and end - start <= _LONGEST_ADDRESS
        return closes_greeting or first == second
