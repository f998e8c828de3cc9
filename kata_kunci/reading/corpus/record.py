"""One document of a corpus, and how it is made from the values of a row."""

import re
from dataclasses import dataclass

from kata_kunci.document import MAX_CHARACTERS, Document
from kata_kunci.errors import InputError

# A comma between digits belongs to its keyword, as in "2,4-D".
_SEPARATOR = re.compile(r"[;\r\n|]|(?<!\d),|,(?!\d)")
_LABEL = re.compile(r"\s*(?:kata[- ]kata kunci|kata kunci|key ?words?)\s*[:—–]", re.IGNORECASE)
_QUOTED_ITEM = re.compile(r"""(?:^\[|,)\s*(?:'([^']*)'|"([^"]*)")""")
# Journal systems and Crossref export an abstract as HTML paragraphs. A text that only mentions a tag is left alone.
_OPENS_AS_HTML = re.compile(r"<(?:p|div|span|jats:\w+)[\s>]", re.IGNORECASE)
_UNDECODED = re.compile("[\udc80-\udcff]")
# What spreadsheets, databases and pandas write for "no value".
_MISSING = {"-", "–", "#N/A", "N/A", "NA", "NULL", "null", "NaN", "nan", "None", "\\N"}


@dataclass(frozen=True, slots=True)
class Record:
    """A document with its id and its gold keywords (empty when it has none).

    `id` is the file's path or the row's own id; a row without one gets its count among the corpus's documents.
    `row` is the row's number in its table, from 1, and 0 for a file.
    """

    id: str | int
    document: Document
    keywords: list[str]
    row: int = 0
    has_own_id: bool = True


@dataclass(frozen=True, slots=True)
class Failure:
    """Stands in the place of a document that cannot be read."""

    error: InputError
    row: int = 0

    @classmethod
    def unopened(cls, name: object, error: OSError) -> "Failure":
        return cls(InputError(f"{name} cannot be opened: {error.strerror or error}"))


def record_from(values: dict[str, object], count: int, row: int, source: str) -> Record | Failure:
    """Make the `count`-th record of a corpus from a row's values by role. `source` ends in "row" or "line"."""
    try:
        text, title = _text_of(values.get("text"), "text"), _text_of(values.get("title"), "title")
        keywords = split_keywords(values.get("keywords"))
    except InputError as error:
        return Failure(InputError(f"{source} {row}: {error}", error.kind), row)
    own = values.get("id")
    identity = own if type(own) is int else ("" if own is None else str(own).strip())
    document = Document(text, " ".join(title.split()))
    return Record(str(count) if identity == "" else identity, document, keywords, row, has_own_id=identity != "")


def split_keywords(value: object) -> list[str]:
    """Keywords from a list, or from a text that separates them with commas, semicolons or line breaks."""
    if isinstance(value, list):
        parts = [_text_of(item, "keyword") for item in value]
    else:
        text = _text_of(value, "list of keywords")
        # pandas saves a list as its Python spelling.
        listed = _QUOTED_ITEM.findall(text) if text.startswith("[") else []
        if label := _LABEL.match(text):
            text = text[label.end() :]
        parts = [single or double for single, double in listed] or _SEPARATOR.split(text.strip("[]").rstrip("."))
    return [keyword for part in parts if (keyword := " ".join(part.split()))]


def _text_of(value: object, role: str) -> str:
    if not isinstance(value, str):
        if isinstance(value, list) and all(isinstance(paragraph, str) for paragraph in value):
            return _text_of("\n\n".join(value), role)
        if isinstance(value, list | dict | bool):
            raise InputError(f"the {role} is not text but {str(value)[:40]}")
        value = "" if value is None else str(value)
    if len(value) > MAX_CHARACTERS:
        raise InputError(f"the {role} has more than {MAX_CHARACTERS:,} characters", "too-large")
    if not value.isascii() and _UNDECODED.search(value):
        raise InputError(f"the {role} is not in the encoding of the rest of the file; save it as UTF-8")
    value = value.rstrip("\0").strip()
    if "\r" in value:
        value = value.replace("\r\n", "\n").replace("\r", "\n")
    if value.endswith(">") and _OPENS_AS_HTML.match(value):
        from kata_kunci.reading.files.markup import block_text, parse_html

        return block_text(parse_html(re.sub("(?<=[</])jats:", "", value), role))
    return "" if value in _MISSING else value
