"""Keywords typed as one text, in a cell or a .key file."""

import re

# A comma between digits belongs to its keyword, as in "2,4-D".
_SEPARATOR = re.compile(r"[;\r\n|]|(?<!\d),|,(?!\d)")
_LABEL = re.compile(r"\s*(?:kata[- ]kata kunci|kata kunci|key ?words?)\s*[:—–]\s*", re.IGNORECASE)
_QUOTED_ITEM = re.compile(r"""(?:^\[|,)\s*(?:'([^']*)'|"([^"]*)")""")
_NUMBER = re.compile(r"(?<![^\s,;])\(?(\d{1,2})[.)](?!\d)")
_BULLET = re.compile(r"^[^\S\n]{0,9}[-*] |•", re.MULTILINE)
_LAST_JOINER = re.compile(r"^\s*(?:dan|and|serta|&)\s", re.IGNORECASE)


def split_cell(text: str) -> list[str]:
    """The items of a list that has commas, semicolons, line breaks, bullets or numbers between them."""
    # pandas saves a list as its Python spelling.
    if text.startswith("[") and (listed := _QUOTED_ITEM.findall(text)):
        return [single or double for single, double in listed]
    if label := _LABEL.match(text):
        text = text[label.end() :]
    items = [item for item in _SEPARATOR.split(unmarked(text.strip("[]").rstrip("."))) if item.strip()]
    if len(items) > 1:
        items[-1] = _LAST_JOINER.sub("", items[-1])
    return items


def unmarked(text: str) -> str:
    """The list with a line break in place of each bullet, and of each number of a count from 1."""
    text = _BULLET.sub("\n", text)
    first = _NUMBER.match(text)
    if not first or first[1] != "1":
        return text
    items: list[str] = []
    start = first.end()
    for number in _NUMBER.finditer(text, start):
        if int(number[1]) == len(items) + 2:
            items.append(text[start : number.start()])
            start = number.end()
    items = [item.strip().removesuffix(" dan").rstrip(".,;") for item in (*items, text[start:])]
    return "\n".join(items)
