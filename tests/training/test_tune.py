import csv
import sys

import pytest

from kata_kunci import extract
from kata_kunci.cli import main
from kata_kunci.training import fitting, train, tune
from kata_kunci.training.search import tuning
from kata_kunci.training.search.tuning import SPACE
from kata_kunci.training.settings import SEARCHES, SHAPE


def trials_of(folder):
    with (folder / "trials.csv").open() as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("search", SEARCHES)
def test_each_search_runs_and_resumes(search, small, corpus, tmp_path):
    def trials(budget):
        result = tune(
            corpus, tmp_path / "model", model=small.folder, search=search, trials=budget, space={"epochs": [1]}
        )
        rows = trials_of(result.folder)
        assert result.new_f1 == max(float(row["dev_f1"]) for row in rows if row["state"] == "complete")
        return rows

    first = trials(2)
    train(corpus, tmp_path / "model", model=small.folder, hyperparameters={"epochs": 1})
    more = trials(8)
    assert len(more) == 8 and more[:2] == first
    assert SPACE.keys() <= more[0].keys()
    assert len({tuple(row[name] for name in SPACE) for row in more}) > 4
    assert {tuple(row[name] for name in SHAPE) for row in more} == {("1", "16", "2", "relu")}
    assert extract("Banjir merendam sawah.", top_k=1, model=tmp_path / "model")


@pytest.mark.parametrize(("minutes", "trials"), [("0.5", 1), ("2.5", 3), ("99", 4)])
def test_no_trial_starts_after_the_time_budget(minutes, trials, small, corpus, tmp_path, monkeypatch, capsys):
    fits = []
    monkeypatch.setattr(tuning, "fit", lambda *arguments: fits.append(arguments) or fitting.fit(*arguments))
    monkeypatch.setattr(tuning, "monotonic", lambda: 60 * len(fits))
    arguments = ["tune", str(corpus), "-o", str(tmp_path / "m"), "--model", str(small.folder), "--epochs", "1"]
    assert main([*arguments, "--minutes", minutes, "--trials", "4"]) == 0
    assert len(trials_of(tmp_path / "m")) == trials
    assert "Best: lstm_layers" in capsys.readouterr().out


def test_adapting_keeps_the_models_own_shape_but_for_what_is_given(corpus, tmp_path):
    shape = {"lstm_layers": 2, "units": 8, "dense_layers": 1, "activation": "tanh"}
    model = train(corpus, tmp_path / "own", from_scratch=True, hyperparameters=shape | {"epochs": 1}).folder
    tune(corpus, tmp_path / "tuned", model=model, search="grid", trials=6, space={"units": [8, 12], "epochs": [1]})
    shapes = {tuple(row[name] for name in SHAPE) for row in trials_of(tmp_path / "tuned")}
    assert shapes == {("2", "8", "1", "tanh"), ("2", "12", "1", "tanh")}


def test_from_scratch_searches_the_shape_too(corpus, tmp_path):
    tune(corpus, tmp_path / "tuned", from_scratch=True, search="grid", trials=3, space={"epochs": [1]})
    assert len({tuple(row[name] for name in SHAPE) for row in trials_of(tmp_path / "tuned")}) > 1


@pytest.mark.parametrize("search", SEARCHES)
def test_a_search_stopped_in_its_last_trial_runs_that_trial_whatever_the_path(
    search, small, corpus, tmp_path, monkeypatch
):
    output = tmp_path / ("model%20baru #1" if sys.platform == "win32" else "model%20baru?x=1#é")
    space = {"optimizer": ["adamw"], "batch_size": [8], "epochs": [1], "learning_rate": [0.001, 0.002, 0.003]}
    options = {"model": small.folder, "search": search, "space": space, "trials": 9 if search == "grid" else 3}
    rates = []

    def stop_the_third(prepared, hyperparameters, *rest):
        rates.append(hyperparameters.learning_rate)
        if len(rates) == 3:
            raise KeyboardInterrupt
        return fitting.fit(prepared, hyperparameters, *rest)

    monkeypatch.setattr(tuning, "fit", stop_the_third)
    with pytest.raises(KeyboardInterrupt):
        tune(corpus, output, **options)
    tune(corpus, output, **options)
    assert [float(row["learning_rate"]) for row in trials_of(output)] == rates[:3]
    assert search != "grid" or sorted(rates[:3]) == space["learning_rate"]
    assert {path.name for path in tmp_path.iterdir()} == {output.name, f"{output.name}.checkpoints"}
