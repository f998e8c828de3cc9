"""A controlled vocabulary: where its terms occur, and the preferred term of each."""

from collections.abc import Callable

import numpy as np

from kata_kunci.core.arrays import Array, Table, offsets
from kata_kunci.features.analysis import Analysis
from kata_kunci.options import Synonyms
from kata_kunci.preprocessing import folding
from kata_kunci.preprocessing.candidates import Runs
from kata_kunci.preprocessing.tokenizing import CAPITALS
from kata_kunci.preprocessing.wordlists import GENERAL
from kata_kunci.preprocessing.words import Language, Words, annotate_phrases

LONGEST_TERM = 15
_ONE_SENTENCE = 15
_LEAST_OF_TERM, _LEAST_IF_VAGUE = 0.01, 0.15


def is_incidental(analysis: Analysis, chances: Array) -> Array:
    """Which phrases a text only brushes, if it is more than a sentence.

    Two capitals may be anyone's initials, and a general word such as "Rabu" is in any text, so these must be likelier.
    """
    candidates, tokens = analysis.candidates, analysis.words.tokens
    is_vague = (tokens.letters <= 2) | (analysis.words.lists & GENERAL > 0)
    is_unlikely = chances < np.where(
        (candidates.length == 1) & is_vague[candidates.start], _LEAST_IF_VAGUE, _LEAST_OF_TERM
    )
    return is_unlikely & (analysis.positions.scaled_words >= _ONE_SENTENCE)[candidates.document]


class Vocabulary:
    def __init__(
        self, pairs: Synonyms, excluded: Table | None, language: Language, rename: Callable[[str], str]
    ) -> None:
        """`pairs` has each term or synonym with its preferred term. An excluded term takes its synonyms with it."""
        given = ["", *dict.fromkeys(preferred for _, preferred in pairs)]
        number = {term: index for index, term in enumerate(given)}
        # The preferred terms come first, in the order of their numbers.
        spellings = number | {synonym: number[preferred] for synonym, preferred in pairs}
        words, hashes = annotate_phrases(list(spellings), language)
        numbers, lengths = np.array(list(spellings.values())), np.diff(words.bounds)
        if excluded:
            is_excluded = excluded.get(hashes[: len(number)])
            numbers[np.isin(numbers, numbers[: len(number)][is_excluded])] = 0
        self.terms = list(map(rename, given))
        first_of_name: dict[str, int] = {}
        numbers = np.array([first_of_name.setdefault(term, index) for index, term in enumerate(self.terms)])[numbers]
        has_words = lengths > 0
        self._numbers = Table.of(hashes[has_words], numbers[has_words])

        # Of equal keys a table keeps the first, so the longest terms go first.
        first_words, lengths = words.key[words.bounds[:-1][has_words]], np.minimum(lengths[has_words], LONGEST_TERM)
        longest_first = np.argsort(-lengths, kind="stable")
        self._longest_from = Table.of(first_words[longest_first], lengths[longest_first].astype(np.uint8))

    def numbers_of(self, hashes: Array) -> Array:
        """Each phrase's preferred term, as an index into `terms`; 0 is none."""
        return self._numbers.get(hashes)

    def runs_in(self, words: Words) -> Runs:
        """Terms are found even where the model's rule for candidates would pass them over."""
        longest = self._longest_from.get(words.key)
        start, further_words = (longest[:, None] > np.arange(LONGEST_TERM)).nonzero()
        breaks = offsets(words.tokens.gap >= folding.COMMA)
        is_unbroken = breaks.take(start + further_words + 1, mode="clip") == breaks[start + 1]
        start, length = start[is_unbroken], further_words[is_unbroken] + 1
        is_term = self.numbers_of(words.phrase_hashes(start, length)) > 0
        # The term "DI" or "ADA" is not the function word.
        is_term &= (length > 1) | ~words.is_stopword[start] | (words.tokens.shape[start] == CAPITALS)
        return Runs(start[is_term], length[is_term])
