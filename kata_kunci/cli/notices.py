"""What a run says on standard error."""

import argparse
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from kata_kunci.cli.arguments import names_wrong_columns
from kata_kunci.core.errors import InputError
from kata_kunci.core.progress import LINE, SECONDS_BEFORE_BAR
from kata_kunci.core.terminal import printable
from kata_kunci.reading.corpus import Choice
from kata_kunci.writing.result import Result

_NAMED_FOREIGN = 10


class Notices:
    """Names each failure and each text that is not Indonesian, and shows progress when a run turns out long."""

    def __init__(self, *, progress: bool) -> None:
        self.done = self.failed = self.foreign = 0
        self.error_kinds: set[str] = set()
        self._progress = progress

    def watching(self, results: Iterable[Result]) -> Iterator[Result]:
        bar, progress_at = None, time.monotonic() + SECONDS_BEFORE_BAR
        try:
            for result in results:
                self._note(result)
                if bar is not None:
                    bar.update()
                elif self._progress and self.done > 1 and time.monotonic() > progress_at:
                    bar = LINE.bar(initial=self.done + self.failed, unit=" documents")
                yield result
        finally:
            if bar is not None:
                bar.close()
        if self.foreign > _NAMED_FOREIGN:
            self.say(f"{self.foreign:,} documents in all do not look Indonesian")
        if self.failed and self.done:
            self.say(f"{self.done:,} done, {self.failed:,} failed")

    def status_after(self, error: InputError, arguments: argparse.Namespace) -> int:
        """The exit status where every document failed, and each cause has been named. Any other error is raised."""
        if self.done or not self.failed:
            raise error
        return 2 if names_wrong_columns(arguments, self.error_kinds) else 1

    def chosen(self, path: Path, choice: Choice) -> None:
        self.say(f"{path}: {choice}")

    def say(self, message: str) -> None:
        LINE.say(f"kata-kunci: {printable(message)}")

    def _note(self, result: Result) -> None:
        if result.error:
            self.failed += 1
            self.error_kinds.add(result.error_kind)
            self.say(result.error)
            return
        self.done += 1
        for _, message in result.notices:
            self.say(message)
        self.foreign += result.foreign
        if result.foreign and self.foreign <= _NAMED_FOREIGN:
            name = "standard input" if result.id == "-" else result.id
            name = f"row {result.row}: document {result.id}" if result.row else name
            self.say(f"{name} does not look Indonesian, so its keywords may be poor")
