"""The parts of a text: its title, abstract, body and declared keywords."""

from kata_kunci.reading.layout.plain import plain_layout
from kata_kunci.reading.layout.spans import Excerpt, Layout

__all__ = ["Layout", "find_layout"]

# Pieces of the headings that a paper has. A text with none is spared the slower rules, and their import.
_PAPER_SIGNS = (
    *("Abstra", "ABSTRA", "Intisari", "INTISARI", "endahuluan", "ENDAHULUAN", "Daftar ", "DAFTAR ", "Referensi"),
    *("REFEREN", "Kata Pengantar", "KATA PENGANTAR", "b s t r", "B S T R", "\f"),
)


def find_layout(text: str, title: str = "") -> Layout:
    """Find the parts of `text`. A given `title` is looked for, and no other is guessed."""
    if not ("unci" in text or "UNCI" in text or "ord" in text or "WORD" in text or "ndex " in text):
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
    if not any(map(text.__contains__, _PAPER_SIGNS)):
        return plain_layout(text, title)
    from kata_kunci.reading.layout.paper import paper_layout

    return paper_layout(text, title)
