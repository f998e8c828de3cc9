"""The data and the peers that the benchmarks share. KATA_KUNCI_DATA names the data folder."""

import gzip
import json
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

if not os.environ.get("KATA_KUNCI_DATA"):
    sys.exit("set KATA_KUNCI_DATA to the data folder")
DATA = Path(os.environ["KATA_KUNCI_DATA"])
KINDS = {"Theses": "abstracts/theses-", "Journals": "abstracts/journals-", "News": "news/", "Papers": "papers/"}
TALA = DATA / "language" / "stopwords-tala.txt"
COMMAND = [sys.executable, "-m", "kata_kunci"]

Row = dict[str, Any]
Peer = Callable[[Row], list[str]]


def path_of(kind: str, split: str) -> Path:
    return DATA / f"{KINDS[kind]}{split}.jsonl.gz"


def load(path: Path) -> list[Row]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def save(rows: Iterable[Row], path: Path) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(row) + "\n" for row in rows)
    return path


def as_typed(row: Row, after_title: str = "") -> str:
    """The one string that an extractor gets. A whole paper already holds its title."""
    is_paper = row["source"].startswith(("journal-", "thesis-"))
    return row["text"] if is_paper or not row["title"] else f"{row['title']}{after_title}\n\n{row['text']}"


def yake_default() -> Peer:
    """It gets a full stop after the title, or its phrases would run on into the text."""
    import yake

    extractor = yake.KeywordExtractor(lan="id", top=10)
    return lambda row: [phrase for phrase, _ in extractor.extract_keywords(as_typed(row, "."))]


def yake_tuned() -> Peer:
    """Its best setting: up to two words, Tala's stop list, lower case, and a full stop after the title."""
    import yake

    extractor = yake.KeywordExtractor(lan="id", n=2, top=10, stopwords=set(TALA.read_text().split()))
    return lambda row: [phrase for phrase, _ in extractor.extract_keywords(as_typed(row, ".").lower())]


def yake_rust() -> Peer:
    from yake_rust import Yake

    extractor = Yake(stopwords=set(TALA.read_text().split()), ngrams=2)
    return lambda row: [phrase for phrase, _ in extractor.get_n_best(as_typed(row, ".").lower(), n=10)]


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n| {' | '.join(header)} |\n|{' --- |' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
