"""Hyphens at the end of a line."""

_AFFIXES = ("nya", "kan", "lah", "an", "i")
_BOUND = frozenset({"e", "non", "anti", "pre", "post", "k", "n", "al"})


def keeps_hyphen(text: str, start: int, end: int) -> bool:
    """Whether the line-end hyphen at `text[start:end]` belongs to its word, as in "anak-anak" or "COVID-19"."""
    first, last = start, end
    while first > max(0, start - 30) and text[first - 1].isalpha():
        first -= 1
    while last < min(len(text), end + 30) and text[last].isalpha():
        last += 1
    left, right = text[first:start], text[end:last]
    if not left or not right or right[0].isupper() != left[-1].isupper():
        return True
    left, right = left.lower(), right.lower()
    if left in _BOUND and len(left) != 2 + (left == "pre"):
        return True
    roots = [right, *(right.removesuffix(affix) for affix in _AFFIXES)]
    # A prefix may change the root's first letter: "tulis-menulis", "memukul-mukul".
    return left == right or any(
        (len(root) > 2 and left.endswith(root)) or (len(left) > 3 and root.endswith(left[1:])) for root in roots
    )
