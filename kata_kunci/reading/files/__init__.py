"""One reader a format. Each has `parse(data: bytes, name: str) -> Document`."""
