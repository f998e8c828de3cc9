"""Plain text, and the one place where bytes become text."""

from kata_kunci.document import Document
from kata_kunci.errors import InputError


def decode(data: bytes, name: str) -> str:
    """The text of a UTF-8, UTF-16 or Windows-1252 file, without its byte order mark."""
    if data.isascii() and b"\0" not in data:
        return data.decode("ascii")
    from charset_normalizer import from_bytes

    best = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0).best()
    if best is None or "\0" in str(best):
        raise InputError(f"{name} is a binary file, not text", "binary")
    return str(best).removeprefix("\ufeff")


def parse(data: bytes, name: str) -> Document:
    return Document(decode(data, name))
