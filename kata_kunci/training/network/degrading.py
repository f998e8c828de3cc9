"""Now and then change a document's capitals, or take its title, body or some sentences away, so that no network
leans on them."""

import re
from itertools import compress

import numpy as np

from kata_kunci.preprocessing.words import BODY, TITLE, Passage
from kata_kunci.training.counts.examples import Example

_UNTITLED_SHARE, _LOWERCASE_SHARE, _SHORTENED_SHARE = 0.2, 0.04, 0.3
_TITLE_ALONE_SHARE, _TITLE_CASE_SHARE, _SENTENCE_CASE_SHARE = 0.22, 0.35, 0.1
_SHORTEST_TO_SHORTEN = 700
_SENTENCE_END = re.compile(r"(?<=[.!?]\s)")


def degrade(example: Example, random: np.random.Generator) -> Example:
    passages = [_recased(passage, random) for passage in example.passages]
    if random.random() < _TITLE_ALONE_SHARE and (title := _telling_title(passages, example.keywords)):
        # A catalogue gives it as the title. Typed alone, it is the body.
        return example._replace(passages=[title._replace(part=random.choice([TITLE, BODY]))], whole=example.passages)
    if random.random() < _UNTITLED_SHARE and sum(len(passage.text) for passage in passages) > _SHORTEST_TO_SHORTEN:
        passages = [passage for passage in passages if passage.part != TITLE]
    # A few sentences without a title would pass for a passage, whose keywords are chosen otherwise.
    if random.random() < _SHORTENED_SHARE and any(passage.part == TITLE for passage in passages):
        passages = [_shortened(passage, random) for passage in passages]
    if random.random() < _LOWERCASE_SHARE:
        passages = [passage._replace(text=passage.text.lower()) for passage in passages]
    return example if passages == example.passages else example._replace(passages=passages, whole=example.passages)


def _recased(passage: Passage, random: np.random.Generator) -> Passage:
    """Theses have their titles in capitals, and journals and catalogues have the same titles in other cases."""
    if passage.part != TITLE or not passage.text.isupper():
        return passage
    draw = random.random()
    if draw < _TITLE_CASE_SHARE:
        return passage._replace(text=passage.text.title())
    return passage._replace(text=passage.text.capitalize()) if draw > 1 - _SENTENCE_CASE_SHARE else passage


def _telling_title(passages: list[Passage], keywords: list[str]) -> Passage | None:
    """The title, if it holds a keyword. One that holds none would teach that titles have no subject."""
    titles = (passage for passage in passages if passage.part == TITLE)
    return next((t for t in titles if any(keyword.lower() in t.text.lower() for keyword in keywords)), None)


def _shortened(passage: Passage, random: np.random.Generator) -> Passage:
    # Without some of its sentences, a short text would have other keywords.
    if passage.part == TITLE or len(passage.text) < _SHORTEST_TO_SHORTEN:
        return passage
    first, *rest = _SENTENCE_END.split(passage.text)
    kept = random.random(len(rest)) < random.uniform(0.1, 0.9)
    return passage._replace(text="".join([first, *compress(rest, kept)]))
