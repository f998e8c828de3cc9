import os
import re
import shutil
from pathlib import Path

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect, sync_playwright
from sample_files import paper_pdf, pdf_bytes

from kata_kunci import extract

CORPUS = Path(__file__).parents[2] / "corpus"
TEXT = "🌾🌾 " + (CORPUS / "padi.txt").read_text(encoding="utf-8")
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser, server):
    """The page, which must throw no error, open no dialog and ask no other site for anything."""
    faults = []

    def refuse(route):
        faults.append(route.request.url)
        route.abort()

    with browser.new_context(base_url=server.url, permissions=["clipboard-read", "clipboard-write"]) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.route(re.compile(f"^(?!{re.escape(server.url)}/)"), refuse)
        page.goto("/")
        yield page
    assert not faults


def paste(page, text):
    page.get_by_label("Judul dan teks").fill(text)
    page.get_by_role("button", name="Cari kata kunci").click()


def upload(page, name, content):
    page.locator("#files").set_input_files({"name": name, "mimeType": "application/octet-stream", "buffer": content})


def test_paste_change_how_many_remove_and_copy(page):
    paste(page, TEXT)
    listed = page.locator("#keywords .text")
    expect(listed).to_have_text([keyword.text for keyword in extract(TEXT)])
    ranking = extract(TEXT, top_k=12)
    texts = [keyword.text for keyword in ranking]
    page.locator("#count").fill("11")
    page.get_by_label("Tambah kata kunci").click()
    expect(listed).to_have_text(texts)
    assert page.locator("#marked").text_content() == TEXT
    covered = sorted({at for keyword in ranking for span in keyword.spans for at in range(*span)})
    assert "".join(page.locator("mark").all_text_contents()) == "".join(TEXT[at] for at in covered)

    page.get_by_label(f"Hapus {texts[0]}", exact=True).click()
    page.get_by_role("button", name="Salin").click()
    expect(page.locator("#copy")).to_contain_text("Tersalin")
    assert page.evaluate("navigator.clipboard.readText()") == f"Kata kunci: {', '.join(texts[1:])}"
    page.get_by_role("button", name="Kembalikan").click()
    expect(listed).to_have_text(texts)


def test_the_keyboard_alone_is_enough_and_a_phone_needs_no_sideways_scrolling(page):
    page.set_viewport_size({"width": 340, "height": 700})
    page.keyboard.press("Tab")
    page.keyboard.insert_text(f"{TEXT} {'x' * 200}")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#keywords-heading")).to_be_focused()
    count = page.locator("#keywords li").count()
    for key in ("Tab", "Tab", "Tab", "Enter", "Tab", "Enter", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#keywords li")).to_have_count(count - 1)
    assert page.evaluate("document.documentElement.scrollWidth") <= 340


def test_markup_in_a_text_or_a_file_name_stays_text(page):
    text = "Harga cabai naik. <script>alert(1)</script> <img src=x onerror=alert(2)> Petani cabai untung."
    upload(page, "<img src=x>.txt", text.encode())
    expect(page.locator("#source")).to_have_text("<img src=x>.txt")
    paste(page, text)
    expect(page.locator("#source")).to_have_text("Dalam teks")
    assert page.locator("#marked").text_content() == text
    assert page.locator("main script, main img").count() == 0


def test_a_dropped_pdf_shows_its_keywords_and_the_declared_ones(page):
    script = """(bytes) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], "artikel.pdf"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    page.evaluate(script, list(paper_pdf()))
    expect(page.locator("#declared")).to_contain_text("Tertulis dalam dokumen:")
    expect(page.locator("mark").first).to_be_visible()


def test_many_files_become_a_table_to_download(page, tmp_path):
    (tmp_path / "rusak.pdf").write_bytes(b"%PDF-1.4 cut")
    page.locator("#files").set_input_files([CORPUS / "padi.txt", tmp_path / "rusak.pdf", CORPUS / "batik.txt"])
    expect(page.locator("#rows tr")).to_have_count(2)
    expect(page.get_by_role("alert")).to_contain_text("rusak.pdf: Berkas ini rusak")
    page.get_by_label("Jumlah kata kunci per dokumen").select_option("3")
    with page.expect_download() as download:
        page.get_by_role("button", name="Unduh XLSX").click()
    download.value.save_as(tmp_path / "hasil.xlsx")
    _, padi, batik = load_workbook(tmp_path / "hasil.xlsx").active.values
    assert (padi[0], batik[0]) == ("padi.txt", "batik.txt")
    assert padi[2].split("; ") == [keyword.text for keyword in extract(CORPUS / "padi.txt", top_k=3)]


def test_errors_are_in_indonesian_and_the_text_is_not_lost(page):
    alert = page.get_by_role("alert")
    paste(page, "  ")
    expect(alert).to_contain_text("Teks masih kosong")
    paste(page, "yang dan di itu")
    expect(alert).to_contain_text("Tidak ada kata kunci")
    upload(page, "pindai.pdf", pdf_bytes([None]))
    expect(alert).to_contain_text("Jalankan OCR")
    page.route("**/api/extract", lambda route: route.abort())
    paste(page, TEXT)
    expect(alert).to_contain_text("masih berjalan")
    expect(page.get_by_label("Judul dan teks")).to_have_value(TEXT)


def test_the_api_docs_load_from_this_server_alone(page):
    page.get_by_role("link", name="Dokumentasi API").click()
    expect(page.locator(".opblock")).to_have_count(5)
