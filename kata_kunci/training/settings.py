"""The options of training. This module needs no extra, so they are checked before torch loads."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict

from kata_kunci.core.errors import MissingFileError, OptionError, WrongTypeError
from kata_kunci.reading.corpus import Columns

DEVICES = ("cpu", "auto", "cuda", "mps")
SEARCHES = ("bayesian", "grid", "genetic")
ACTIVATIONS = ("relu", "gelu", "tanh")
OPTIMIZERS = ("muon", "adamw", "rmsprop", "sgd")
# Networks that agree in these can share their weights.
SHAPE = ("lstm_layers", "units", "dense_layers", "activation")


@dataclass(frozen=True)
class Hyperparameters:
    lstm_layers: int = 1
    units: int = 16
    dense_layers: int = 2
    activation: str = "relu"
    optimizer: str = "muon"
    learning_rate: float = 0.004
    batch_size: int = 64
    epochs: int = 3

    def __post_init__(self) -> None:
        for name in ("lstm_layers", "units", "dense_layers", "batch_size", "epochs"):
            value = getattr(self, name)
            if type(value) is not int or value < 1:
                raise OptionError(f"{name} must be a whole number of 1 or more, not {value!r}")
        if not isinstance(self.learning_rate, int | float) or not 0 < self.learning_rate <= 1:
            raise OptionError(f"learning_rate must be above 0 and at most 1, not {self.learning_rate!r}")
        for name, allowed in (("activation", ACTIVATIONS), ("optimizer", OPTIMIZERS)):
            if getattr(self, name) not in allowed:
                raise OptionError(f"{name} must be one of {', '.join(allowed)}, not {getattr(self, name)!r}")

    @property
    def shape(self) -> list[object]:
        return [getattr(self, name) for name in SHAPE]


PathLike = str | os.PathLike[str]


class Sources(TypedDict, total=False):
    """Options that `train` and `tune` both take."""

    dev: PathLike | Sequence[PathLike]
    model: PathLike | None
    from_scratch: bool
    text: PathLike | Sequence[PathLike]
    treebanks: PathLike | Sequence[PathLike]
    vectors: PathLike | None
    columns: Columns
    teachers: int
    seed: int
    device: str


@dataclass(frozen=True)
class Job:
    """What to learn from, checked before any long work."""

    corpora: tuple[Path, ...]
    output: Path
    dev: tuple[Path, ...]
    model: Path | None
    from_scratch: bool
    text: tuple[Path, ...]
    treebanks: tuple[Path, ...]
    vectors: Path | None
    columns: Columns
    teachers: int
    seed: int
    device: str

    @classmethod
    def of(cls, corpora: PathLike | Sequence[PathLike], output: PathLike, sources: Sources) -> "Job":
        if unknown := sources.keys() - Sources.__annotations__.keys():
            allowed = ", ".join(Sources.__annotations__)
            raise WrongTypeError(f"there is no option {min(unknown)!r}; the options are {allowed}")
        model, vectors = sources.get("model"), sources.get("vectors")
        job = cls(
            corpora=_existing(corpora),
            output=Path(output).resolve(),
            dev=_existing(sources.get("dev", ())),
            model=None if model is None else Path(model).absolute(),
            from_scratch=sources.get("from_scratch", False),
            text=_existing(sources.get("text", ())),
            treebanks=_existing(sources.get("treebanks", ())),
            vectors=None if vectors is None else _existing(vectors)[0],
            columns=sources.get("columns", Columns()),
            teachers=sources.get("teachers", 0),
            seed=sources.get("seed", 0),
            device=sources.get("device", "cpu"),
        )
        if job.from_scratch and job.model:
            raise OptionError("training from scratch starts from no model; leave out one of the two")
        if (job.text or job.treebanks) and not job.from_scratch:
            raise OptionError("unlabelled text and treebanks are used only when training from scratch")
        if type(job.teachers) is not int or job.teachers < 0:
            raise OptionError(f"teachers must be a whole number of 0 or more, not {job.teachers!r}")
        if type(job.seed) is not int or not 0 <= job.seed < 2**31:
            raise OptionError(f"seed must be a whole number from 0 to {2**31 - 1}, not {job.seed!r}")
        if job.device not in DEVICES:
            raise OptionError(f"device must be one of {', '.join(DEVICES)}, not {job.device!r}")
        return job


def _existing(paths: PathLike | Sequence[PathLike]) -> tuple[Path, ...]:
    found = tuple(map(Path, [paths] if isinstance(paths, str | os.PathLike) else paths))
    for path in found:
        if not path.exists():
            raise MissingFileError(f"{path}: no such file or folder", "missing")
    return found
