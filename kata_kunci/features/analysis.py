"""Everything that is known of a batch of documents before it is scored. Each part is computed on first use."""

import numpy as np

from kata_kunci.arrays import Array, columns, lazy
from kata_kunci.features import frequency, position, precedents, relatedness
from kata_kunci.features.acronyms import find_partners
from kata_kunci.features.frequency import DOCUMENTS, HABITS, KEYWORDS, CorpusCounts, keyphraseness, magnitude
from kata_kunci.model.knowledge import Knowledge
from kata_kunci.options import MAX_WORDS
from kata_kunci.preprocessing import folding
from kata_kunci.preprocessing.candidates import Candidates, gather, pattern_runs
from kata_kunci.preprocessing.tokenizing import CAPITALISED, CODE
from kata_kunci.preprocessing.wordlists import GENERAL, STOPWORD
from kata_kunci.preprocessing.words import TITLE, Words

WORD_FEATURES = (
    *("count", "stem count", "in title", "stem in title", "idf", "stem idf", "relatedness"),
    *("documents 1", "documents 2", "keyphraseness 1", "keyphraseness 2", "starts keywords", "ends keywords"),
    *("is title", "is first", "position", "early", "position in sentence", "stopword", "general"),
)
PHRASE_FEATURES = (
    *("count", "first position", "words", "one word", "bounded left", "bounded right", "capitals", "swallowed"),
    *("documents 1", "documents 2", "keywords 1", "keywords 2", "keyphraseness 1", "keyphraseness 2"),
    *("titles", "usually in title", "usually bounded left", "usually bounded right", "usually repeated"),
    *("has acronym", "genre", "document length", "has title"),
)
_WORD_OFFSETS = np.arange(MAX_WORDS)[:, None]


class Analysis:
    def __init__(self, words: Words, knowledge: Knowledge, runs: tuple[Array, Array] | None = None) -> None:
        self.words, self.knowledge = words, knowledge
        self.candidates = gather(words, *(runs or pattern_runs(words)))
        self.own_numbers: Array | None = None  # of the documents as precedents, during training
        self.positions = position.locate(words)
        self.terms = frequency.distinct(words.key, words, self.positions)
        self.stems = frequency.distinct(words.stem, words, self.positions)
        self.head_count, self.count = self.positions.weighted_counts(
            self.candidates.occurrences, self.candidates.occurrence_start, self.candidates.document
        )

    @lazy
    def corpus(self) -> CorpusCounts:
        """Training replaces this, to take each document's own share out."""
        return CorpusCounts(
            *(table.get(items.hash) for table, items in zip(self.knowledge.counts, self.counted, strict=True))
        )

    @property
    def counted(self) -> tuple[frequency.Terms | Candidates, ...]:
        """What the rows of each of the model's `Counts` belong to."""
        return self.terms, self.stems, self.candidates

    @lazy
    def meanings(self) -> relatedness.Meanings:
        return relatedness.find_meanings(self.words, self.terms, self.knowledge.glove)

    @lazy
    def genre_and_topic(self) -> tuple[Array, Array]:
        return relatedness.genre_and_topic(self.meanings.document, self.knowledge.centroids)

    @lazy
    def first_position(self) -> Array:
        return position.first_position(self.positions, self.candidates, self.count)

    @lazy
    def is_name(self) -> Array:
        """Which words have capitals or digits that the start of a sentence does not explain."""
        gap, shape = self.words.tokens.gap[:-1], self.words.tokens.shape
        return (shape > CAPITALISED) & (shape <= CODE) | (shape == CAPITALISED) & (gap < folding.SENTENCE)

    @lazy
    def candidate_at(self) -> Array:
        """The candidate of [length - 1, first word], else -1. A spare row and column save bounds checks."""
        start, length = self.candidates.occurrence_start, self.candidates.occurrence_length
        grid = np.full((MAX_WORDS + 2, len(self.words.key) + 1), -1, np.int32)
        grid[np.minimum(length - 1, MAX_WORDS + 1), start] = self.candidates.occurrences.of_item
        return grid

    @lazy
    def partner(self) -> Array:
        return find_partners(self.words, self.candidate_at, len(self.count))

    @lazy
    def word_features(self) -> Array:
        words, terms, stems, positions = self.words, self.terms, self.stems, self.positions
        counts = self.corpus.words.T.astype(np.float32, order="C")
        containing = counts[0] + counts[1]
        stem = stems.of_word[terms.first]
        of_term = columns(
            np.log(np.maximum(terms.frequency, 1)) / 2,
            np.log(np.maximum(stems.frequency[stem], 1)) / 2,
            terms.in_title,
            stems.in_title[stem],
            frequency.idf(containing, self.knowledge.documents),
            frequency.idf(self.corpus.stems[stem, 0], self.knowledge.documents),
            self.meanings.term_cosine,
            *magnitude(counts[DOCUMENTS]),
            *keyphraseness(counts[KEYWORDS], counts[DOCUMENTS]),
            *keyphraseness(counts[HABITS], containing),
        )
        is_first = np.zeros(len(words.key), bool)
        is_first[terms.first] = True
        of_place = columns(
            words.part == TITLE,
            is_first,
            positions.relative,
            positions.in_head * (20 / (positions.place + 20)),
            2 / (positions.in_sentence + 2),
            words.lists & STOPWORD > 0,
            words.lists & GENERAL > 0,
        )
        return np.concatenate([of_term.take(terms.of_word, axis=0), of_place], axis=1)

    @lazy
    def phrase_features(self) -> Array:
        """The cheap features, which every candidate gets."""
        candidates, document = self.candidates, self.candidates.document
        counts = self.corpus.phrases.T.astype(np.float32, order="C")
        return columns(
            np.log(np.maximum(self.count, 1)),
            self.first_position,
            np.minimum(candidates.length, MAX_WORDS) / 3,
            candidates.length == 1,
            *self.surroundings,
            self._swallowed(),
            *magnitude(counts[:4]),
            *keyphraseness(counts[KEYWORDS], counts[DOCUMENTS]),
            magnitude(counts[4]),
            *(counts[HABITS] + np.float32(0.4)) / (counts[0] + counts[1] + 1),
            self.partner >= 0,
            self.genre_and_topic[0][document],
            (np.log(self.positions.scaled_words) - 5)[document],
            (self.positions.title_words > 0)[document],
        )

    @lazy
    def profiles(self) -> precedents.Profiles:
        idf = self.word_feature("idf", self.terms.first) * (self.words.lists[self.terms.first] & STOPWORD == 0)
        return precedents.profile(self.meanings.document, self.terms, idf)

    def members(self, candidate: Array | slice) -> tuple[Array, Array]:
        """Word indices as [5, candidates], the last word repeated to fill, and a mask of the real ones."""
        start, length = self.candidates.start[candidate], self.candidates.length[candidate]
        return start + np.minimum(_WORD_OFFSETS, length - 1), length > _WORD_OFFSETS

    def word_feature(self, name: str, members: Array) -> Array:
        return self.word_features[:, WORD_FEATURES.index(name)][members]

    def word_mean(self, name: str, candidate: Array | slice = slice(None)) -> Array:
        members, present = self.members(candidate)
        return (self.word_feature(name, members) * present).sum(0) / present.sum(0)

    def vectors(self, candidate: Array) -> Array:
        return relatedness.phrase_vectors(self.words, *self.members(candidate), self.knowledge.glove)

    def tfidf(self, candidate: Array | slice) -> Array:
        """The phrase's count times the summed IDF of its words, each from 0 to 1."""
        members, present = self.members(candidate)
        return self.count[candidate] * (self.word_feature("idf", members) * present).sum(0)

    @lazy
    def surroundings(self) -> list[Array]:
        """The shares of occurrences with a break or stopword before, with one after, and in capitals mid-sentence."""
        words, candidates = self.words, self.candidates
        gap = words.tokens.gap
        is_stopword = np.zeros(len(gap) + 1, bool)
        is_stopword[1:-1] = words.lists & STOPWORD
        is_break = gap > folding.INITIAL
        start, groups = candidates.occurrence_start, candidates.occurrences
        flags = (
            (is_break | is_stopword[:-1])[start],
            (is_break | is_stopword[1:])[start + candidates.occurrence_length],
            (self.is_name & (words.part != TITLE))[start],
        )
        return [np.bincount(groups.of_item, flag, len(groups.size)) / groups.size for flag in flags]

    def _swallowed(self) -> Array:
        """The share of a phrase's occurrences that lie inside the commoner of its first two one-word extensions."""
        candidates, size = self.candidates, self.candidates.occurrences.size
        sizes = np.append(size, 0)
        cell = np.minimum(candidates.length, MAX_WORDS) * self.candidate_at.shape[1] + candidates.start
        return np.maximum(sizes[self.candidate_at.take(cell)], sizes[self.candidate_at.take(cell - 1)]) / size
