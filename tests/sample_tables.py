"""A small corpus, and ways to save it."""

import csv
import io
import json

from openpyxl import Workbook

HEADER = ["id", "judul", "abstrak", "kata kunci"]
ROWS = [
    ["a1", "Kafé dan Kopi Luwak", "Kafé itu menjual “kopi luwak”, teh; dan roti.", "kopi luwak; kafé"],
    ["a2", "Banjir Rob", 'Banjir rob merendam sawah.\nWarga "mengungsi" ke balai desa.', "banjir rob, sawah"],
    ["a3", "Irigasi Sawah", "Saluran irigasi sawah rusak berat.", ""],
]
OBJECTS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]


def save_csv(path, rows=(HEADER, *ROWS), *, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    path.write_bytes(text.getvalue().encode(encoding))
    return path


def load_csv(path, **dialect):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, **dialect))


def workbook(rows=(HEADER, *ROWS)):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    return book


def save_xlsx(path, rows=(HEADER, *ROWS)):
    workbook(rows).save(path)
    return path


def save_jsonl(path, objects=OBJECTS):
    path.write_text("".join(json.dumps(value) + "\n" for value in objects), encoding="utf-8")
    return path


def numbered_corpus(path, count):
    crops = ["padi", "jagung", "kedelai", "cabai", "bawang merah", "kopi arabika", "kelapa sawit"]
    texts = (f"Petani {crops[n % 7]} memanen {crops[n % 5]} di lahan gambut." for n in range(count))
    return save_jsonl(path, ({"id": n, "text": text} for n, text in enumerate(texts)))
