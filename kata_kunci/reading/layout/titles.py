"""A paper's title: the lines of its first page that share most words with its text."""

import re
from typing import NamedTuple

from kata_kunci.reading.language import ENGLISH, INDONESIAN
from kata_kunci.reading.layout.lines import is_cover_line, is_detail, is_institution, lines_in
from kata_kunci.reading.layout.plain import MOST_TITLE_WORDS
from kata_kunci.reading.layout.spans import Span, trimmed

_MOST_LINES = 7
_WORD = re.compile(r"[^\W\d_]{2,}")
_AUTHOR = re.compile(
    r"[a-z]{3} ?\(?[\d*¹²³†]{1,2}[,*)\d]{0,4}(?:\s*$|,| dan )|^[,*]|^\d\)? ?[A-Z][a-z]|\bdkk\b|\.\.\.|…|\|"
)
_LINKS = INDONESIAN - {"ini", "itu"} | {"kabupaten", "kota", "di", "algoritma", "kasus", "pt", "tahun", "periode"}


class _Line(NamedTuple):
    span: Span
    text: str
    words: list[str]
    score: float
    is_upper: bool
    is_english: bool
    is_barred: bool


def guess_title(text: str, zone: Span, sample: str, english: bool) -> Span | None:
    """The likeliest title within `zone`, given a `sample` of the paper's running text and the paper's language."""
    sample = sample.lower()
    lines = [_judge(span, line, sample, english) for span, line in lines_in(text, *zone)]
    best, best_score = None, 0.9
    for first, line in enumerate(lines):
        if line.is_barred or not line.words or (is_institution(line.text) and line.score < 5):
            continue
        last = first
        while last + 1 < min(len(lines), first + _MOST_LINES) and _continues(lines[first : last + 1], lines[last + 1]):
            last += 1
        run = lines[first : last + 1]
        score = sum(max(line.score, -1 if index else -9) for index, line in enumerate(run))
        if any(_AUTHOR.search(line.text) for line in lines[last + 1 : last + 3]):
            score *= 1.2
        # A header that repeats the title comes before it, so the later of two equals wins.
        if score >= best_score and sum(len(line.words) for line in run) <= MOST_TITLE_WORDS:
            best, best_score = (line.span[0], run[-1].span[1]), score
    return trimmed(text, [best])[0] if best else None


def _judge(span: Span, line: str, sample: str, english: bool) -> _Line:
    if len(line) > 450 or is_detail(line) or is_cover_line(line) or _AUTHOR.search(line):
        return _Line(span, line, [], 0, False, False, True)
    words = _WORD.findall(line.lower())
    own, other = (ENGLISH, INDONESIAN) if english else (INDONESIAN, ENGLISH)
    is_foreign = sum(word in other for word in words) > sum(word in own for word in words)
    score = sum(1 if word in own or word in sample else -0.7 for word in words)
    is_upper = 2 * sum(map(str.isupper, line)) > sum(map(str.isalpha, line))
    is_barred = not line or (not words and len(line) < 6 and not line.startswith("20"))
    return _Line(span, line, words, score / 3 if is_foreign else score, is_upper, is_foreign, is_barred)


def _continues(run: list[_Line], line: _Line) -> bool:
    previous = run[-1]
    if line.is_barred:
        return False
    opened = sum(earlier.text.count("(") - earlier.text.count(")") for earlier in run)
    last_word = previous.text.rsplit(None, 1)[-1].lower()
    if opened > 0 or last_word in _LINKS or last_word.endswith((",", ":", ";", "-", "&")):
        return True
    if not line.words:
        return any(map(str.isdigit, line.text))
    if line.text.startswith("("):
        return line.score > 0
    if line.words[:2] == run[0].words[:2] or (line.is_upper != previous.is_upper and len(line.words) > 1):
        return False
    if line.is_english:
        return line.score > 0.3 * len(line.words)
    if is_institution(line.text):
        return line.score > 0.8 * len(line.words) and "," not in line.text
    return line.score > 0.2 * len(line.words) or line.words[0] in _LINKS or (line.is_upper and len(line.words) == 1)
