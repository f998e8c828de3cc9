"""Hyphens at the end of a line."""

import re

_SUFFIXES = ("", "nya", "kan", "lah", "an", "i")
_BOUND_FORMS = frozenset({"e", "k", "n", "non"})
_PREFIXES = re.compile(r"(?:ber|ter|di|ke|se|pe[mnr]?|me(?:m|n|ng|ny)?)?")
_LONGEST_WORD = 30


def mend_hyphens(text: str, breaks: re.Pattern[str]) -> str:
    """Join the words that `breaks` splits. A hyphen stays where it belongs to the word: "anak-anak", "COVID-19"."""
    return breaks.sub(lambda match: "-" if belongs_to_word(text, *match.span()) else "", text)


def belongs_to_word(text: str, start: int, end: int) -> bool:
    first, last = start, end
    while first > max(0, start - _LONGEST_WORD) and text[first - 1].isalpha():
        first -= 1
    while last < min(len(text), end + _LONGEST_WORD) and text[last].isalpha():
        last += 1
    left, right = text[first:start], text[end:last]
    if not left or not right or right[0].isupper() != left[-1].isupper():
        return True
    left, right = left.lower(), right.lower()
    return left in _BOUND_FORMS or any(_repeats(left, right.removesuffix(suffix)) for suffix in _SUFFIXES)


def _repeats(left: str, right: str) -> bool:
    """Whether two halves are one root, perhaps with a prefix: "berulang-ulang", "tulis-menulis"."""
    short, long = sorted((left, right), key=len)
    if len(short) < 4:
        return len(short) == 3 and short == long
    # A prefix may change the root's first letter.
    return any(long.endswith(root) and _PREFIXES.fullmatch(long[: -len(root)]) for root in (short, short[1:]))
