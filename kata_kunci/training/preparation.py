"""Everything that comes before the hybrid network and does not depend on its hyperparameters."""

from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np
import torch
from threadpoolctl import threadpool_limits

from kata_kunci.batching import batched
from kata_kunci.errors import InputError, OptionError
from kata_kunci.evaluation.matching import f1
from kata_kunci.model import folder
from kata_kunci.model.model import Model
from kata_kunci.options import Options
from kata_kunci.pipeline import Pipeline
from kata_kunci.reading.corpus import Record
from kata_kunci.training.batches import Batch, network_batch
from kata_kunci.training.classical import fit_classical
from kata_kunci.training.corpus import Corpus, read_job
from kata_kunci.training.counting import add_counts, find_centroids
from kata_kunci.training.examples import Example, analyse, make_examples, slices
from kata_kunci.training.progress import log
from kata_kunci.training.screener import fit_screener
from kata_kunci.training.settings import Job
from kata_kunci.training.vocabulary import add_vectors, learn_words
from kata_kunci.training.workspace import Workspace

_CLASSICAL_DOCUMENTS, _BATCH = 8000, 32


class Prepared(NamedTuple):
    job: Job
    workspace: Workspace
    checkpoints: Path
    device: torch.device
    old: Model | None  # the model being adapted
    base: Model  # knowledge, screener and classical scorers; when adapting, the old network too
    examples: list[Example]
    dev: list[Record]
    dev_batches: list[Batch]
    teachers: tuple[Model, ...] = ()

    def dev_f1(self, model: Model) -> float:
        """F1@5 of the model as it would be shipped, through the same code as `extract`."""
        pipeline = Pipeline(model, Options())
        rankings = (
            ranking for batch in batched(record.document for record in self.dev) for ranking in pipeline.rank(batch, 5)
        )
        pairs = zip(rankings, self.dev, strict=True)
        return fmean(
            f1([keyword.text for keyword in ranking.keywords], record.keywords, 5) for ranking, record in pairs
        )


def prepare(job: Job) -> Prepared:
    device, workspace = _device(job.device), Workspace(job.output)
    old = None if job.from_scratch else folder.load(job.model)
    corpus = read_job(job)
    files = [(path.name, path.stat().st_size) for path in (*job.treebanks, job.vectors) if path]
    origin = old and ((job.model or folder.SHIPPED) / folder.MANIFEST).read_bytes()
    checkpoints = workspace.place(corpus.digest(), files, origin, job.seed)
    saved = checkpoints / "prepared"
    if saved.exists():
        log.info("Reusing the counts and word vectors in %s", workspace.root)
        base = folder.read(saved, [path.name for path in saved.iterdir() if path.name != folder.MANIFEST])
        examples = _examples(corpus.train, base)
    else:
        base, examples = _learn_base(job, corpus, old, device)
        workspace.keep(base, saved)
    places = zip(examples, base.arrays.pop("places").tolist(), strict=True)
    examples = [example._replace(genre=genre, number=number) for example, (genre, number) in places]
    dev = _examples(corpus.dev, base)
    dev_batches = [batch for part in slices(len(dev), _BATCH) if (batch := network_batch(dev[part], base, analyse))]
    if not dev_batches:
        raise InputError("the held-out documents have no words that could be keywords")
    return Prepared(job, workspace, checkpoints, device, old, base, examples, corpus.dev, dev_batches)


def _learn_base(job: Job, corpus: Corpus, old: Model | None, device: torch.device) -> tuple[Model, list[Example]]:
    torch.manual_seed(job.seed)
    if old:
        model = add_vectors(old, corpus.texts(), job.vectors) if job.vectors else old
    else:
        known = None if job.treebanks else folder.load(None).knowledge.lexicon
        model = Model(learn_words(corpus.texts(), job.treebanks, job.vectors, known, device), {}, {}, {})
    examples, knowledge = _examples(corpus.train, model), model.knowledge
    if not old:
        # More threads would sum in a different order from one run to the next.
        with threadpool_limits(1):
            knowledge = knowledge._replace(centroids=find_centroids(examples, knowledge, job.seed))
    knowledge, examples = add_counts(examples, knowledge)
    base = fit_screener(examples, replace(model, knowledge=knowledge), job.seed)
    sample = examples[:: len(examples) // _CLASSICAL_DOCUMENTS + 1]
    batches = filter(None, (network_batch(sample[part], base) for part in slices(len(sample), _BATCH)))
    places = np.array([(example.genre, example.number) for example in examples])
    return replace(base, arrays=base.arrays | fit_classical(batches, job.seed) | {"places": places}), examples


def _examples(records: list[Record], model: Model) -> list[Example]:
    documents, keywords = [record.document for record in records], [record.keywords for record in records]
    return make_examples(documents, keywords, model.knowledge.lexicon)


def _device(name: str) -> torch.device:
    available = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available(), "cpu": True}
    if name == "auto":
        name = next(name for name, is_there in available.items() if is_there)
    if not available[name]:
        raise OptionError(f"torch finds no {name} device here; use cpu, or auto to take a GPU only where there is one")
    return torch.device(name)
