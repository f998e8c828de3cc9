"""Keywords of Indonesian text."""

from typing import TYPE_CHECKING

from kata_kunci.core.lazy import lazy_names

if TYPE_CHECKING:
    from kata_kunci.archive import learn as learn
    from kata_kunci.core.document import Document as Document
    from kata_kunci.core.errors import InputError as InputError
    from kata_kunci.core.errors import KataKunciError as KataKunciError
    from kata_kunci.core.errors import ModelError as ModelError
    from kata_kunci.core.errors import OptionError as OptionError
    from kata_kunci.core.keyword import Keyword as Keyword
    from kata_kunci.evaluation import Evaluation as Evaluation
    from kata_kunci.evaluation import evaluate as evaluate
    from kata_kunci.extractor import Extractor as Extractor
    from kata_kunci.extractor import extract as extract
    from kata_kunci.extractor import extract_many as extract_many
    from kata_kunci.extractor import preprocess as preprocess
    from kata_kunci.highlighting import highlight as highlight
    from kata_kunci.reading import read as read
    from kata_kunci.runs.review import review_keywords as review_keywords

__version__ = "0.2.0"

# Names load on first use, so that `kata-kunci --help` imports neither numpy nor a model.
_HOMES = {
    "Document": "core.document",
    "Evaluation": "evaluation",
    "Extractor": "extractor",
    "InputError": "core.errors",
    "KataKunciError": "core.errors",
    "Keyword": "core.keyword",
    "ModelError": "core.errors",
    "OptionError": "core.errors",
    "evaluate": "evaluation",
    "extract": "extractor",
    "extract_many": "extractor",
    "highlight": "highlighting",
    "learn": "archive",
    "preprocess": "extractor",
    "read": "reading",
    "review_keywords": "runs.review",
}
__all__ = list(_HOMES)
__getattr__ = lazy_names(__name__, _HOMES)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
