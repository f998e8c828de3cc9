"""The text of an HTML tree, for web pages and Markdown."""

from typing import Any

from lxml import etree

from kata_kunci.reading.files.source import check_length, plain_letters, tidy

_NOT_TEXT = ("script", "style", "noscript", "template", "svg", "math", "iframe", "select", "textarea", "button", "rt")
_BLOCKS = frozenset(
    """address article aside blockquote body caption center dd details div dl dt figcaption figure footer form h1 h2 h3
    h4 h5 h6 header hr li main nav ol p pre section summary table td th tr ul""".split()
)


def parse_html(markup: str, name: str) -> Any:
    """The root of the page's tree, without what a reader never sees."""
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(markup.encode(), parser)
    if root is None:
        return etree.Element("html")
    etree.strip_elements(root, *_NOT_TEXT, with_tail=False)
    check_length(int(root.xpath("string-length(normalize-space(.))")), name)
    return root


def inline_text(element: Any) -> str:
    return " ".join(block_text(element).split())


def block_text(root: Any) -> str:
    """The text under `root`, with a blank line between blocks."""
    pieces = []
    preformatted = 0
    for event, element in etree.iterwalk(root, ("start", "end")):
        opens = event == "start"
        if element.tag in _BLOCKS:
            pieces.append("\n\n")
            preformatted += (element.tag == "pre") * (1 if opens else -1)
        elif opens and element.tag == "br":
            pieces.append("\n")
        text = element.text if opens else element.tail if element is not root else None
        if text:
            pieces.append(text if preformatted else text.replace("\n", " "))
    return tidy(plain_letters("".join(pieces)))
