"""When a predicted keyword counts as right."""

import re
import unicodedata
from collections.abc import Sequence

_WORD = re.compile(r"\w+")


def normal(phrase: str) -> str:
    """The phrase's words after NFKC and case folding, joined by single spaces. Equal forms match."""
    folded = unicodedata.normalize("NFKC", phrase).casefold()
    return " ".join(_WORD.findall(folded))


def f1(predicted: Sequence[str], gold: Sequence[str], k: int | None = None) -> float:
    """F1 of the first `k` predictions, or of all when `k` is None. A repeated or missing one wastes its place."""
    gold_forms = set(filter(None, map(normal, gold)))
    hits = len(gold_forms.intersection(map(normal, predicted[:k])))
    if not hits:
        return 0.0
    places = len(predicted) if k is None else k
    return 2 * hits / (places + len(gold_forms))
