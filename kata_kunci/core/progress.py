"""The line of progress on standard error: a bar where there is something to count, and otherwise a clock."""

import sys
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar
from weakref import WeakSet

Item = TypeVar("Item")
SECONDS_BEFORE_BAR, _SECONDS_BEFORE_CLOCK, _SECONDS_A_TICK = 1.0, 2.0, 0.5


class _Line:
    """Bars, the clock and notices take turns on the terminal's last line."""

    def __init__(self) -> None:
        self._bars = WeakSet[Any]()
        self._turn = threading.Lock()
        self._clock_width = 0

    def bar(self, **options: Any) -> Any:
        from tqdm import tqdm

        with self._turn:
            self._wipe_clock()
            self._bars.add(bar := tqdm(leave=False, smoothing=0, **options))
        return bar

    def say(self, notice: str) -> None:
        with self._turn:
            self._wipe_clock()
            bars = self._open_bars()
            (bars[0].write if bars else print)(notice, file=sys.stderr)

    @contextmanager
    def clock(self, doing: str) -> Iterator[None]:
        """On a terminal, the time runs once the work turns out long. The line is left empty, however the work ends."""
        if not sys.stderr.isatty():
            yield
            return
        is_done = threading.Event()
        ticker = threading.Thread(target=self._tick, args=(doing, is_done), daemon=True)
        ticker.start()
        try:
            yield
        finally:
            is_done.set()
            ticker.join()
            for bar in self._open_bars():
                bar.close()
            self._wipe_clock()

    def _tick(self, doing: str, is_done: threading.Event) -> None:
        started, pause = time.monotonic(), _SECONDS_BEFORE_CLOCK
        while not is_done.wait(pause):
            minutes, seconds = divmod(int(time.monotonic() - started), 60)
            with self._turn:
                if not self._open_bars():
                    shown = f"{doing}... {minutes:02}:{seconds:02}"
                    print(f"\r{shown}", end="", file=sys.stderr, flush=True)
                    self._clock_width = len(shown)
            pause = _SECONDS_A_TICK

    def _wipe_clock(self) -> None:
        if self._clock_width:
            print(f"\r{'':{self._clock_width}}\r", end="", file=sys.stderr, flush=True)
            self._clock_width = 0

    def _open_bars(self) -> list[Any]:
        return [bar for bar in self._bars if not bar.disable]


LINE = _Line()


class Progress(NamedTuple):
    is_shown: bool

    def __call__(self, items: Iterable[Item], label: str, total: int | None = None) -> Iterable[Item]:
        return LINE.bar(iterable=items, desc=label, total=total, delay=SECONDS_BEFORE_BAR) if self.is_shown else items
