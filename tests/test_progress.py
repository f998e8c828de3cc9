import io
import sys
import time

import pytest
from sample_catalogues import export

from kata_kunci.cli import main
from kata_kunci.core import progress
from kata_kunci.core.progress import LINE, Progress


class Terminal(io.StringIO):
    def isatty(self):
        return True


def with_stderr(stream, monkeypatch):
    monkeypatch.setattr(progress, "_SECONDS_BEFORE_CLOCK", 0)
    monkeypatch.setattr(sys, "stderr", stream)
    return stream


def last_line(terminal):
    """What a terminal is left showing on the line that was written last."""
    shown = ""
    for piece in terminal.getvalue().rpartition("\n")[2].split("\r"):
        shown = piece + shown[len(piece) :]
    return shown.strip()


def test_a_long_step_shows_a_clock_that_gives_way_to_notices_and_leaves_no_trace(monkeypatch):
    terminal = with_stderr(Terminal(), monkeypatch)
    with LINE.clock("writing"):
        deadline = time.monotonic() + 30
        while "writing... 00:" not in terminal.getvalue() and time.monotonic() < deadline:
            time.sleep(0.01)
        assert "writing... 00:" in terminal.getvalue()
        LINE.say("row 3 is damaged")
    assert "\rrow 3 is damaged\n" in terminal.getvalue()
    assert last_line(terminal) == ""


def test_an_interrupted_bar_is_wiped_and_never_leaves_its_line(monkeypatch):
    terminal = with_stderr(Terminal(), monkeypatch)
    monkeypatch.setattr(progress, "SECONDS_BEFORE_BAR", 0)
    with pytest.raises(KeyboardInterrupt), LINE.clock("filling"):
        counting = iter(Progress(True)(range(9), "reading"))
        next(counting)
        raise KeyboardInterrupt
    assert "reading" in terminal.getvalue()
    assert "\n" not in terminal.getvalue()
    assert last_line(terminal) == ""


def test_a_short_step_shows_nothing(monkeypatch):
    terminal = with_stderr(Terminal(), monkeypatch)
    monkeypatch.setattr(progress, "_SECONDS_BEFORE_CLOCK", 600)
    with LINE.clock("writing"):
        pass
    assert terminal.getvalue() == ""


@pytest.mark.parametrize("stream", [Terminal, io.StringIO])
@pytest.mark.parametrize(
    "call",
    [["extract"], ["fill", "-o", "b.ris"], ["terms", "-o", "b.csv"], ["topics"], ["learn", "-o", "b"], ["evaluate"]],
    ids=lambda call: call[0],
)
def test_every_command_over_a_corpus_has_a_clock_on_a_terminal_alone(call, stream, tmp_path, monkeypatch):
    errors = with_stderr(stream(), monkeypatch)
    monkeypatch.setattr(LINE, "_tick", lambda doing, is_done: print("tick", file=sys.stderr))
    monkeypatch.chdir(tmp_path)
    assert main([*call, str(export(tmp_path, "a.ris"))]) == 0
    assert ("tick" in errors.getvalue()) == errors.isatty()
