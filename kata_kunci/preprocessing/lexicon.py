"""What the model knows of each word form: its key, stem, tag and vector."""

from collections.abc import Sequence

import numpy as np

from kata_kunci.arrays import Array, Groups
from kata_kunci.model.table import PackedTable
from kata_kunci.preprocessing.folding import fold
from kata_kunci.preprocessing.stemming import stem, without_clitic
from kata_kunci.preprocessing.tagging import guess_tag
from kata_kunci.preprocessing.tokenizing import MIXED, Tokens, hash_words, prefix_code, suffix_code

# Columns of a lexicon entry. KEY is the hash that variants share; ENTRY is the vector's row times 256 plus the tag.
KEY, STEM, ENTRY = range(3)

_STEMMED_PREFIXES = np.zeros(1 << 16, bool)
_STEMMED_PREFIXES[[prefix_code(prefix) for prefix in ("me", "di", "be", "te", "pe", "ke")]] = True
_NYA, _AN = suffix_code("nya"), suffix_code("an")


def describe(words: Sequence[str]) -> Array:
    """Lexicon entries for folded words, with guessed tags and no vectors."""
    stems = [stem(word) for word in words]
    hashes = hash_words([*map(without_clitic, words), *stems])
    tags = np.array(list(map(guess_tag, words, stems)), np.uint64)
    return np.stack([hashes[: len(words)], hashes[len(words) :], tags], axis=1)


def look_up(lexicon: PackedTable, tokens: Tokens, forms: Groups) -> Array:
    """An entry for each distinct form.

    Unknown words go through the stemmer when they end in -nya, or recur and have an affix. The rest are mostly names
    and slips, on which Sastrawi takes longest and finds nothing.
    """
    hashes = tokens.form[forms.first]
    entries = lexicon.get(hashes)
    unknown = (entries[:, KEY] == 0).nonzero()[0]
    entries[unknown, :ENTRY] = hashes[unknown, None]
    token = forms.first[unknown]
    suffix = tokens.suffix[token]
    has_affix = _STEMMED_PREFIXES.take(tokens.prefix[token] >> 8, mode="clip") | (suffix >> 8 == _AN)
    stemmed = unknown[((suffix == _NYA) | has_affix & (forms.size[unknown] > 1)) & (tokens.shape[token] <= MIXED)]
    if len(stemmed):
        guessed = describe([fold(tokens.word(index)) for index in forms.first[stemmed].tolist()])
        known_base = lexicon.get(guessed[:, KEY])[:, ENTRY]
        guessed[:, ENTRY] = np.where(known_base > 0, known_base, guessed[:, ENTRY])
        entries[stemmed] = guessed
    return entries
