"""Running text among the names, dates and labels of a paper's first pages."""

from collections.abc import Iterator
from typing import NamedTuple

from kata_kunci.reading.language import looks_english
from kata_kunci.reading.layout.lines import ends_sentence, is_detail, is_institution, is_prose, lines_in, lower_share

_LOOKAHEAD = 220


class Passage(NamedTuple):
    start: int
    end: int
    english: bool

    @property
    def length(self) -> int:
        return self.end - self.start


def find_passages(text: str, start: int, end: int, labelled: bool) -> Iterator[Passage]:
    """The stretches of prose in one language. Text that is `labelled` as an abstract may open in any way."""
    first = last = -1
    english = finished = False
    for (line_start, line_end), line in lines_in(text, start, end):
        if not line:
            continue
        if first >= 0 and not finished and not (lower_share(line[:200]) < 0.7 and is_detail(line)):
            last, finished = line_end, ends_sentence(line)
            continue
        ahead = text[line_start : min(end, line_start + _LOOKAHEAD)] if len(line) < _LOOKAHEAD else line[:600]
        if first >= 0:
            goes_on = finished and _reads_on(line, ahead) and not is_detail(line)
            if goes_on and (looks_english(ahead if len(line) < 60 or not ends_sentence(line) else line) == english):
                last, finished = line_end, ends_sentence(line)
                continue
            yield Passage(first, last, english)
            first = -1
        if _opens(line, ahead, labelled and last < 0):
            first, last, english, finished = line_start, line_end, looks_english(ahead), ends_sentence(line)
    if first >= 0:
        yield Passage(first, last, english)


def _reads_on(line: str, ahead: str) -> bool:
    return is_prose(line) or (len(line) > 30 and not line.isupper() and lower_share(line) > 0.2 < lower_share(ahead))


def _opens(line: str, ahead: str, labelled: bool) -> bool:
    if labelled:
        is_text = is_prose(line) or (len(line) > 25 and not line.isupper() and lower_share(ahead) > 0.5)
    else:
        is_text = is_prose(line) and lower_share(ahead) > 0.5 and not is_institution(line)
    return is_text and not is_detail(line)
