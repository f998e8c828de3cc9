"""What the model knows of each word form: its key, stem, tag and vector."""

from collections.abc import Sequence

import numpy as np

from kata_kunci.arrays import Array, Groups
from kata_kunci.model.table import PackedTable
from kata_kunci.preprocessing.folding import fold
from kata_kunci.preprocessing.stemming import stem, without_clitic
from kata_kunci.preprocessing.tagging import guess_tag
from kata_kunci.preprocessing.tokenizing import (
    LOWERCASE,
    MIXED,
    Tokens,
    hash_without_suffix,
    hash_words,
    prefix_code,
    suffix_code,
)

# Columns of a lexicon entry. KEY is the hash that variants share; ENTRY is the vector's row times 256 plus the tag.
KEY, STEM, ENTRY = range(3)

_NYA, _AN = suffix_code("nya"), suffix_code("an")
_VERBAL, _NOMINAL = 1, 2
_PREFIX_KIND = np.zeros(1 << 16, np.uint8)
_PREFIX_KIND[[prefix_code("me"), prefix_code("di")]] = _VERBAL
_PREFIX_KIND[[prefix_code("pe"), prefix_code("ke"), prefix_code("be")]] = _NOMINAL


def describe(words: Sequence[str]) -> Array:
    """Lexicon entries for folded words, with guessed tags and no vectors."""
    stems = [stem(word) for word in words]
    hashes = hash_words([*map(without_clitic, words), *stems])
    tags = np.array(list(map(guess_tag, words, stems)), np.uint64)
    return np.stack([hashes[: len(words)], hashes[len(words) :], tags], axis=1)


def look_up(lexicon: PackedTable, tokens: Tokens, forms: Groups) -> Array:
    """An entry for each distinct form. An unknown word is its own key and stem, unless it has an Indonesian affix."""
    hashes = tokens.form[forms.first]
    entries = lexicon.get(hashes)
    unknown = (entries[:, KEY] == 0).nonzero()[0]
    entries[unknown, :ENTRY] = hashes[unknown, None]
    token = forms.first[unknown]
    suffix, shape = tokens.suffix[token], tokens.shape[token]
    prefix = _PREFIX_KIND.take(tokens.prefix[token] >> 8, mode="clip")
    # Most unknown words are names and slips, on which Sastrawi takes longest and finds nothing.
    is_derived = (prefix == _VERBAL) | (prefix == _NOMINAL) & (suffix >> 8 == _AN)
    stemmed = unknown[is_derived & (shape == LOWERCASE) & (forms.size[unknown] > 1)]
    if len(stemmed):
        entries[stemmed] = describe([fold(tokens.word(index)) for index in forms.first[stemmed].tolist()])
    clitic = unknown[(suffix == _NYA) & (shape <= MIXED) & (tokens.letters[token] > 5)]
    if len(clitic):
        bare = hash_without_suffix(tokens, forms.first[clitic], "nya")
        entries[clitic, :ENTRY] = bare[:, None]
        known = lexicon.get(bare)
        entries[clitic] = np.where(known[:, :1], known, entries[clitic])
    return entries
