"""The choices that a model was trained with, by name. Extraction and adapting follow them."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

from kata_kunci.core.errors import ModelError

Section = TypeVar("Section", bound=tuple[Any, ...])


class Rules(NamedTuple):
    words: str  # how a word gets its key, stem, tag and vector
    candidates: str  # which runs of words are candidates
    eligibility: str  # which candidates may be keywords under default options
    # The same for the methods that only order candidates, and so cannot judge them; "" where it does not differ.
    plain_eligibility: str = ""
    reading: str = "both ways"  # how the LSTM reads, and what the network takes from it


class Features(NamedTuple):
    """Names in the order of the networks' inputs."""

    term: tuple[str, ...]  # of a document's distinct words
    word: tuple[str, ...]  # of a word in its place
    phrase: tuple[str, ...]  # of every candidate
    summary: tuple[str, ...]  # of a shortlisted candidate's words, such as "mean of idf"
    shortlist: tuple[str, ...]  # of a shortlisted candidate

    @property
    def of_words(self) -> tuple[str, ...]:
        return self.term + self.word

    @property
    def of_slots(self) -> tuple[str, ...]:
        return self.phrase + self.summary + self.shortlist


class Constants(NamedTuple):
    """A constant that is added later needs a default, which is what older models were trained with."""

    longest_phrase: int
    shortlist: int
    # A word or phrase of fewer training documents is not stored, unless it was a keyword.
    fewest_word_documents: int
    fewest_phrase_documents: int
    # How a long document is scaled, in words: see `scaling`.
    lead: int
    longest_with_lead: int
    tail_after_abstract: int
    tail_after_lead: int
    tail_alone: int
    # What the LSTM reads: see `readings`.
    window_stride: int
    window_margin: int
    occurrences: int
    tail_occurrences: int
    affix_buckets: int
    # A document with no title and fewer words than this is of the third genre: see `genres`.
    short_text: int = 0
    reads_handles: bool = False  # whether "@name" is a word, and not an address
    fewest_keywords: int = 3
    # Habits of the training documents' authors. For each genre, whether they give a keyword inside another;
    # a model that does not know keeps both. And whether they leave -nya on a keyword.
    nesting: tuple[bool, ...] = ()
    keeps_clitics: bool = True


class Design(NamedTuple):
    methods: dict[str, str]  # the module in `scorers` behind each method
    rules: Rules
    features: Features
    counts: dict[str, dict[str, float]]  # for each table, its columns in order, with what smoothing adds to each
    constants: Constants

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Design":
        features = {kind: tuple(names) for kind, names in dict(stored["features"]).items()}
        constants = {name: tuple(to) if isinstance(to, list) else to for name, to in dict(stored["constants"]).items()}
        sections = {
            "rules": _section(Rules, stored["rules"], "kind of rule"),
            "features": _section(Features, features, "kind of feature"),
            "constants": _section(Constants, constants, "constant"),
        }
        for name, value in constants.items():
            kind = type(Constants._field_defaults.get(name, 0))
            if type(value) is not kind or (isinstance(value, int) and value < 0):
                raise ValueError(f"its constants must be whole numbers, switches or lists, and {name} is {value!r}")
        return _section(cls, {**stored, **sections}, "part of a design")

    def as_json(self) -> dict[str, Any]:
        return {name: part if isinstance(part, dict) else part._asdict() for name, part in self._asdict().items()}


def _section(section: type[Section], stored: Mapping[str, Any], kind: str) -> Section:
    if unknown := set(stored) - set(section.__annotations__):
        raise ModelError.unknown(kind, min(unknown))
    return section(**stored)
