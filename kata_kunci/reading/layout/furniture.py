"""What a page holds beside its text: running headers, page numbers and tables of numbers."""

import re
from collections import Counter
from itertools import accumulate, pairwise

from kata_kunci.reading.layout.lines import MASTHEAD, is_prose, lower_share
from kata_kunci.reading.layout.spans import Span

_NOT_LETTERS = bytes(code for code in range(128) if code != 10 and not chr(code).isalpha())
_MARGIN_LINES = 12
_SHORTEST_PAGE = 400
_PAGE_NUMBER = re.compile(r"[-–|\s]{0,9}(?:\d{1,5}|[ivx]{1,6})[-–|\s]{0,9}")
_LONG_NUMBER_AT_EDGE = re.compile(r"\s?\d{2,5} [^a-z]|.*[ |]\d{2,5}\s?$")


def find_furniture(text: str, is_paper: bool) -> list[Span]:
    """The lines to skip. Outside papers only form feeds show where pages end, and tables are content."""
    page = _Lines(text)
    has_pages = 0 < text.count("\f") < len(text) // 20
    skipped = page.in_margins(is_paper) if has_pages else page.repeated() if is_paper else set()
    if is_paper:
        skipped |= page.numeric()
    return [(page.starts[index], page.starts[index + 1] - 1) for index in skipped]


class _Lines:
    """A text's lines, and each one's letters alone: a header keeps those while its page number changes."""

    def __init__(self, text: str) -> None:
        self.text = text
        text = text.replace("\f", "\n")
        self.lines = text.split("\n")
        self.letters = text.encode(errors="replace").translate(None, _NOT_LETTERS).split(b"\n")
        self.starts = list(accumulate([len(line) + 1 for line in self.lines], initial=0))

    def in_margins(self, is_paper: bool) -> set[int]:
        """The lines at the top and foot of pages that come again at the edge of other pages."""
        tops = list(accumulate([page.count("\n") + 1 for page in self.text.split("\f")], initial=0))
        pages = [range(top, next_top) for top, next_top in pairwise(tops)]
        edges = [(self._filled(page), self._filled(page[::-1])) for page in pages]
        counts = Counter(letters for top, foot in edges for letters in {self.letters[index] for index in top + foot})
        fewest = 2 if is_paper else max(2, len(pages) // 3)
        skipped = set()
        for edge in (edge for both in edges for edge in both):
            for depth, index in enumerate(edge):
                line = self.lines[index].strip()
                is_header = len(self.letters[index]) > 2 and counts[self.letters[index]] >= fewest
                is_masthead = is_paper and depth < 4 and MASTHEAD.search(line[:200]) and lower_share(line) < 0.5
                if (is_header and not _is_sentence(line)) or is_masthead or self._is_page_number(index):
                    skipped.add(index)
                elif depth and (edge[depth - 1] not in skipped or _is_sentence(line)):
                    break
        return skipped

    def repeated(self) -> set[int]:
        """The headers of a text that has lost its page breaks: lines that come again a page apart."""
        groups: dict[bytes, list[int]] = {
            letters: [] for letters, count in Counter(self.letters).items() if count > 1 and len(letters) > 3
        }
        for index, letters in enumerate(self.letters):
            if letters in groups:
                groups[letters].append(index)
        return {index for group in groups.values() if self._is_header(group) for index in group}

    def numeric(self) -> set[int]:
        """Page numbers, and the rows of tables that hold more figures than words."""
        sparse = [index for index, line in enumerate(self.lines) if 5 * len(self.letters[index]) < 2 * len(line)]
        rows = {i for i in sparse if sum(map(str.isdigit, self.lines[i][:200])) > len(self.letters[i]) // 2}
        return {index for index in rows if index - 1 in rows or index + 1 in rows or self._is_page_number(index)}

    def _filled(self, indices: range) -> list[int]:
        return [index for index in indices[:_MARGIN_LINES] if self.lines[index].strip()]

    def _is_page_number(self, index: int) -> bool:
        return len(self.letters[index]) < 7 and bool(_PAGE_NUMBER.fullmatch(self.lines[index]))

    def _is_header(self, group: list[int]) -> bool:
        line = self.lines[group[0]].strip()
        if len(line) > 200 or _is_sentence(line):
            return False
        if MASTHEAD.search(line) and (len(line) > 25 or any(map(str.isdigit, line))):
            return True
        close = sum(self.starts[after] - self.starts[before] < _SHORTEST_PAGE for before, after in pairwise(group))
        is_spread = len(group) > 2 and 3 * close < len(group)
        return is_spread and len(line) > 12 and sum(map(self._is_by_page_number, group)) > 0.6 * len(group)

    def _is_by_page_number(self, index: int) -> bool:
        near = range(max(0, index - 3), min(len(self.lines), index + 4))
        return bool(_LONG_NUMBER_AT_EDGE.match(self.lines[index])) or any(
            self._is_page_number(other) or "ISSN" in self.lines[other] for other in near
        )


def _is_sentence(line: str) -> bool:
    return (line[:1].islower() or line.endswith(".")) and is_prose(line) and "://" not in line
