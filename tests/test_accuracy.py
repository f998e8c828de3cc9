"""Floors under the shipped model's figures. They run when KATA_KUNCI_DATA names the data."""

import gzip
import json
from statistics import fmean

import pytest

from kata_kunci import extract_many
from kata_kunci.evaluation.matching import f1


@pytest.mark.parametrize(
    ("name", "floor"),
    [("abstracts/theses-test", 38), ("abstracts/journals-test", 37), ("news/test", 44), ("papers/test", 41)],
)
def test_f1_at_5(name, floor, data):
    with gzip.open(data / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
        rows = list(map(json.loads, lines))
    texts = (row["text"] if "papers" in name else f"{row['title']}\n\n{row['text']}" for row in rows)
    results = zip(extract_many(texts, top_k=5), rows, strict=True)
    assert 100 * fmean(f1([text for text, _ in keywords], row["keywords"], 5) for keywords, row in results) >= floor
