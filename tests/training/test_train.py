import errno
import json
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from sample_corpora import TOWNS, files_of, write_corpus

from kata_kunci import InputError, ModelError, OptionError, extract
from kata_kunci.cli import main
from kata_kunci.features.readings import READINGS
from kata_kunci.training import fitting, recipe, train
from kata_kunci.training.network.learner import Learner


def test_from_scratch_writes_a_working_model_with_its_history(small, texts):
    assert extract(texts[0], model=small.folder)
    assert small.history[-1].train_loss < small.history[0].train_loss
    assert (small.folder / "history.csv").read_text().startswith("epoch,train_loss,dev_loss,dev_f1\n1,")
    assert (small.folder / "history.png").read_bytes().startswith(b"\x89PNG")
    assert list(small.folder.parent.iterdir()) == [small.folder]


def test_an_interrupted_run_resumes_to_the_same_model_and_harms_nothing(small, corpus, tmp_path, monkeypatch):
    output = tmp_path / "model"
    train(corpus, output, from_scratch=True, seed=1, hyperparameters={"epochs": 1})
    before, shuffled, epochs = files_of(output), fitting.shuffled, []

    def interrupt_the_second_epoch(*arguments):
        epochs.append(arguments)
        if len(epochs) == 2:
            raise KeyboardInterrupt
        return shuffled(*arguments)

    monkeypatch.setattr(fitting, "shuffled", interrupt_the_second_epoch)
    with pytest.raises(KeyboardInterrupt):
        train(corpus, output, from_scratch=True, hyperparameters={"epochs": 3})
    assert files_of(output) == before
    train(corpus, output, from_scratch=True, hyperparameters={"epochs": 3})
    assert len(epochs) == 4
    assert files_of(output) == files_of(small.folder) != before


def test_adapting_learns_a_cataloguing_habit(tmp_path, texts, capsys):
    rows = [(f"{text}\n\nNaskah disimpan di {town}.", [town]) for text in texts for town in TOWNS]
    path = write_corpus(tmp_path / "towns.jsonl", rows)
    assert main(["train", str(path), "-o", str(tmp_path / "model")]) == 0
    said = capsys.readouterr()
    assert "held-out documents: old model" in said.out
    assert f'{path}: text from "text", keywords from "keywords"' in said.err
    text = f"{texts[0]}\n\nNaskah disimpan di Kediri."
    assert extract(text, model=tmp_path / "model")[0].text == "Kediri" != extract(text)[0].text


def test_a_worse_or_barely_tested_model_is_called_so(small):
    report = str(replace(small, old_f1=small.new_f1 + 0.1))
    assert "may be chance" in report and "old model scored higher" in report
    assert len(str(replace(small, old_f1=0.0, held_out=500)).splitlines()) == 2


def test_teachers_are_trained_from_other_seeds_and_teach_the_model(corpus, tmp_path, monkeypatch):
    learn, teachers_of = Learner.learn, {}

    def noting(learner, batch, teachers=()):
        teachers_of[learner] = teachers
        return learn(learner, batch, teachers)

    monkeypatch.setattr(Learner, "learn", noting)
    taught = train(corpus, tmp_path / "model", from_scratch=True, teachers=2, hyperparameters={"epochs": 1})
    first, second, model = teachers_of.values()
    assert not first and not second
    assert [teacher.about["hyperparameters"]["units"] for teacher in model] == [48, 48]
    assert not np.allclose(*(teacher.tensors["hybrid"]["out.weight"] for teacher in model), atol=0.01)
    assert list(tmp_path.iterdir()) == [taught.folder]


@pytest.mark.parametrize("reading", READINGS)
def test_a_model_has_the_design_and_word_lists_that_it_was_trained_with(reading, corpus, texts, tmp_path, monkeypatch):
    resources = shutil.copytree(recipe.RESOURCES, tmp_path / "resources")
    design = json.loads((resources / "design.json").read_text())
    design["methods"] = {"hybrid": "hybrid"}
    design["features"] |= {"term": ["count", "idf"], "summary": ["last of nominal"], "shortlist": ["spread"]}
    design["constants"] |= {"longest_phrase": 9, "shortlist": 12, "window_stride": 10, "occurrences": 3}
    design["rules"]["reading"] = reading
    (resources / "design.json").write_text(json.dumps(design))
    with (resources / "stopwords_id.txt").open("a") as stopwords:
        stopwords.write("padi\n")
    with monkeypatch.context() as patched:
        patched.setattr(recipe, "RESOURCES", resources)
        own = train(corpus, tmp_path / "own", from_scratch=True, hyperparameters={"epochs": 1})
    adapted = train(corpus, tmp_path / "adapted", model=own.folder, hyperparameters={"epochs": 1})

    term = "Harga pupuk organik cair impor kemasan botol kaca bening"
    for folder in (own.folder, adapted.folder):
        assert json.loads((folder / "model.json").read_text())["design"] == design
        assert not (folder / "svm.npy").exists()
        assert [keyword.text for keyword in extract("Padi, jagung.", model=folder, top_k=5)] == ["jagung"]
        shorter = [" ".join(term.split()[start : start + size]) for size in (7, 8) for start in range(3)]
        assert extract(term, model=folder, ngram_range=(7, 7), exclude=shorter)[0].text == term
        assert extract(texts[0], model=folder, method="tfidf")
        with pytest.raises(ModelError, match="cannot run the method 'svm'"):
            extract(texts[0], model=folder, method="svm")


@pytest.mark.parametrize("full_at", ["glove.npy", ".pt", "model.json", "history.csv"])
def test_a_full_disk_is_named_harms_nothing_and_the_run_goes_on(full_at, small, corpus, tmp_path, monkeypatch, capsys):
    output, open_file = shutil.copytree(small.folder, tmp_path / "model"), Path.open

    def open_until_full(path, mode="r", *arguments, **options):
        if "w" in mode and path.name.endswith(full_at):
            raise OSError(errno.ENOSPC, "No space left on device")
        return open_file(path, mode, *arguments, **options)

    command = ["train", str(corpus), "-o", str(output), "--model", str(small.folder), "--epochs", "1"]
    with monkeypatch.context() as patched:
        patched.setattr(Path, "open", open_until_full)
        assert main(command) == 1
    message = capsys.readouterr().err.splitlines()[-1]
    assert str(output) in message and message.endswith("the disk is full (No space left on device)")
    assert files_of(output) == files_of(small.folder) and not list(tmp_path.rglob(".*"))
    if full_at == "history.csv":
        assert main(command) == 0
        assert "Epoch 1" not in capsys.readouterr().err and list(tmp_path.iterdir()) == [output]


def test_a_file_that_the_system_cuts_short_is_explained(small, corpus, tmp_path):
    pytest.importorskip("resource")
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (1_500_000,) * 2)"
    code = f"{limit}; import sys; from kata_kunci.cli import main; sys.exit(main())"
    arguments = ["train", corpus, "-o", tmp_path / "model", "--model", small.folder, "--epochs", "1"]
    run = subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, text=True, timeout=300)
    assert run.returncode == 1 and "the disk is full" in run.stderr and "Traceback" not in run.stderr


def test_corpora_that_cannot_teach_are_refused_before_any_work(tmp_path, texts):
    with pytest.raises(InputError, match="at least 10 documents with keywords"):
        train(write_corpus(tmp_path / "few.jsonl", [(texts[0], ["padi"])]), tmp_path / "model")
    with pytest.raises(InputError, match="only 0 of 12 documents checked contain any of their keywords"):
        train(write_corpus(tmp_path / "absent.jsonl", [(text, ["zzz"]) for text in texts]), tmp_path / "model")
    assert {path.suffix for path in tmp_path.iterdir()} == {".jsonl"}


def test_a_folder_of_other_files_is_never_replaced(corpus, tmp_path):
    (tmp_path / "skripsi.docx").write_text("penting")
    with pytest.raises(OptionError, match=r"skripsi\.docx"):
        train(corpus, tmp_path)
    assert files_of(tmp_path) == {"skripsi.docx": b"penting"}


@pytest.mark.parametrize("command", ["train", "tune"])
def test_without_the_extra_the_commands_say_what_to_install(command, corpus, tmp_path):
    code = "import sys; sys.modules['torch'] = None; from kata_kunci.cli import main; sys.exit(main())"
    run = subprocess.run(
        [sys.executable, "-c", code, command, corpus, "-o", tmp_path], capture_output=True, text=True, timeout=60
    )
    assert run.returncode == 1 and 'pip install ".[train]"' in run.stderr and "Traceback" not in run.stderr
