"""What adapting does: the shipped model on journals, and a model that knows only abstracts on 500 news articles."""

import argparse
import random
import tempfile
import time
from pathlib import Path

from common import DATA, load, path_of, print_table, save

from kata_kunci import evaluate
from kata_kunci.training import train


def adapt(model: Path | None, corpus: Path, test: Path, output: Path) -> list[str]:
    start = time.perf_counter()
    train(corpus, output, model=model)
    seconds = time.perf_counter() - start
    return [
        *(f"{100 * evaluate(test, model=folder)['hybrid'].macro('f1@5'):.1f}" for folder in (model, output)),
        f"{seconds:.0f}",
    ]


def journals(folder: Path) -> list[str]:
    corpus, test = path_of("Journals", "dev"), path_of("Journals", "test")
    return ["Shipped model, on journals-dev", *adapt(None, corpus, test, folder / "journals")]


def news(folder: Path) -> list[str]:
    abstracts, dev = DATA / "abstracts" / "train.jsonl.gz", path_of("Theses", "dev")
    train(abstracts, folder / "abstracts", dev=dev, from_scratch=True, hyperparameters={"epochs": 1})
    articles = save(random.Random(0).sample(load(path_of("News", "train")), 500), folder / "news.jsonl")
    figures = adapt(folder / "abstracts", articles, path_of("News", "test"), folder / "news")
    return ["Abstracts alone, on 500 news articles", *figures]


def main() -> None:
    parts = {"journals": journals, "news": news}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    with tempfile.TemporaryDirectory() as folder:
        rows = (parts[name](Path(folder)) for name in parser.parse_args().only)
        print_table(["Adapting", "Test F1@5 before", "After", "Seconds"], rows)


if __name__ == "__main__":
    main()
