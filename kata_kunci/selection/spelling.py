"""Picked candidates as keywords: the spelling to show, and every span."""

import re
from itertools import islice

import numpy as np

from kata_kunci.core.arrays import Array, offsets
from kata_kunci.core.keyword import Keyword
from kata_kunci.features.analysis import Analysis, shared
from kata_kunci.features.form import is_name_in_body
from kata_kunci.preprocessing import folding
from kata_kunci.preprocessing.lexicon import NAME, USAGE, vector_rows_in
from kata_kunci.preprocessing.tokenizing import CAPITALISED, CAPITALS, SHAPES, hash_without_suffix, hash_words
from kata_kunci.preprocessing.words import Words
from kata_kunci.selection.casing import Casing
from kata_kunci.selection.lists import Selection
from kata_kunci.selection.renaming import outermost
from kata_kunci.selection.steering import Steerer

_CLITIC_ENDING = re.compile(r"[-'’]?nya$", re.I)
_ADVERB = re.compile(r"se(\w+)(?:-\1)?nya", re.I)
_FAR_RARER = 15
# What counts against showing an occurrence. Each outweighs all the lesser ones together.
_OPENING_CAPITAL, _OPENING_CAPITALS, _IN_TITLE, _CLITIC = 1, 2, 4, 8
# By [gap before a word, its shape]: capitals that may be there only because the word opens a sentence or a heading.
_OPENING_FLAWS = np.zeros((folding.GAPS, SHAPES), np.uint8)
_OPENING_FLAWS[folding.SENTENCE :, [CAPITALISED, CAPITALS]] = _OPENING_CAPITAL, _OPENING_CAPITALS


def spell(analysis: Analysis, selection: Selection, steerer: Steerer) -> list[list[Keyword]]:
    """Each document's keywords. A preferred term has its own spelling, and the spans of all its synonyms."""
    candidates, scores, terms = analysis.candidates, selection.scores, selection.terms

    def as_term(pick: int, written: Keyword) -> Keyword:
        if terms is None or not terms[pick]:
            return written
        synonyms = (terms == terms[pick]).nonzero()[0]
        synonyms = synonyms[candidates.document[synonyms] == candidates.document[pick]]
        found = _as_written(analysis, synonyms, scores) if len(synonyms) > 1 else [written]
        spans = sorted(span for synonym in found for span in synonym.spans)
        if steerer.vocabulary:
            return Keyword(steerer.vocabulary.terms[terms[pick]], written.score, tuple(spans))
        return Keyword(steerer.renamer.name(written.text), written.score, outermost(spans))

    keywords = iter(_as_written(analysis, selection.candidates, scores))
    if terms is not None:
        keywords = map(as_term, selection.candidates.tolist(), keywords)
    return [list(islice(keywords, len(picks.candidates))) for picks in selection.lists]


def _as_written(analysis: Analysis, chosen: Array, scores: Array) -> list[Keyword]:
    if not len(chosen):
        return []
    words, candidates = analysis.words, analysis.candidates
    tokens, sizes = words.tokens, candidates.occurrences.size[chosen]
    bounds, occurrences = offsets(sizes), candidates.occurrences_of(chosen, sizes)
    first = candidates.runs.start[occurrences]
    last = first + candidates.runs.length[occurrences] - 1

    starts = words.source_start[first]
    spans = list(zip(starts.tolist(), (starts + tokens.end[last] - tokens.start[first]).tolist(), strict=True))
    # Occurrences in a title that the text does not hold come first, and have no span.
    inside = bounds[:-1] + np.add.reduceat(starts < 0, bounds[:-1], dtype=np.intp)
    texts = _fit_to_paste(analysis, _plainest(words, first, last, bounds), candidates.length[chosen])
    return [
        Keyword(text, score, tuple(sorted(spans[start:end])))
        for text, score, start, end in zip(
            texts, scores[chosen].tolist(), inside.tolist(), bounds[1:].tolist(), strict=True
        )
    ]


@shared
def _casing(analysis: Analysis) -> Casing:
    return Casing(analysis.words)


def _fit_to_paste(analysis: Analysis, first: Array, length: Array) -> list[str]:
    words, last = analysis.words, first + length - 1
    phrases = list(map(_casing(analysis).usual, first.tolist(), length.tolist()))
    if analysis.constants.keeps_clitics:
        return phrases
    places = words.has_clitic[last].nonzero()[0]
    if len(places):
        places = places[~_shares_its_n(analysis, last[places])]
    for place in places.tolist():
        if not _only_seems_clitic(analysis, last.item(place)):
            phrases[place] = _CLITIC_ENDING.sub("", phrases[place])
    return phrases


def _shares_its_n(analysis: Analysis, word: Array) -> Array:
    """Which words in -nya are typed with one n for two, as "pelayananya" is. Without it they would be no word."""
    words, lexicon = analysis.words, analysis.knowledge.lexicon
    # Vectors are stored by falling frequency, and row 0 is for words that have none.
    bare, with_n = (
        vector_rows_in(lexicon.get(hash_without_suffix(words.tokens, word, ending))[:, USAGE])
        for ending in ("nya", "ya")
    )
    return (with_n > 0) & ((bare == 0) | (bare > _FAR_RARER * with_n))


def _only_seems_clitic(analysis: Analysis, word: int) -> bool:
    """So it is with a name such as "Chechnya", and with a stem between se- and -nya, as in "secukupnya"."""
    words = analysis.words
    if words.usual_case[word] == NAME and is_name_in_body(analysis)[word]:
        return True
    adverb = _ADVERB.fullmatch(words.tokens.word(word))
    return bool(adverb and hash_words([adverb[1]])[0] == words.stem[word])


def _plainest(words: Words, first: Array, last: Array, bounds: Array) -> Array:
    """For each keyword, the first word of its occurrence with the fewest flaws. Of equals, the earliest wins."""
    tokens, has_clitic = words.tokens, words.has_clitic
    flaws = (has_clitic[first] | has_clitic[last]) * _CLITIC + words.in_title[first] * _IN_TITLE
    flaws += _OPENING_FLAWS[tokens.gap[first], tokens.shape[first]]
    # The word rides in the low bits, since numpy has no argmin by groups.
    return np.minimum.reduceat(flaws << 32 | first, bounds[:-1]) & 0xFFFFFFFF
