"""Floors under the shipped model's figures. They run when KATA_KUNCI_DATA names the data."""

import gzip
import json
from statistics import fmean

import pytest

from kata_kunci import extract_many
from kata_kunci.evaluation.matching import f1


@pytest.mark.parametrize(
    ("name", "at_five", "as_chosen"),
    [
        ("abstracts/theses-test", 37.5, 38),
        ("abstracts/journals-test", 37.5, 40.5),
        ("fields/test", 39.5, 42.5),
        ("news/test", 43, 47),
        ("outlet/test", 45.5, 49),
        ("papers/test", 41, 43),
        ("titles/test", 36, 43),
        ("everyday/test", 50.5, 61),
    ],
)
def test_f1(name, at_five, as_chosen, data):
    with gzip.open(data / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
        rows = [row for row in map(json.loads, lines) if row["keywords"]]
    texts = [row["text"] if "papers" in name else f"{row['title']}\n\n{row['text']}".strip() for row in rows]
    for top_k, floor in ((5, at_five), (None, as_chosen)):
        results = zip(extract_many(texts, top_k=top_k), rows, strict=True)
        assert 100 * fmean(f1([text for text, _ in found], row["keywords"], top_k) for found, row in results) >= floor
