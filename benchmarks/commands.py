"""Every command from start to end, on a small and a large input, and every catalogue format read and written back."""

import argparse
import csv
import shutil
import tempfile
import time
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

from catalogues import export, work_of
from common import COMMAND, DATA, Row, load, print_table
from sample_catalogues import EXPORTS
from speed import compile_package, measure

from kata_kunci.reading.corpus import USUAL_COLUMNS
from kata_kunci.writing.catalogues import Transfer, output_suffix
from kata_kunci.writing.catalogues.change import Change

SMALL, LARGE, RECORDS = 100, 10_000, 3_000
PAPER_SHARE = 10


def table(path: Path, rows: list[Row], count: int, *, tagged: int = 1) -> Path:
    """A CSV file in which one row of every `tagged` has its keywords, or none for 0."""
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "title", "text", "keywords"])
        for number, row in enumerate(islice(cycle(rows), count)):
            keywords = row["keywords"] if tagged and number % tagged == 0 else []
            writer.writerow([number, row["title"], row["text"], "; ".join(keywords)])
    return path


def calls(count: int, folder: Path) -> dict[str, list[str | Path]]:
    def rows(*names: str) -> list[Row]:
        return [row for name in names for row in load(DATA / f"{name}.jsonl.gz")]

    theses, news = rows("abstracts/train")[::5], rows("outlet/archive", "outlet/dev", "outlet/test", "outlet/train")
    kinds = {
        "posts": [row for row in rows("everyday/train") if row["kind"] != "passage"],
        "titles": [row | {"text": ""} for row in theses if row["title"]],
        "abstracts": theses,
        "news": news,
    }
    files = {kind: table(folder / f"{kind}.csv", own, count) for kind, own in kinds.items()}
    papers = table(folder / "papers.csv", rows("papers/dev", "papers/test"), count // PAPER_SHARE)
    untagged, halved = (table(folder / f"{n}.csv", theses, count, tagged=n) for n in (0, 2))
    out, learned = folder / "out.csv", folder / f"learned-{count}"
    return {
        **{f"`extract`, {kind}": ["extract", path, "-o", out] for kind, path in files.items()},
        "`extract`, a tenth as many papers": ["extract", papers, "-o", out],
        "`extract`, abstracts to XLSX": ["extract", untagged, "-o", folder / "out.xlsx"],
        "`learn`, news": ["learn", files["news"], "-o", learned],
        "`extract`, news with that model": ["extract", files["news"], "--model", learned, "-o", out],
        "`terms`": ["terms", files["abstracts"], "-o", folder / "terms.csv"],
        "`fill`, half of them empty": ["fill", halved, "-o", out],
        "`topics`, with the report": ["topics", untagged, "-o", folder / "topics.html"],
        "`evaluate`": ["evaluate", files["abstracts"]],
    }


def commands(folder: Path) -> None:
    def lines() -> Iterator[list[str]]:
        for size in ("small", "large"):
            (folder / size).mkdir()
        small, large = calls(SMALL, folder / "small"), calls(LARGE, folder / "large")
        for name, call in large.items():
            (few, _), (many, peak) = (measure([*COMMAND, *arguments], 0.01) for arguments in (small[name], call))
            two = "" if call[0] == "learn" else f"{measure([*COMMAND, *call, '--jobs', '2'], 0.01)[0]:.1f}"
            yield [name, f"{few:.2f}", f"{many:.1f}", two, f"{peak:.0f}"]

    print_table(["Seconds", f"{SMALL} rows", f"{LARGE:,} rows", "With `--jobs 2`", "MB"], lines())


def documents(folder: Path) -> None:
    files = [Path(shutil.copy(path, folder)) for path in sorted((DATA / "files").glob("[0-9]*"))]
    runs = {
        "`--help`": ["--help"],
        "`extract` on one PDF": ["extract", files[0]],
        f"`extract` on a folder of {len(files)} PDF and DOCX files": ["extract", folder],
    }
    figures = {name: measure([*COMMAND, *arguments], 0.002) for name, arguments in runs.items()}
    print_table(["Command", "Seconds", "MB"], ([name, f"{s:.2f}", f"{mb:.0f}"] for name, (s, mb) in figures.items()))


def formats(folder: Path) -> None:
    works = [work_of(row, is_emptied=True) for row in load(DATA / "abstracts" / "train.jsonl.gz")[:RECORDS]]

    def line(name: str) -> list[str]:
        path = export(folder, name, works)
        output = folder / f"out{output_suffix(path)}"
        transfer, start = Transfer(path, output, USUAL_COLUMNS), time.perf_counter()
        changes = {key: Change(["kata kunci", "contoh"]) for key, _ in transfer.entries()}
        read = time.perf_counter()
        transfer.write(changes, output)
        times = (read - start, time.perf_counter() - read)
        written_as = "itself" if transfer.keeps_format else output.suffix
        return [name, *(f"{1000 * seconds / len(changes):.2f}" for seconds in times), written_as]

    print_table(["ms a record", "Reading", "Writing", "As"], map(line, EXPORTS))


def main() -> None:
    parts = {"commands": commands, "documents": documents, "formats": formats}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    compile_package()
    for name in parser.parse_args().only:
        with tempfile.TemporaryDirectory() as folder:
            parts[name](Path(folder))


if __name__ == "__main__":
    main()
