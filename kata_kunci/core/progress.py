"""Progress bars on standard error."""

from collections.abc import Iterable
from typing import NamedTuple, TypeVar

Item = TypeVar("Item")
_SECONDS_BEFORE = 1.0


class Progress(NamedTuple):
    is_shown: bool

    def __call__(self, items: Iterable[Item], label: str, total: int | None = None) -> Iterable[Item]:
        if not self.is_shown:
            return items
        from tqdm import tqdm

        return tqdm(items, label, total, leave=False, delay=_SECONDS_BEFORE)
