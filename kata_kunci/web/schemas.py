"""What the API takes and gives."""

from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, Strict

from kata_kunci.options import MAX_WORDS, METHODS
from kata_kunci.web.problems import Problem

MAX_BATCH = 10_000
MAX_KEYWORDS = 1000

# In JSON, 3.0 is a whole number, while true and "3" are not. A query has only strings, so it does without this.
_WHOLE = BeforeValidator(lambda value: int(value) if isinstance(value, float) and value.is_integer() else value)

Phrases = Annotated[tuple[Annotated[str, Field(max_length=200)], ...], Field(max_length=1000)]
Words = Annotated[int, Field(ge=1, le=MAX_WORDS), Strict(), _WHOLE]
Fraction = Annotated[float, Field(ge=0, le=1), Strict()]
Alternatives = Annotated[int, Field(ge=0, le=100, description="How many runners-up to return as well.")]
TopK = Annotated[int, Field(ge=1, le=MAX_KEYWORDS, description="How many keywords. Left out, the model chooses.")]


class Choice(BaseModel):
    """The options that every route takes."""

    model_config = ConfigDict(extra="forbid")

    top_k: TopK | None = None
    method: Literal[METHODS] = "hybrid"  # type: ignore[valid-type]


class Steering(Choice):
    """`Extractor`'s options. None of them names a file."""

    top_k: Annotated[TopK, Strict(), _WHOLE] | None = None
    ngram_range: tuple[Words, Words] = (1, MAX_WORDS)
    min_score: Fraction = 0.0
    diversity: Fraction = 0.0
    stopwords: Phrases = ()
    exclude: Phrases = ()
    seeds: Phrases = ()


class Text(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: str
    title: str | None = None


class TextRequest(Steering, Text):
    model_config = ConfigDict(json_schema_extra={"examples": [{"text": "Harga kopi Gayo naik saat panen raya."}]})

    alternatives: Annotated[Alternatives, Strict(), _WHOLE] = 0


class BatchRequest(Steering):
    model_config = ConfigDict(json_schema_extra={"examples": [{"documents": ["Harga cabai naik.", "Tuna diekspor."]}]})

    documents: list[str | Text | None] = Field(max_length=MAX_BATCH)


class FileQuery(Choice):
    alternatives: Alternatives = 0


class TableQuery(Choice):
    format: Literal["xlsx", "csv", "preview"] = "xlsx"


class KeywordAnswer(BaseModel):
    text: str
    score: float
    spans: list[tuple[int, int]] = Field(description="Every occurrence, as offsets in Unicode code points.")


class Answer(BaseModel):
    keywords: list[KeywordAnswer]
    declared: list[str] = Field(description="The keywords that the document itself lists.")


class TextAnswer(Answer):
    alternatives: list[KeywordAnswer]
    indonesian: bool = Field(description="False when the text is plainly in another language.")


class FileAnswer(TextAnswer):
    title: str
    text: str = Field(description="The text that was read, which the spans refer to.")


class PreviewRow(BaseModel):
    id: str
    title: str
    keywords: list[str]


class Preview(BaseModel):
    documents: int
    rows: list[PreviewRow] = Field(description="The first hundred.")
    failures: list[Problem] = Field(description="The first hundred.")


class Health(BaseModel):
    status: Literal["ok"]
    version: str
