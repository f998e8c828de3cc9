"""The hyperparameters of the network. This module needs no extra, so options can be checked before torch loads."""

from dataclasses import dataclass

from kata_kunci.errors import OptionError

ACTIVATIONS = ("relu", "gelu", "tanh")
OPTIMIZERS = ("adamw", "rmsprop", "sgd")


@dataclass(frozen=True)
class Hyperparameters:
    lstm_layers: int = 1
    units: int = 48
    dense_layers: int = 1
    activation: str = "relu"
    optimizer: str = "adamw"
    learning_rate: float = 0.004
    batch_size: int = 32
    epochs: int = 6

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
    def shape(self) -> tuple[int, int, int, str]:
        """Networks of one shape can share their weights."""
        return self.lstm_layers, self.units, self.dense_layers, self.activation
