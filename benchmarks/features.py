"""What each method, option and file format costs, and how time and memory grow with a document's length."""

import csv
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import cycle, islice
from pathlib import Path

import docx
import openpyxl
import pypdfium2
from common import COMMAND, DATA, Row, as_typed, load, path_of, print_table
from speed import measure

from kata_kunci import Extractor, extract, read
from kata_kunci.options import METHODS
from kata_kunci.reading.corpus import read_corpus


def seconds(run: Callable[[], object]) -> float:
    """The best of three, which leaves out imports."""
    times = []
    for _ in range(3):
        start = time.perf_counter()
        run()
        times.append(time.perf_counter() - start)
    return min(times)


def options(rows: list[Row], vocabulary: list[str]) -> Iterator[list[str]]:
    texts = list(map(as_typed, rows))
    settings = {f'`method="{method}"`': {"method": method} for method in METHODS} | {
        "`top_k=100`": {"top_k": 100},
        "`ngram_range=(2, 3)`": {"ngram_range": (2, 3)},
        "`diversity=0.5`": {"diversity": 0.5},
        "`seeds`": {"seeds": ["energi", "lingkungan"]},
        "`pattern`": {"pattern": "<NOUN>+<ADJ>*"},
        f"`vocabulary` of {len(vocabulary):,}": {"vocabulary": vocabulary},
    }
    default: list[float] = []
    for name, setting in settings.items():
        extractor = Extractor(**setting)
        runs = (lambda e=extractor: list(e.extract_many(texts)), lambda e=extractor: list(map(e.extract, texts)))
        times = list(map(seconds, runs))
        if default:
            yield [name, *(f"{own / usual:.1f}" for own, usual in zip(times, default, strict=True))]
        default = default or times


def formats(rows: list[Row], folder: Path) -> Iterator[list[str]]:
    table = [["judul", "abstrak"], *([row["title"], "".join(filter(str.isprintable, row["text"]))] for row in rows)]
    workbook, sheet, delimited = openpyxl.Workbook(), folder / "table.xlsx", folder / "table.csv"
    for cells in table:
        workbook.active.append(cells)
    workbook.save(sheet)
    with delimited.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(table)
    pdfs, documents = (sorted((DATA / "files").glob(pattern)) for pattern in ("*.pdf", "*.docx"))
    pairs = {
        f"{len(pdfs)} PDFs": (
            lambda: [page.get_textpage().get_text_range() for path in pdfs for page in pypdfium2.PdfDocument(path)],
            lambda: list(map(read, pdfs)),
        ),
        f"{len(documents)} DOCX files": (
            lambda: [paragraph.text for path in documents for paragraph in docx.Document(str(path)).paragraphs],
            lambda: list(map(read, documents)),
        ),
        f"XLSX of {len(rows):,} rows": (
            lambda: list(openpyxl.load_workbook(sheet, read_only=True).active.values),
            lambda: list(read_corpus(sheet)),
        ),
        f"CSV of {len(rows):,} rows": (
            lambda: list(csv.reader(delimited.read_text(encoding="utf-8").splitlines())),
            lambda: list(read_corpus(delimited)),
        ),
    }
    for name, runs in pairs.items():
        library, ours = map(seconds, runs)
        yield [name, f"{1000 * library:.0f}", f"{1000 * ours:.0f}", f"{ours / library:.1f}"]


def lengths(rows: list[Row], folder: Path) -> Iterator[list[str]]:
    for count in (4_000, 40_000, 400_000):
        text = " ".join(islice(cycle(word for row in rows for word in f"{row['text']}\n\n".split(" ")), count))
        path = folder / "long.txt"
        path.write_text(text, encoding="utf-8")
        cold, peak = measure([*COMMAND, "extract", path], 0.002)
        yield [f"{count:,}", f"{1000 * seconds(lambda text=text: extract(text)):.0f}", f"{cold:.2f}", f"{peak:.0f}"]


def main() -> None:
    training = load(DATA / "abstracts" / "train.jsonl.gz")
    vocabulary = list(dict.fromkeys(keyword.lower() for row in training for keyword in row["keywords"]))[:100_000]
    rows = load(path_of("Theses", "test"))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        print_table(["Time, against the default's", "`extract_many`", "`extract`"], options(rows[:200], vocabulary))
        print_table(["Reading, ms", "A library alone", "kata_kunci", "Ratio"], formats(rows, folder))
        print_table(["Words in one document", "`extract`, ms", "Command, s", "MB"], lengths(training[:2000], folder))


if __name__ == "__main__":
    main()
