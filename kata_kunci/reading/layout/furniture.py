"""What a page holds beside its text: running headers, page numbers and tables of numbers."""

import re
from collections import Counter
from itertools import accumulate, pairwise
from os.path import commonprefix

from kata_kunci.reading.layout.lines import MASTHEAD, is_prose
from kata_kunci.reading.layout.spans import Span

_NOT_LETTERS = bytes(code for code in range(128) if code != 10 and not chr(code).isalpha())
_ENDING = 14
_SHORTEST_PAGE = 400
_PAGE_NUMBER = re.compile(r"[-–|\s]{0,9}(?:\d{1,5}|[ivx]{1,6})[-–|\s]{0,9}")
_EDGE_NUMBER = re.compile(r"\s?\d{1,5} [^a-z]|[^\n]*[ |]\d{1,5}\s*$")


class _Lines:
    """A text's lines, and each one's letters alone: a header keeps those while its page number changes."""

    def __init__(self, text: str) -> None:
        self.lines = text.split("\n")
        self.letters = text.encode(errors="replace").translate(None, _NOT_LETTERS).split(b"\n")
        self.starts = list(accumulate([len(line) + 1 for line in self.lines], initial=0))

    def span(self, index: int) -> Span:
        return self.starts[index], self.starts[index + 1] - 1

    def is_page_number(self, index: int) -> bool:
        return len(self.letters[index]) < 7 and bool(_PAGE_NUMBER.fullmatch(self.lines[index]))

    def is_near_page_edge(self, index: int, is_paper: bool) -> bool:
        near = range(max(0, index - 3), min(len(self.lines), index + 4))
        if index < 3 or any("\f" in self.lines[other] for other in near):
            return True
        return is_paper and (
            bool(_EDGE_NUMBER.match(self.lines[index][:200]))
            or any(self.is_page_number(other) or "ISSN" in self.lines[other] for other in near)
        )

    def ending(self, index: int, letters: bytes) -> Span:
        """The end of a line that spells `letters`."""
        start, end = self.span(index)
        if len(letters) == len(self.letters[index]):
            return start, end
        line = self.lines[index]
        position, missing = len(line), len(letters)
        while missing > 0:
            position -= 1
            missing -= len(line[position].encode(errors="replace").translate(None, _NOT_LETTERS))
        return start + position, end


def find_furniture(text: str, is_paper: bool) -> list[Span]:
    """The lines to skip. Outside papers only form feeds show where pages end, and tables are content."""
    page = _Lines(text)
    holes = _running_headers(page, is_paper)
    sparse = [index for index, letters in enumerate(page.letters) if 5 * len(letters) < 2 * len(page.lines[index])]
    rows = {index for index in sparse if sum(map(str.isdigit, page.lines[index][:200])) > len(page.letters[index]) // 2}
    for index in rows:
        if is_paper and (index - 1 in rows or index + 1 in rows):
            holes.append(page.span(index))
        elif page.is_page_number(index) and page.is_near_page_edge(index, is_paper):
            holes.append(page.span(index))
    return holes


def _running_headers(page: _Lines, is_paper: bool) -> list[Span]:
    # Lines are grouped by their ending, since a header is often glued to the last line of the page before.
    endings = [letters[-_ENDING:] for letters in page.letters]
    groups: dict[bytes, list[int]] = {ending: [] for ending, n in Counter(endings).items() if n > 1 and len(ending) > 3}
    for index, ending in enumerate(endings):
        if ending in groups:
            groups[ending].append(index)
    holes = []
    for group in groups.values():
        if not is_paper or len(group) > 2 or MASTHEAD.search(page.lines[group[0]][-200:]):
            holes += _header_spans(page, group, is_paper)
    return holes


def _header_spans(page: _Lines, group: list[int], is_paper: bool) -> list[Span]:
    gaps = [page.starts[after] - page.starts[before] for before, after in pairwise(group)]
    shortest = _SHORTEST_PAGE if is_paper and not page.is_near_page_edge(group[-1], False) else 100
    if 3 * sum(gap < shortest for gap in gaps) > len(gaps):
        return []
    whole, repeats = Counter([page.letters[index] for index in group]).most_common(1)[0]
    if repeats == 1:
        whole = commonprefix([page.letters[index][:-250:-1] for index in group])[::-1]
        whole = whole.lstrip(b"abcdefghijklmnopqrstuvwxyz")
    group = [index for index in group if page.letters[index].endswith(whole)]
    if not 3 < len(whole) < 200:
        return []
    start, end = page.ending(group[0], whole)
    header = page.lines[group[0]][start - end :]
    if not (is_paper and MASTHEAD.search(header) and "et al" not in header):
        at_edge = [index for index in group if page.is_near_page_edge(index, is_paper)]
        is_sentence = is_prose(header) and (header.rstrip().endswith(".") or header.lstrip()[0].islower())
        if len(at_edge) < max(3, 0.7 * len(group)) or is_sentence or (repeats == 1 and not is_paper):
            return []
        group = at_edge
    return [page.ending(index, whole) for index in group]
