"""Labelled documents as the arrays that extraction makes of them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from kata_kunci.arrays import Array, Table, places
from kata_kunci.document import Document
from kata_kunci.features.analysis import Analysis
from kata_kunci.features.frequency import CorpusCounts, worth_storing
from kata_kunci.model.knowledge import Knowledge
from kata_kunci.preprocessing.passages import split
from kata_kunci.preprocessing.words import TITLE, Passage, annotate, annotate_phrases

_UNTITLED_SHARE, _LOWERCASE_SHARE = 0.15, 0.04
_DOCUMENT_SALT = np.uint64(0x9E3779B97F4A7C15)


class Example(NamedTuple):
    passages: list[Passage]
    keywords: list[str]
    gold: Array  # hashes of the keywords
    genre: int = 0


def make_examples(documents: Sequence[Document], keywords: Sequence[list[str]], lexicon: Table) -> list[Example]:
    examples = []
    for batch in slices(len(documents), 512):
        spellings = [[spelling for keyword in gold for spelling in _spellings(keyword)] for gold in keywords[batch]]
        _, hashes = annotate_phrases([spelling for gold in spellings for spelling in gold], lexicon)
        parts = np.split(hashes, np.cumsum([len(gold) for gold in spellings])[:-1])
        examples += map(Example, (split(document)[0] for document in documents[batch]), keywords[batch], parts)
    return examples


def _spellings(keyword: str) -> set[str]:
    """Evaluation takes "non-linear" and "non linear" for one keyword."""
    words = keyword.replace("-", " ").split()[:12]
    hyphenated = (" ".join(words[:at]) + "-" + " ".join(words[at:]) for at in range(1, len(words)))
    return {keyword, " ".join(words), *hyphenated}


def slices(count: int, size: int) -> Iterator[slice]:
    return (slice(start, start + size) for start in range(0, count, size))


def analyse(examples: Sequence[Example], knowledge: Knowledge) -> tuple[Analysis, Array]:
    """The batch's analysis, and which of its candidates are gold."""
    analysis = Analysis(annotate([example.passages for example in examples], knowledge.lexicon), knowledge)
    owner = np.arange(len(examples), dtype=np.uint64).repeat([len(example.gold) for example in examples])
    gold = np.concatenate([example.gold for example in examples]) + owner * _DOCUMENT_SALT
    candidates = analysis.candidates
    is_gold = Table.of(gold, np.ones(len(gold), bool))
    return analysis, is_gold.get(candidates.hash + candidates.document.astype(np.uint64) * _DOCUMENT_SALT)


def tally(analysis: Analysis, is_gold: Array, genres: Array) -> CorpusCounts:
    """What each document adds to the model's counts."""
    terms, candidates = analysis.terms, analysis.candidates
    words = np.zeros((len(terms.hash), 6), np.uint8)
    genre = genres[terms.document]
    words[np.arange(len(words)), genre] = 1
    start, length = candidates.start[is_gold], candidates.length[is_gold]
    in_keyword = terms.of_word[start.repeat(length) + places(length)]
    words[in_keyword, 2 + genre[in_keyword]] = 1
    words[terms.of_word[start], 4] = words[terms.of_word[start + length - 1], 5] = 1

    phrases = np.zeros((len(is_gold), 4), np.uint8)
    rows, genre = np.arange(len(phrases)), genres[candidates.document]
    phrases[rows, genre], phrases[rows, 2 + genre] = 1, is_gold
    return CorpusCounts(words, np.ones((len(analysis.stems.hash), 1), np.uint8), phrases)


def analyse_as_unseen(examples: Sequence[Example], knowledge: Knowledge) -> tuple[Analysis, Array]:
    """For documents that the counts include. Left in, their own share would give the answer away."""
    analysis, is_gold = analyse(examples, knowledge)
    own = tally(analysis, is_gold, np.array([example.genre for example in examples]))
    others = CorpusCounts(
        *(np.maximum(total, share) - share for total, share in zip(analysis.corpus, own, strict=True))
    )
    kept = (counts * keep[:, None] for counts, keep in zip(others, worth_storing(others), strict=True))
    vars(analysis)["corpus"] = CorpusCounts(*kept)
    return analysis, is_gold


def degrade(example: Example, random: np.random.Generator) -> Example:
    """Now and then take the title or the capitals away, so that the network does not lean on them."""
    passages = example.passages
    if random.random() < _UNTITLED_SHARE:
        passages = [passage for passage in passages if passage.part != TITLE]
    if random.random() < _LOWERCASE_SHARE:
        passages = [passage._replace(text=passage.text.lower()) for passage in passages]
    return example._replace(passages=passages)
