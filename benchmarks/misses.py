"""Why authors' keywords are missing from the top five, on 100 dev documents drawn at random."""

import random
from collections import Counter

from common import as_typed, load, path_of, print_table

from kata_kunci import extract
from kata_kunci.evaluation.matching import normal

SAMPLE = {"Theses": 35, "Journals": 35, "News": 30}


def outcome(gold: str, text: str, ranking: list[str]) -> str:
    if gold in ranking[:5]:
        return "Found"
    if f" {gold} " not in f" {text} ":
        return "Not in the text"
    if any(f" {gold} " in f" {found} " for found in ranking[:5]):
        return "A longer phrase was chosen"
    if any(f" {found} " in f" {gold} " for found in ranking[:5]):
        return "A piece of it was chosen"
    if gold not in ranking:
        return "Never ranked"
    return "Ranked 6th to 10th" if gold in ranking[:10] else "Ranked below 10th"


def main() -> None:
    counts: dict[str, Counter[str]] = {kind: Counter() for kind in SAMPLE}
    for kind, size in SAMPLE.items():
        for row in random.Random(0).sample(load(path_of(kind, "dev")), size):
            text = as_typed(row)
            ranking = [normal(keyword.text) for keyword in extract(text, top_k=1000)]
            counts[kind].update(outcome(gold, normal(text), ranking) for gold in set(map(normal, row["keywords"])))
    totals = sum(counts.values(), Counter[str]())
    rows = (
        [name, *(own[name] for own in counts.values()), f"{count / totals.total():.0%}"]
        for name, count in totals.most_common()
    )
    print_table(["Authors' keywords", *SAMPLE, "Share"], rows)


if __name__ == "__main__":
    main()
