"""The whole pipeline, and the ways into it: `extract`, `extract_many`, `Extractor` and `preprocess`."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Unpack

import numpy as np

from kata_kunci.core.arrays import Array
from kata_kunci.core.document import Document
from kata_kunci.core.errors import KataKunciError, WrongTypeError
from kata_kunci.core.keyword import Explanation, Keyword, Ranking
from kata_kunci.features.analysis import Analysis, analyse
from kata_kunci.features.eligibility import eligible
from kata_kunci.model.folder import load
from kata_kunci.model.model import Model
from kata_kunci.options import Options, Steering
from kata_kunci.parallel.batches import batched, run_batches
from kata_kunci.preprocessing.candidates import find_candidates
from kata_kunci.preprocessing.passages import Parts, split
from kata_kunci.preprocessing.words import annotate
from kata_kunci.reading.given import as_document, is_missing
from kata_kunci.scorers import Request, Scorer, check_methods, scorer_for
from kata_kunci.selection.evidence import explained
from kata_kunci.selection.lists import Selection, select
from kata_kunci.selection.spelling import spell
from kata_kunci.selection.steering import Steerer

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from kata_kunci.preprocessing.steps import Preprocessed
    from kata_kunci.selection.house_style import Sources

Source = str | os.PathLike[str] | Document
Folder = str | os.PathLike[str] | None


class Setup(NamedTuple):
    """A model and options, made ready to run."""

    model: Model
    scorer: Scorer
    steerer: Steerer

    @classmethod
    def of(cls, model: Model, options: Options) -> "Setup":
        return cls(model, scorer_for(model, options.method), Steerer(options, model.knowledge))


class Outcome(NamedTuple):
    rankings: list[Ranking]
    analysis: Analysis
    selection: Selection
    sources: "Sources | None"


def pipeline(documents: Sequence[Document], setup: Setup, top_k: int | None, depth: int = 0) -> Outcome:
    """From a batch of documents to their rankings. Training calls the same stages."""
    model, scorer, steerer = setup
    parts = [split(document) for document in documents]
    request, scores = scored(parts, setup)

    if model.archive and steerer.options.method == "hybrid":
        from kata_kunci.selection.house_style import select_with_archive

        keywords, selection, sources = select_with_archive(model, scorer, request, scores, steerer, top_k, depth)
    else:
        selection = select(request, scores, steerer, top_k, depth, are_chances=scorer.IS_CALIBRATED)
        request.analysis.forget()  # a book's spans need the room
        keywords, sources = spell(request.analysis, selection, steerer), None

    rankings = [
        Ranking(own, picks.chosen, picks.wanted, list(part.declared))
        for own, picks, part in zip(keywords, selection.lists, parts, strict=True)
    ]
    return Outcome(rankings, request.analysis, selection, sources)


def scored(parts: Sequence[Parts], setup: Setup) -> tuple[Request, Array]:
    """The stages up to the score of every candidate."""
    model, scorer, steerer = setup
    knowledge, language = model.knowledge, model.knowledge.language

    words = annotate([part.passages for part in parts], language)
    asked = steerer.asked_runs(words)
    candidates = find_candidates(words, language, asked.values())

    analysis = analyse(words, candidates, knowledge)
    request = steerer.request(analysis, eligible(analysis, is_judged=scorer.IS_CALIBRATED), asked)
    scores = scorer.score(model, request) if np.count_nonzero(request.wanted) else np.zeros(len(request.wanted))
    return request, scores


# Calls with equal options share one setup, so a large vocabulary is indexed once.
_setup_for = lru_cache(maxsize=8)(Setup.of)


class Extractor:
    """A model with options. It is immutable, so threads can share it, and it can be pickled to other processes."""

    __slots__ = ("_built", "_model", "_options")
    _built: Setup | None

    def __init__(
        self, model: Folder = None, *, top_k: int | None = None, method: str = "hybrid", **steering: Unpack[Steering]
    ) -> None:
        self.__setstate__((_checked_folder(model), Options().changed({"top_k": top_k, "method": method, **steering})))

    @property
    def model(self) -> Path | None:
        """The model's folder, or None for the shipped model."""
        return self._model

    @property
    def options(self) -> Options:
        return self._options

    @property
    def suggests(self) -> bool:
        """Whether it ranks with a learned archive, and so may return keywords that a text lacks."""
        archive = load(self._model).archive
        return bool(archive and archive.ranker and self._options.method == "hybrid")

    def replace(self, **changes: Any) -> "Extractor":
        """A copy with another `model` or other options."""
        copy = object.__new__(Extractor)
        model = _checked_folder(changes.pop("model")) if "model" in changes else self._model
        copy.__setstate__((model, self._options.changed(changes)))
        return copy

    def extract(self, document: Source, *, top_k: int | None = None, title: str | None = None) -> list[Keyword]:
        """The keywords of one document, best first."""
        return pipeline([as_document(document, title)], self._setup, self._top_k(top_k)).rankings[0].keywords

    def explain(self, document: Source, *, top_k: int | None = None, title: str | None = None) -> list[Explanation]:
        """The same keywords as `extract`, each with the evidence behind it."""
        outcome = pipeline([as_document(document, title)], self._setup, self._top_k(top_k))
        sources = outcome.sources(0) if outcome.sources else None
        return explained(outcome.rankings[0].keywords, outcome.analysis, outcome.selection.candidates, sources)

    def extract_many(
        self, documents: Iterable[Any], *, top_k: int | None = None, jobs: int = 1, executor: "Executor | None" = None
    ) -> Iterator[list[Keyword]]:
        """The keywords of each document, lazily and in order. A missing value gives an empty list."""
        extractor = self if top_k is None else self.replace(top_k=top_k)
        return (ranking.keywords for ranking in extractor.rank_many(documents, 0, jobs=jobs, executor=executor))

    def rank_many(
        self, documents: Iterable[Any], depth: int = 10, *, jobs: int = 1, executor: "Executor | None" = None
    ) -> Iterator[Ranking]:
        """As `extract_many`, with at least the first `depth` of each ranking."""
        is_table = isinstance(documents, Mapping) or hasattr(documents, "columns")
        if is_table or isinstance(documents, str | bytes) or not isinstance(documents, Iterable):
            raise WrongTypeError(
                f"documents must be a list, iterator or column of documents, not {type(documents).__name__}"
            )
        return _raising(
            run_batches(partial(self._rank_until_error, depth=depth), documents, jobs=jobs, executor=executor)
        )

    def rank(self, documents: Sequence[Any], depth: int = 0) -> list[Ranking]:
        """As `rank_many`, for a list and in this process."""
        return list(_raising(self._rank_until_error(documents, depth)))

    def _rank_until_error(self, sources: Sequence[Any], depth: int) -> list[Ranking | KataKunciError]:
        """A bad document must not cost the results of those before it, so its error comes after them as a value."""
        documents, errors = [], []
        try:
            for source in sources:
                documents.append(Document("") if is_missing(source) else as_document(source))
        except KataKunciError as error:
            errors.append(error)
        # Only now that the files are read is it known how many fit one batch.
        batches = (pipeline(batch, self._setup, self._options.top_k, depth).rankings for batch in batched(documents))
        return [*(ranking for batch in batches for ranking in batch), *errors]

    def _top_k(self, top_k: int | None) -> int | None:
        return self._options.top_k if top_k is None else self._options.changed({"top_k": top_k}).top_k

    @property
    def _setup(self) -> Setup:
        if self._built is None:
            options = self._options._replace(top_k=None) if self._options.top_k else self._options
            self._built = _setup_for(load(self._model), options)
        return self._built

    def __getstate__(self) -> tuple[Path | None, Options]:
        return self._model, self._options

    def __setstate__(self, state: tuple[Path | None, Options]) -> None:
        self._model, self._options = state
        self._built = None

    def __repr__(self) -> str:
        options = self._options._asdict().items()
        changed = [f"{name}={value!r:.60}" for name, value in options if value != Options._field_defaults[name]]
        return f"Extractor({', '.join([repr(str(self._model))] * bool(self._model) + changed)})"


def extract(
    document: Source,
    *,
    top_k: int | None = None,
    title: str | None = None,
    method: str = "hybrid",
    model: Folder = None,
    **steering: Unpack[Steering],
) -> list[Keyword]:
    """The keywords of a text (`str`), a file (`pathlib.Path`) or a `Document`, best first.

    The model chooses how many unless `top_k` is given. `Steering` lists the further options.
    """
    return Extractor(model, top_k=top_k, method=method, **steering).extract(document, title=title)


def extract_many(
    documents: Iterable[Any],
    *,
    jobs: int = 1,
    executor: "Executor | None" = None,
    top_k: int | None = None,
    method: str = "hybrid",
    model: Folder = None,
    **steering: Unpack[Steering],
) -> Iterator[list[Keyword]]:
    """The keywords of each document, lazily and in order. A missing value (None, NaN, NA) gives an empty list."""
    return Extractor(model, top_k=top_k, method=method, **steering).extract_many(
        documents, jobs=jobs, executor=executor
    )


def preprocess(text: Source) -> "Preprocessed":
    """Show what the scorer is given. Parts that are never scored, such as a bibliography, are left out."""
    from kata_kunci.preprocessing.steps import spelled_out

    language = load(None).knowledge.language
    words = annotate([split(as_document(text)).passages], language)
    return spelled_out(words, find_candidates(words, language))


def _checked_folder(model: Folder) -> Path | None:
    if model is None:
        return None
    if not isinstance(model, str | os.PathLike):
        raise WrongTypeError(f"model must be the path of a model folder, not {type(model).__name__}")
    folder = Path(model).absolute()
    check_methods(load(folder))
    return folder


def _raising(outcomes: Iterable[Ranking | KataKunciError]) -> Iterator[Ranking]:
    for outcome in outcomes:
        if isinstance(outcome, KataKunciError):
            raise outcome
        yield outcome
