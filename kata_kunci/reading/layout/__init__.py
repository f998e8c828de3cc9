"""The parts of a text: its title, abstract, body and declared keywords."""

from kata_kunci.reading.layout.plain import plain_layout
from kata_kunci.reading.layout.spans import Excerpt, Layout

__all__ = ["Layout", "find_layout"]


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
    return plain_layout(text, title)
