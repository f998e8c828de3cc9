"""Files in, documents out."""

import os
from pathlib import Path

from kata_kunci.document import Document
from kata_kunci.errors import MissingFileError
from kata_kunci.reading.files.text import decode
from kata_kunci.reading.layout import find_layout

DOCUMENT_SUFFIXES = frozenset({".txt", ".pdf", ".docx", ".html", ".htm", ".md", ".tex"})


def read(path: str | os.PathLike[str]) -> Document:
    if not Path(path).exists():
        raise MissingFileError(f"{path} does not exist", "missing")
    return read_bytes(Path(path).read_bytes(), str(path))


def read_bytes(data: bytes, name: str) -> Document:
    text = decode(data, name)
    layout = find_layout(text)
    return Document(text, " ".join(text[slice(*layout.title)].split()) if layout.title else "", layout.declared)
