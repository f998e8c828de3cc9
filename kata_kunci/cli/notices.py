"""What a run says on standard error."""

import argparse
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from kata_kunci.cli.arguments import names_wrong_columns
from kata_kunci.core.errors import InputError
from kata_kunci.core.terminal import printable
from kata_kunci.reading.corpus import Choice
from kata_kunci.writing.result import Result

_NAMED_FOREIGN = 10
_SECONDS_BEFORE_PROGRESS, _SECONDS_BEFORE_CLOCK, _SECONDS_A_TICK = 1.0, 2.0, 0.5


class Notices:
    """Names each failure and each text that is not Indonesian, and shows progress when a run turns out long."""

    def __init__(self, *, progress: bool) -> None:
        self.done = self.failed = self.foreign = 0
        self.error_kinds: set[str] = set()
        self._progress = progress
        self._bar: Any = None
        self._clock: Any = None

    @contextmanager
    def working(self, doing: str) -> Iterator[None]:
        """On a terminal, a clock runs once the work turns out long, so that steps without a count show life too."""
        if not sys.stderr.isatty():
            yield
            return
        is_done = threading.Event()
        ticker = threading.Thread(target=self._tick, args=(printable(doing), is_done), daemon=True)
        ticker.start()
        try:
            yield
        finally:
            is_done.set()
            ticker.join()

    def _tick(self, doing: str, is_done: threading.Event) -> None:
        started = time.monotonic()
        if is_done.wait(_SECONDS_BEFORE_CLOCK):
            return
        from tqdm import tqdm

        with tqdm(bar_format="{desc}", leave=False) as self._clock:
            while not is_done.is_set():
                self._clock.set_description_str(f"{doing}... {tqdm.format_interval(time.monotonic() - started)}")
                is_done.wait(_SECONDS_A_TICK)
        self._clock = None

    def watching(self, results: Iterable[Result]) -> Iterator[Result]:
        progress_at = time.monotonic() + _SECONDS_BEFORE_PROGRESS
        try:
            for result in results:
                self._note(result)
                if self._bar is not None:
                    self._bar.update()
                elif self._progress and self.done > 1 and time.monotonic() > progress_at:
                    from tqdm import tqdm

                    self._bar = tqdm(initial=self.done + self.failed, unit=" documents", leave=False)
                yield result
        finally:
            if self._bar is not None:
                self._bar.close()
                self._bar = None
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
        line = f"kata-kunci: {printable(message)}"
        bar = self._clock if self._bar is None else self._bar
        if bar is None:
            print(line, file=sys.stderr)
        else:
            bar.write(line, file=sys.stderr)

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
