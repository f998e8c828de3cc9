"""Speed beside YAKE and yake-rust: throughput, single calls, cold start, two jobs, and memory. Use a quiet machine."""

import argparse
import compileall
import csv
import filecmp
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import psutil
from common import COMMAND, DATA, KINDS, Row, as_typed, load, path_of, print_table, yake_rust, yake_tuned

import kata_kunci
from kata_kunci import extract, extract_many

ROUNDS = 4
SETS = {"Posts and reviews": "everyday/", "Titles": "titles/", **KINDS}
YAKE_SCRIPT = """
import sys, yake
print(yake.KeywordExtractor(lan="id").extract_keywords(open(sys.argv[1], encoding="utf-8").read()))
"""


def main() -> None:
    parts = {"throughput": throughput, "cold": cold_start, "jobs": jobs, "memory": memory}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    for name in parser.parse_args().only:
        with tempfile.TemporaryDirectory() as folder:
            parts[name](Path(folder))


def throughput(_: Path) -> None:
    header = [
        "ms a document",
        "YAKE",
        "yake-rust",
        "`extract_many`",
        "× yake-rust",
        "× YAKE",
        "`extract`",
        "× yake-rust",
    ]
    print_table(header, map(race, SETS))


def rows_of(kind: str, split: str) -> list[Row]:
    return [row for row in load(DATA / f"{SETS[kind]}{split}.jsonl.gz") if row.get("kind") != "passage"]


def race(kind: str) -> list[str]:
    """The contestants take turns on each slice of the texts. This package sees no text twice."""
    slow, fast = yake_tuned(), yake_rust()
    warm_up = rows_of(kind, "dev")[:20]
    for row in warm_up:
        slow(row), fast(row), extract(as_typed(row))
    # A process's first full batch also pays for getting its memory.
    list(extract_many(map(as_typed, warm_up * 7)))
    batched, single = rows_of(kind, "test"), rows_of(kind, "dev")[20:]
    runs = [
        (lambda rows: list(map(slow, rows)), batched),
        (lambda rows: list(map(fast, rows)), batched),
        (lambda rows: list(extract_many(map(as_typed, rows))), batched),
        (lambda rows: list(map(fast, rows)), single),
        (lambda rows: [extract(as_typed(row)) for row in rows], single),
    ]
    seconds = [0.0] * len(runs)
    for turn in range(ROUNDS):
        for index, (run, rows) in enumerate(runs):
            start = time.perf_counter()
            run(rows[turn::ROUNDS])
            seconds[index] += (time.perf_counter() - start) / len(rows)
    yake, rust, many, rust_single, one = (1000 * value for value in seconds)
    figures = (yake, rust, many, rust / many, yake / many, one, rust_single / one)
    return [kind, *(f"{figure:.2f}" for figure in figures)]


def measure(command: list[str | Path], interval: float) -> tuple[float, float]:
    """Seconds, and the most memory seen in MB."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        peak = max(peak, process.memory_info().rss)
        time.sleep(interval)
    if process.returncode:
        sys.exit(f"failed: {command}")
    return time.perf_counter() - start, peak / 1e6


def compile_package() -> None:
    """pip compiles what it installs, as it has for YAKE, but not an editable checkout."""
    compileall.compile_dir(Path(kata_kunci.__file__).parent, quiet=1)


def cold_start(folder: Path) -> None:
    compile_package()
    paths = [folder / f"{number}.txt" for number in range(21)]
    for path, row in zip(paths, load(path_of("Theses", "test")), strict=False):
        path.write_text(as_typed(row), encoding="utf-8")
    commands = {"YAKE script": [sys.executable, "-c", YAKE_SCRIPT], "`kata-kunci extract`": [*COMMAND, "extract"]}
    runs = zip(*([measure([*command, path], 0.002) for command in commands.values()] for path in paths), strict=True)
    rows = [
        (name, median(run[0] for run in own), max(run[1] for run in own))
        for name, own in zip(commands, runs, strict=True)
    ]
    print_table(
        ["Cold start", "Seconds", "MB", "× YAKE"],
        ([name, f"{seconds:.3f}", f"{peak:.0f}", f"{rows[0][1] / seconds:.2f}"] for name, seconds, peak in rows),
    )


def jobs(folder: Path) -> None:
    corpus, outputs = DATA / "abstracts" / "train.jsonl.gz", [folder / "1.jsonl", folder / "2.jsonl"]
    one, two = (measure([*COMMAND, "extract", corpus, "--jobs", path.stem, "-o", path], 0.1)[0] for path in outputs)
    is_same = filecmp.cmp(outputs[0], outputs[1], shallow=False)
    print_table(
        ["", "1 job, s", "2 jobs, s", "Ratio", "Same output"],
        [["Training abstracts", f"{one:.1f}", f"{two:.1f}", f"{one / two:.2f}", is_same]],
    )


def memory(folder: Path) -> None:
    def line(count: int) -> list[str]:
        with (folder / "reviews.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("id", "text"), *islice(reviews(), count)])
        seconds, peak = measure([*COMMAND, "extract", file.name, "-o", folder / f"{count}.csv"], 0.1)
        return [f"{count:,}", f"{seconds:.0f}", f"{peak:.0f}"]

    print_table(["Reviews, CSV to CSV", "Seconds", "MB"], map(line, (10_000, 1_000_000)))


def reviews() -> Iterator[tuple[int, str]]:
    """Each has a word of its own, so that an unbounded cache would show."""
    texts = [row["text"] for row in rows_of("Posts and reviews", "train") if row["kind"] == "review"]
    letters = str.maketrans("0123456789", "abcdefghij")
    for number, text in enumerate(cycle(texts)):
        yield number, f"{text} kata{str(number).translate(letters)}nya"


if __name__ == "__main__":
    main()
