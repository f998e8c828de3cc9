import io
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from openpyxl import load_workbook
from sample_tables import HEADER, ROWS, load_csv, numbered_corpus, save_csv, save_xlsx

from kata_kunci import extract, read
from kata_kunci.cli import main

PAPER = (
    "Irigasi Tetes untuk Bawang Merah\n\n"
    "Irigasi tetes menghemat air pada budi daya bawang merah di lahan kering. Petani bawang merah yang memakai "
    "irigasi tetes memanen umbi lebih besar, dan biaya pompa air turun.\n\n"
    "Kata kunci: irigasi tetes, hortikultura\n"
)
COMMAND = [sys.executable, "-m", "kata_kunci", "extract"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.txt").write_text(PAPER, encoding="utf-8")


@pytest.fixture
def cli(capsys):
    def run(*arguments, status=0):
        assert main(["extract", *map(str, arguments)]) == status
        return capsys.readouterr()

    return run


@pytest.fixture
def texts(cli):
    def run(*arguments):
        (document,) = json.loads(cli("a.txt", "--format", "json", *arguments).out)
        return [keyword["text"].lower() for keyword in document["keywords"]]

    return run


def test_jsonl_is_what_the_library_gives(cli):
    keywords = [{"text": k.text, "score": k.score, "spans": list(map(list, k.spans))} for k in extract(read("a.txt"))]
    out, err = cli("a.txt", "--format", "jsonl")
    assert json.loads(out) == {"id": "a.txt", "keywords": keywords, "declared": ["irigasi tetes", "hortikultura"]}
    assert keywords
    assert not err


@pytest.mark.parametrize("arguments", [["-"], []])
def test_standard_input_is_read_as_a_file_is(cli, monkeypatch, arguments):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(PAPER.encode("utf-16"))))
    assert cli(*arguments).out == cli("a.txt").out.replace("a.txt", "-")


def test_each_failure_is_named_and_the_rest_is_written(cli):
    Path("biner.txt").write_bytes(b"\0\1\2" * 50)
    Path("kosong").mkdir()
    save_csv(Path("b.csv"), [["isi"], ["Banjir merendam sawah."]])
    err = cli("hilang.txt", "biner.txt", "kosong", "a.txt", "b.csv", "-o", "hasil.json", status=1).err
    assert all(cause in err for cause in ("hilang.txt does not exist", "biner.txt is a binary", "kosong: the corpus"))
    assert [document["id"] for document in json.loads(Path("hasil.json").read_bytes())] == ["a.txt", "b.csv:1"]
    assert not list(Path().glob("*.partial"))


def test_a_run_with_no_result_keeps_the_earlier_output(cli):
    Path("hasil.csv").write_text("lama")
    save_csv(Path("b.csv"), [["nama"], ["Sari"]])
    assert cli("b.csv", "-o", "hasil.csv", status=1).err.count("--text-column") == 1
    assert Path("hasil.csv").read_text() == "lama"


def test_foreign_text_gets_a_notice(cli):
    Path("en.txt").write_text("The flood of the river is a threat to the farms that are in the valley. " * 4)
    assert "en.txt does not look Indonesian" in cli("en.txt").err


def test_spreadsheets_gain_one_column(cli):
    cli(save_xlsx(Path("b.xlsx")), "-o", "hasil.xlsx", "-k", 2)
    cli("b.xlsx", "-o", "hasil.csv", "-k", 2)
    rows = load_csv(Path("hasil.csv"))
    assert [row[:-1] for row in rows] == [HEADER, *ROWS]
    assert rows[2][-1] == "; ".join(keyword.text for keyword in extract(ROWS[1][2], title=ROWS[1][1], top_k=2))
    assert [[cell or "" for cell in row] for row in load_workbook("hasil.xlsx").active.values] == rows


def test_a_failed_row_stays_in_the_table(cli):
    Path("b.csv").write_text("id,isi\n1,teh, gula\n2,Fotosintesis\n")
    cli("b.csv", "-o", "hasil.csv", status=1)
    assert load_csv(Path("hasil.csv"))[1:] == [["1", "teh", " gula"], ["2", "Fotosintesis", "", "Fotosintesis"]]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("a.txt -o ./a.txt", "one of the inputs"),
        (". -o a.txt", "one of the inputs"),
        ("b.txt --exclude a.txt -o a.txt", "one of the inputs"),
        ("a.txt -o tiada/hasil.csv", "no folder"),
        ("a.txt -o hasil.xls", ".xlsx"),
        ("a.txt --format xlsx", "-o FILE.xlsx"),
        ("a.txt --format csv -o hasil.xlsx", "workbook"),
        ("a.txt --resume", "-o FILE"),
        ("a.txt --highlight --format json", "FILE.html"),
        (". --title Padi", "single document"),
        ("a.txt --stopwords hilang.txt", "does not exist"),
        ("a.txt --diversity 2", "diversity"),
    ],
)
def test_wrong_calls(cli, arguments, cause):
    assert cause in cli(*arguments.split(), status=2).err
    assert [path.read_text(encoding="utf-8") for path in Path().iterdir()] == [PAPER]


def test_steering(texts):
    Path("istilah.csv").write_text("sinonim,baku\nbawang merah,Allium cepa\n")
    Path("henti.txt").write_text("bawang\nmerah\n")
    assert "irigasi tetes" in texts("-k", 9)
    assert "irigasi tetes" not in texts("-k", 9, "--exclude", "Irigasi Tetes, umbi")
    assert "bawang merah" not in texts("-k", 9, "--stopwords", "henti.txt")
    assert {len(text.split()) for text in texts("-k", 9, "--ngram-range", 1, 1)} == {1}
    assert texts("--vocabulary", "istilah.csv") == ["allium cepa"]
    assert texts("--min-score", 1) == []


def test_title(cli):
    assert cli("a.txt", "--title", "Pompa Air").out.startswith("a.txt: Pompa Air\n")


def test_explain(cli):
    keywords = json.loads(cli("a.txt", "--explain", "-k", 9, "--format", "jsonl").out)["keywords"]
    (evidence,) = (keyword for keyword in keywords if keyword["text"].lower() == "irigasi tetes")
    assert (evidence["count"], evidence["in_title"]) == (3, True)
    assert "keyphraseness" in cli("a.txt", "--explain").out


def test_highlight(cli):
    Path("b.txt").write_text("Fotosintesis <script>")
    assert "mFotosintesis\x1b[0m" in cli("b.txt", "--highlight", "-k", 5).out
    cli("b.txt", "--highlight", "-k", 5, "-o", "b.html")
    page = Path("b.html").read_text(encoding="utf-8")
    assert ">Fotosintesis</mark>" in page
    assert "<script>" not in page


def test_summary(cli):
    save_csv(Path("b.csv"), [["isi"], ["Irigasi"], ["fotosintesis"], ["irigasi"]])
    assert cli("b.csv", "--summary", "--format", "csv").out == "keyword,documents\r\nIrigasi,2\r\nfotosintesis,1\r\n"


def test_two_jobs_give_the_same_output(cli):
    inputs = [numbered_corpus(Path("b.jsonl"), 600), "a.txt", "hilang.txt", "--format", "jsonl"]
    assert cli(*inputs, "--jobs", 2, status=1) == cli(*inputs, status=1)


@pytest.mark.skipif(os.name == "nt", reason="POSIX signals")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_an_interrupted_run_resumes(cli, stop):
    # The run cannot finish first: its last input is a pipe that nobody writes to.
    os.mkfifo("b.txt")
    arguments = [numbered_corpus(Path("b.jsonl"), 700), "b.txt", "-o", "hasil.jsonl"]
    journal = Path("hasil.jsonl.partial")
    with subprocess.Popen([*COMMAND, *arguments], stderr=subprocess.PIPE, text=True) as process:
        while process.poll() is None and not (journal.exists() and journal.stat().st_size > 1000):
            time.sleep(0.02)
        process.send_signal(getattr(signal, stop))
        assert "Traceback" not in process.stderr.read()
    assert not Path("hasil.jsonl").exists()
    assert "have changed" in cli(*arguments, "--resume", "-k", 1, status=2).err

    Path("b.txt").unlink()
    assert "resuming after" in cli(*arguments, "--resume", status=1).err
    assert Path("hasil.jsonl").read_text(encoding="utf-8") == cli("b.jsonl", "--format", "jsonl").out
    assert not journal.exists()


def test_one_text_file_imports_no_machinery():
    code = "import sys; from kata_kunci.cli import main; main(['extract', 'a.txt']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.splitlines()[-1]
    assert not {b"tqdm", b"openpyxl", b"csv", b"multiprocessing", b"concurrent.futures"} & set(loaded.split())


def test_a_gold_file_is_never_replaced(cli):
    Path("a.key").write_text("irigasi")
    cli(".", "-o", "a.key", "--format", "csv", status=2)
    assert Path("a.key").read_text() == "irigasi"


def test_naming_a_column_that_is_not_there_is_a_wrong_call_unless_something_was_done(cli):
    save_csv(Path("b.csv"), [["abstrak"], ["Padi tumbuh."]])
    assert '"foo"' in cli("b.csv", "--text-column", "foo", status=2).err
    assert "a.txt" in cli("a.txt", "b.csv", "--text-column", "foo", status=1).out


def test_a_plain_text_loads_no_reader_or_writer_of_other_formats():
    code = "import sys; from kata_kunci.cli import main; main(['extract', 'a.txt']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"html", "csv", "lxml", "kata_kunci.highlighting", "kata_kunci.reading.corpus.table"} & set(loaded)
