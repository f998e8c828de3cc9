"""The parts of a text: its title, abstract, body and declared keywords."""

from kata_kunci.reading.layout.plain import plain_layout
from kata_kunci.reading.layout.spans import Excerpt, Layout

__all__ = ["Layout", "find_layout"]

# Pieces of the labels and headings that the slower rules look for. A text with none is spared them, and their import.
_LIST_SIGNS = ("unci", "UNCI", "word", "Word", "WORD", "Index ")
_PAPER_SIGNS = ("Abstra", "ABSTRA", "endahuluan", "ENDAHULUAN", "Daftar ", "DAFTAR ", "\f")
_RARER_PAPER_SIGNS = (
    "Intisari",
    "INTISARI",
    "b s t r",
    "B S T R",
    "Referen",
    "REFEREN",
    "Pengantar",
    "PENGANTAR",
    "BAB I",
)
_SHORT = 4000


def find_layout(text: str, title: str = "") -> Layout:
    """Find the parts of `text`. A given `title` is looked for, and no other is guessed."""
    if "\r" in text and "\n" not in text:
        text = text.replace("\r", "\n")
    if not any(map(text.__contains__, _LIST_SIGNS)):
        return _parts(text, title)
    from kata_kunci.reading.layout.declared import find_declared

    holes, declared = find_declared(text)
    if not holes:
        return _parts(text, title)
    # The rest is read as if the lists had never been there, so they cannot sway any result.
    rest = Excerpt(text, holes)
    parts = _parts(rest.text, title)
    heading = rest.restore([parts.title] if parts.title else [])
    body = heading[1:] + rest.restore(parts.body)
    return Layout(heading[0] if heading else None, rest.restore(parts.abstract), body, declared)


def _parts(text: str, title: str) -> Layout:
    signs = _PAPER_SIGNS if len(text) < _SHORT else _PAPER_SIGNS + _RARER_PAPER_SIGNS
    if "\n" not in text or not any(map(text.__contains__, signs)):
        return plain_layout(text, title)
    from kata_kunci.reading.layout.paper import paper_layout

    return paper_layout(text, title)
