"""A batch of documents as one run of annotated words."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kata_kunci.core.arrays import Array, Groups, document_bounds, group
from kata_kunci.core.packed_table import PackedTable
from kata_kunci.preprocessing import folding, lexicon, tagging
from kata_kunci.preprocessing.cleaning import clean
from kata_kunci.preprocessing.tokenizing import CAPITALISED, LOWERCASE, NUMBER, Tokens, join, tokenize
from kata_kunci.preprocessing.wordlists import ABBREVIATION, STOPWORD, WordLists

PARTS = 3
TITLE, ABSTRACT, BODY = range(PARTS)
OUTSIDE = -1
_PHRASE_BASE = 0xD6E8FEB86659FD93


def _powers(count: int) -> tuple[Array, Array]:
    """Those of the base, and of its inverse modulo 2**64."""
    rising, falling = (
        np.full(count, base, np.uint64).cumprod() for base in (_PHRASE_BASE, pow(_PHRASE_BASE, -1, 1 << 64))
    )
    return rising, falling


_SHORT_POWERS = _powers(1 << 13)


class Language(NamedTuple):
    """What preprocessing takes from a model."""

    lexicon: PackedTable
    word_lists: WordLists
    word_rule: str  # a name in `lexicon.WORD_RULES`
    candidate_rule: str  # a name in `candidates.CANDIDATE_RULES`
    longest_phrase: int
    reads_handles: bool


class Passage(NamedTuple):
    text: str
    part: int = BODY
    offset: int = 0  # where it starts in the user's text; OUTSIDE for a title that the text does not hold


class Words(NamedTuple):
    tokens: Tokens
    bounds: Array  # where each document's words start, and where the last one's end
    document: Array
    part: Array
    source_start: Array  # offset into the user's text, negative outside it
    key: Array
    stem: Array
    tag: Array
    usual_case: Array
    vector_row: Array  # 0 for a word without a vector
    lists: Array  # flags from `wordlists`
    is_stopword: Array
    has_clitic: Array
    in_title: Array
    forms: Groups  # the distinct words of each document

    @property
    def documents(self) -> int:
        return len(self.bounds) - 1

    def phrase_hashes(self, start: Array, length: Array | int) -> Array:
        """One hash for each run of words, the same wherever the run stands."""
        # A polynomial hash: a run is the difference of two running sums, divided by the power at which it starts.
        rising, falling = _SHORT_POWERS if len(self.key) < len(_SHORT_POWERS[0]) else _powers(len(self.key) + 1)
        sums = np.zeros(len(self.key) + 1, np.uint64)
        np.add.accumulate(self.key * rising[: len(self.key)], out=sums[1:])
        end: Array = start + length
        return (sums[end] - sums[start]) * falling[start]


def annotate(documents: Sequence[Sequence[Passage]], language: Language) -> Words:
    passages = [passage for document in documents for passage in document]
    handles = language.reads_handles
    text, starts = join([clean(passage.text, one_line=passage.part == TITLE, handles=handles) for passage in passages])
    tokens = tokenize(text)
    document, part, source_start = _origins(documents, starts, tokens)

    forms = group(tokens.form, document)
    hashes = tokens.form[forms.first]
    entries = lexicon.WORD_RULES[language.word_rule](language.lexicon, hashes, tokens, forms)
    key, stem, usage = entries.T.take(forms.of_item, axis=1)
    lists = language.word_lists.flags.get(hashes)[forms.of_item]
    tag = lexicon.tags_in(usage)
    tag[tokens.shape >= NUMBER] = tagging.NUM
    _keep_sentences_open(tokens, lists)
    return Words(
        tokens=tokens,
        bounds=document_bounds(document, len(documents)),
        document=document,
        part=part,
        source_start=source_start,
        key=key,
        stem=stem,
        tag=tag,
        usual_case=lexicon.usual_cases_in(usage),
        vector_row=lexicon.vector_rows_in(usage),
        lists=lists,
        is_stopword=(lists & STOPWORD).view(bool),
        has_clitic=tokens.form != key,
        in_title=part == TITLE,
        forms=forms,
    )


def annotate_phrases(phrases: Sequence[str], language: Language) -> tuple[Words, Array]:
    """Each phrase as a document of its own, and its hash."""
    words = annotate([[Passage(phrase, TITLE)] for phrase in phrases], language)
    return words, words.phrase_hashes(words.bounds[:-1], np.diff(words.bounds))


def _origins(documents: Sequence[Sequence[Passage]], starts: list[int], tokens: Tokens) -> tuple[Array, Array, Array]:
    """Each word's document, part and offset in the user's text. `starts` has each passage's place in `tokens.text`."""
    owned = ((owner, passage) for owner, passages in enumerate(documents) for passage in passages)
    far_outside = -len(tokens.text)
    rows = [
        (owner, passage.part, (far_outside if passage.offset == OUTSIDE else passage.offset) - start)
        for (owner, passage), start in zip(owned, starts, strict=False)
    ]
    first_words = tokens.start.searchsorted(starts)
    of_passage = np.array(rows, np.intp).reshape(-1, 3).T
    document, part, offset = of_passage.repeat(first_words[1:] - first_words[:-1], axis=1)
    offset += tokens.start
    return document, part, offset


def _keep_sentences_open(tokens: Tokens, lists: Array) -> None:
    """A full stop ends no sentence after an abbreviation ("Dr. Sari") or inside a species name ("E. coli")."""
    after = tokens.gap[1:]
    stops = (after[:-1] == folding.SENTENCE).nonzero()[0]
    after[stops[(lists[stops] & ABBREVIATION).nonzero()]] = folding.SYMBOL
    stops = stops[tokens.letters[stops] == 1]
    if len(stops):
        is_initial = (tokens.shape[stops] == CAPITALISED) & (tokens.start[stops + 1] - tokens.end[stops] <= 2)
        after[stops[is_initial & (tokens.shape[stops + 1] == LOWERCASE)]] = folding.INITIAL
