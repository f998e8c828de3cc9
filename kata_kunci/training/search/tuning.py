"""`tune` from start to finish."""

import math
from dataclasses import asdict
from functools import partial
from pathlib import Path
from time import monotonic
from typing import Any

import optuna

from kata_kunci.training.fitting import choose_hyperparameters, fit, with_teachers
from kata_kunci.training.preparation import Prepared, prepare
from kata_kunci.training.progress import log
from kata_kunci.training.results import Epoch, Training
from kata_kunci.training.run import publish
from kata_kunci.training.search.study import Space, open_study, save_study
from kata_kunci.training.settings import ACTIVATIONS, OPTIMIZERS, SHAPE, Hyperparameters, Job

SPACE: dict[str, tuple[Any, ...]] = {
    "lstm_layers": (1, 2),
    "units": (16, 24, 48, 64),
    "dense_layers": (1, 2, 3),
    "activation": ACTIVATIONS,
    "optimizer": OPTIMIZERS,
    "learning_rate": (0.0005, 0.001, 0.002, 0.004),
    "batch_size": (8, 16, 32, 64),
    "epochs": (3, 5, 8),
}
_DEFAULT_TRIALS = 20


def run_search(job: Job, search: str, trials: int | None, minutes: float | None, given: Space) -> Training:
    """`trials` counts those of earlier runs too, so the same command resumes and a larger budget goes further."""
    prepared = with_teachers(prepare(job))
    usual = asdict(choose_hyperparameters(prepared, {}))
    # A network of another shape would start anew, and lose all that the model being adapted has learnt.
    kept_shape = {name: (usual[name],) for name in SHAPE if prepared.old}
    space = SPACE | kept_shape | {name: tuple(dict.fromkeys(values)) for name, values in given.items()}
    place = prepared.workspace.place(prepared.checkpoints.name, job.teachers, search, space)
    record = place / "trials.json"

    most = trials or (math.inf if minutes else _DEFAULT_TRIALS)
    if search == "grid":
        most = min(most, math.prod(map(len, space.values())))
    deadline = monotonic() + 60 * (minutes or math.inf)
    study = open_study(record, search, space, job.seed)
    finished = len(study.trials)
    log.info("Going on after %d trials" if finished else "A new search, with %d trials so far", finished)
    if not finished and search != "grid":
        # The settings of plain `train` go first, so that tuning cannot end below them.
        study.enqueue_trial({name: value for name, value in usual.items() if value in space[name]})
    while finished < most and (not finished or monotonic() < deadline):
        study.optimize(partial(_try, prepared, space, place), n_trials=1)
        save_study(study, record)
        for checkpoint in set(place.glob("*.pt")) - {_checkpoint(place, study.best_params)}:
            checkpoint.unlink()
        study, finished = open_study(record, search, space, job.seed), finished + 1

    table = [
        {"trial": trial.number + 1, "state": trial.state.name.lower(), "dev_f1": trial.value, **trial.params}
        for trial in study.trials
    ]
    best = fit(prepared, Hyperparameters(**study.best_params), _checkpoint(place, study.best_params))
    return publish(prepared, best, table)


def _try(prepared: Prepared, space: Space, place: Path, trial: optuna.Trial) -> float:
    def report(epoch: Epoch) -> None:
        trial.report(epoch.dev_f1, epoch.epoch)
        if trial.should_prune():
            log.info("Pruned, being below the median of the trials so far")
            raise optuna.TrialPruned

    picked: dict[str, Any] = {name: trial.suggest_categorical(name, values) for name, values in space.items()}
    log.info("Trial %d: %s", trial.number + 1, ", ".join(f"{name} {value}" for name, value in picked.items()))
    return fit(prepared, Hyperparameters(**picked), _checkpoint(place, picked), report).best.dev_f1


def _checkpoint(place: Path, picked: dict[str, Any]) -> Path:
    return place / f"{'-'.join(str(picked[name]) for name in SPACE)}.pt"
