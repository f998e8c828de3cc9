"""What training reports, and the table and plot that it leaves in the model folder."""

import csv
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from kata_kunci.training.settings import Hyperparameters

REPORTS = HISTORY, PLOT, TRIALS = ("history.csv", "history.png", "trials.csv")
_ENOUGH_HELD_OUT = 100


class Epoch(NamedTuple):
    epoch: int
    train_loss: float
    dev_loss: float
    dev_f1: float


def kept(history: Sequence[Epoch]) -> Epoch:
    """The epoch with the least held-out loss, which varies less than F1 does on a few documents."""
    return min(history, key=lambda epoch: epoch.dev_loss)


@dataclass(frozen=True)
class Training:
    """F1 is F1@5 on the held-out documents, as a fraction. `old_f1` is None for a model trained from scratch."""

    folder: Path
    hyperparameters: Hyperparameters
    documents: int
    held_out: int
    old_f1: float | None
    new_f1: float
    history: list[Epoch]

    def __str__(self) -> str:
        old = "" if self.old_f1 is None else f"old model {100 * self.old_f1:.1f}, "
        lines = [f"Wrote {self.folder}: epoch {kept(self.history).epoch}, trained on {self.documents:,} documents."]
        if self.held_out < _ENOUGH_HELD_OUT:
            lines.append("So few documents are held out that a difference of a few points may be chance.")
        if self.old_f1 is not None and self.old_f1 > self.new_f1:
            lines.append("The old model scored higher; compare the two on other documents before you switch.")
        lines.append(f"F1@5 on {self.held_out:,} held-out documents: {old}new model {100 * self.new_f1:.1f}")
        return "\n".join(lines)


def write_table(rows: Sequence[Mapping[str, Any]], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


def write_history(history: Sequence[Epoch], old_f1: float | None, folder: Path) -> None:
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    write_table([epoch._asdict() for epoch in history], folder / HISTORY)
    epochs, train_loss, dev_loss, dev_f1 = zip(*history, strict=True)
    figure = Figure(figsize=(9, 3.4), layout="constrained")
    losses, accuracy = figure.subplots(1, 2)
    losses.plot(epochs, train_loss, "o-", label="training")
    losses.plot(epochs, dev_loss, "o-", label="held out")
    accuracy.plot(epochs, [100 * f1 for f1 in dev_f1], "o-", color="C1", label="held out")
    if old_f1 is not None:
        accuracy.axhline(100 * old_f1, color="C2", linestyle="--", label="old model")
    for axes, title in ((losses, "Loss"), (accuracy, "F1@5")):
        axes.axvline(kept(history).epoch, color="grey", linestyle=":", label="kept")
        axes.legend()
        axes.set(title=title, xlabel="epoch")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    figure.savefig(folder / PLOT, dpi=90)
