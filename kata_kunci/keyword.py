"""What extraction returns."""

from collections.abc import Iterator
from dataclasses import dataclass

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Keyword:
    """A keyword as the document spells it, its score from 0 to 1, and where it occurs. Unpacks as (text, score)."""

    text: str
    score: float
    spans: tuple[Span, ...] = ()

    def __iter__(self) -> Iterator[str | float]:
        return iter((self.text, self.score))
