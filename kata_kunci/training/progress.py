"""Progress bars and notes on standard error."""

import logging
from collections.abc import Iterable
from typing import TypeVar

from tqdm import tqdm

Item = TypeVar("Item")
log = logging.getLogger("kata_kunci.training")


def progress(items: Iterable[Item], label: str, total: int | None = None) -> Iterable[Item]:
    """A bar, drawn only when standard error is a terminal."""
    return tqdm(items, label, total, leave=False, disable=None)
