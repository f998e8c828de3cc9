"""Where words and phrases stand, with long documents scaled to the length that the network was trained on.

A document's head counts in full: its title with its abstract or, if it is not long, with its lead. The rest is its
tail, whose words share a fixed budget. Order within the tail is ignored, so page 30 counts as much as page 3.
"""

from typing import NamedTuple

import numpy as np

from kata_kunci.arrays import Array, Groups
from kata_kunci.preprocessing import folding
from kata_kunci.preprocessing.candidates import Candidates
from kata_kunci.preprocessing.words import ABSTRACT, BODY, TITLE, Words

LEAD_WORDS, LONGEST_WITH_LEAD = 500, 2000
BUDGET_AFTER_ABSTRACT, BUDGET_AFTER_LEAD, BUDGET_ALONE = 300, 200, 600


class Positions(NamedTuple):
    # For each word
    place: Array
    in_head: Array
    relative: Array
    in_sentence: Array
    in_paragraph: Array
    sentence: Array
    paragraph: Array
    # For each document
    title_words: Array
    head_words: Array
    tail_weight: Array
    scaled_words: Array

    def weighted_counts(self, groups: Groups, starts: Array | slice, document: Array) -> tuple[Array, Array]:
        """For each group of occurrences, its count in the head and its count with the tail scaled down."""
        head = np.bincount(groups.of_item[self.in_head[starts]], minlength=len(groups.size))
        return head, (head + (groups.size - head) * self.tail_weight[document]).astype(np.float32)


def locate(words: Words) -> Positions:
    document, gap = words.document, words.tokens.gap[:-1]
    sizes = np.bincount(document * 3 + words.part, minlength=3 * words.documents).reshape(-1, 3).T
    has_abstract, has_lead = sizes[ABSTRACT] > 0, sizes[BODY] <= LONGEST_WITH_LEAD
    lead = np.minimum(sizes[BODY], LEAD_WORDS) * (has_lead & ~has_abstract)
    head, tail = sizes[TITLE] + sizes[ABSTRACT] + lead, sizes[BODY] - lead
    budget = np.where(has_abstract, BUDGET_AFTER_ABSTRACT, np.where(has_lead, BUDGET_AFTER_LEAD, BUDGET_ALONE))
    budget = np.minimum(budget, tail)
    scaled = np.maximum(head + budget, 1)

    index = np.arange(len(document))
    origin = words.bounds[document]
    place = index - origin
    in_head = place < head[document]
    relative = np.where(in_head, place, (head + budget // 2)[document]) / scaled[document]
    opens = gap >= np.array([[folding.SENTENCE], [folding.PARAGRAPH]], np.uint8)
    in_sentence, in_paragraph = index - np.maximum.accumulate(opens * index, axis=1)
    numbers = opens.cumsum(axis=1)
    sentence, paragraph = numbers - numbers.take(origin, axis=1)
    tail_weight = budget / np.maximum(tail, 1)
    return Positions(
        place,
        in_head,
        relative,
        in_sentence,
        in_paragraph,
        sentence,
        paragraph,
        sizes[TITLE],
        head,
        tail_weight,
        scaled,
    )


def first_position(positions: Positions, candidates: Candidates, count: Array) -> Array:
    """From 0 to 1. For a phrase of the tail alone, where it would first turn up if the tail were shuffled."""
    head_share = (positions.head_words / positions.scaled_words)[candidates.document]
    expected = head_share + (1 - head_share) / (count + 1)
    return np.where(positions.in_head[candidates.start], positions.relative[candidates.start], expected)
