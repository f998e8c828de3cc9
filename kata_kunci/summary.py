"""The keywords of a whole collection."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from kata_kunci.keyword import Keyword


class CollectionKeyword(NamedTuple):
    """A keyword in its commonest spelling, and the number of documents that have it."""

    text: str
    documents: int


def summarize(results: Iterable[Iterable[Keyword | str]]) -> list[CollectionKeyword]:
    """Count the documents of each keyword in `extract_many(...)`, whatever its case. The commonest come first."""
    documents: Counter[str] = Counter()
    spellings: Counter[str] = Counter()
    for keywords in results:
        if isinstance(keywords, str | Keyword):
            raise TypeError("summarize takes one list of keywords for each document, as extract_many returns them")
        texts = (keyword if isinstance(keyword, str) else keyword.text for keyword in keywords)
        distinct = {text.casefold(): text for text in texts}
        documents.update(distinct.keys())
        spellings.update(distinct.values())
    commonest: dict[str, str] = {}
    for spelling, _ in spellings.most_common():
        commonest.setdefault(spelling.casefold(), spelling)
    ranked = sorted(documents.items(), key=lambda item: (-item[1], item[0]))
    return [CollectionKeyword(commonest[folded], count) for folded, count in ranked]
