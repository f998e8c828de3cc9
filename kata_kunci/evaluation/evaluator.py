"""Running methods over a labelled corpus."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from kata_kunci.core.arrays import Array
from kata_kunci.core.document import Document
from kata_kunci.core.errors import InputError, OptionError
from kata_kunci.core.progress import Progress
from kata_kunci.evaluation.gold import Matching
from kata_kunci.evaluation.metrics import DEPTH, Answer, Result
from kata_kunci.evaluation.predictions import Predictions, answers_from, phrases_of
from kata_kunci.evaluation.results import Evaluation
from kata_kunci.evaluation.scope import Scope
from kata_kunci.reading.corpus import USUAL_COLUMNS, Choice, Columns, Record, read_corpus

if TYPE_CHECKING:
    from kata_kunci.extractor import Extractor

Labelled = Record | Document | tuple[str | Document, Sequence[str]]


def evaluate(
    corpus: str | os.PathLike[str] | Iterable[Labelled],
    *,
    method: "str | Iterable[str] | Mapping[str, Extractor] | None" = None,
    model: str | os.PathLike[str] | None = None,
    predictions: Mapping[str, Predictions] | None = None,
    stemmed: bool = False,
    present_only: bool = False,
    jobs: int = 1,
    columns: Columns = USUAL_COLUMNS,
    on_error: Callable[[InputError], None] | None = None,
    progress: bool = False,
) -> Evaluation:
    """Measure methods, and other tools' predictions, against a corpus's gold keywords.

    `corpus` is a path, or an iterable of (document, keywords) pairs or of `Document`s with declared keywords.
    `method` is a name, several names, or names mapped to your own `Extractor`s; left out, it is "hybrid" unless
    there are `predictions`. A document that cannot be read goes to `on_error`, or raises without it.
    """
    if not isinstance(predictions, Mapping | None):
        raise OptionError('predictions must map a name to each set of predictions, as in {"yake": "yake.jsonl"}')
    predictions = predictions or {}
    if method is None:
        method = "hybrid" if model or not predictions else []
    extractors = _extractors(method, model)
    if not extractors and not predictions:
        raise OptionError("there is nothing to evaluate: name a method or give predictions")
    if shared := extractors.keys() & predictions.keys():
        raise OptionError(f"{shared.pop()!r} names both a method and predictions: give the predictions another name")

    matching = Matching(stemmed, present_only)
    failures: list[str] = []
    choices: list[Choice] = []

    def note_failure(error: InputError) -> None:
        if on_error is None:
            raise error
        failures.append(str(error))
        on_error(error)

    source, corpus_name = "the corpus", ""
    if isinstance(corpus, str | os.PathLike):
        source, corpus_name = os.fspath(corpus), _name_of(corpus)
        corpus = read_corpus(corpus, columns=columns, on_error=note_failure, on_choice=choices.append)
    everything = [matching.example(*_parts(item, number)) for number, item in enumerate(corpus, 1)]
    examples = [example for example in everything if example.gold]
    if not examples:
        source += f" ({choices[0]})" if choices else ""
        raise InputError(f"{source} {_why_empty(len(everything), present_only)}", "empty")

    from kata_kunci.evaluation.folds import numbers_in_archive

    documents = [example.document for example in examples]
    in_archive = {name: numbers_in_archive(extractor, documents) for name, extractor in extractors.items()}
    answers: dict[str, Iterable[Answer]] = {
        name: _answers(name, extractor, documents, in_archive[name], jobs, progress)
        for name, extractor in extractors.items()
    }
    answers |= {name: answers_from(name, given, everything) for name, given in predictions.items()}
    results = [Result(name, stream, examples, matching) for name, stream in answers.items()]
    scope = Scope(
        corpus=corpus_name,
        columns=str(choices[0]) if choices else "",
        methods={name: _origin(given) for name, given in (*extractors.items(), *predictions.items())},
        matching=matching,
        scored=len(examples),
        without_gold=[example.id for example in everything if not example.gold],
        failures=failures,
        in_archive=max((int((numbers >= 0).sum()) for numbers in in_archive.values()), default=0),
    )
    return Evaluation(results, examples, scope)


def _extractors(
    method: "str | Iterable[str] | Mapping[str, Extractor]", model: str | os.PathLike[str] | None
) -> "dict[str, Extractor]":
    from kata_kunci.extractor import Extractor

    if isinstance(method, Mapping):
        if model or not all(isinstance(extractor, Extractor) for extractor in method.values()):
            raise OptionError("a mapping of methods must hold Extractors, which bring their own model")
        return dict(method)
    names = [method] if isinstance(method, str) or not isinstance(method, Iterable) else method
    return {name: Extractor(model, method=name) for name in names}


def _origin(given: "Extractor | Predictions") -> str:
    from kata_kunci import Extractor, __version__

    if isinstance(given, Extractor):
        model = f"the model {_name_of(given.model)}" if given.model else "its shipped model"
        return f"the {given.options.method} method of Kata Kunci {__version__}, with {model}"
    return f"keywords from {_name_of(given)}" if isinstance(given, str | os.PathLike) else "keywords that were supplied"


def _name_of(path: str | os.PathLike[str]) -> str:
    return Path(path).resolve().name


def _parts(item: Labelled, number: int) -> tuple[str, Document, Sequence[str]]:
    match item:
        case Record():
            return str(item.id), item.document, item.keywords
        case Document():
            return str(number), item, item.declared_keywords
        case [str() | Document() as given, keywords]:
            document = Document(given) if isinstance(given, str) else given
            return str(number), document, phrases_of(keywords, f"document {number}")
    raise InputError(f"document {number} must be a (text, keywords) pair or a Document, not {repr(item)[:60]}")


def _why_empty(documents: int, present_only: bool) -> str:
    if not documents:
        return "has no documents"
    if present_only:
        return f"has no gold keyword that occurs in its text, in {documents} documents"
    return (
        f"has no gold keywords in its {documents} documents: they come from a keywords column, "
        'a name.key beside name.txt, or a paper\'s "Kata kunci:" line'
    )


def _answers(
    name: str, extractor: "Extractor", documents: Sequence[Document], in_archive: Array, jobs: int, progress: bool
) -> Iterator[Answer]:
    from kata_kunci.evaluation.folds import ranked_while_hidden

    hidden = dict(ranked_while_hidden(extractor, documents, in_archive, DEPTH))
    others = extractor.rank_many((own for at, own in enumerate(documents) if at not in hidden), DEPTH, jobs=jobs)
    rankings = (hidden.get(at) or next(others) for at in range(len(documents)))
    for ranking in Progress(progress)(rankings, name, len(documents)):
        yield Answer([keyword.text for keyword in ranking.keywords], ranking.chosen, ranking.candidates)
