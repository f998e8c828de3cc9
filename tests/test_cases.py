"""Inputs that trip keyword extractors."""

import json
import multiprocessing
import os
import re
import subprocess
import sys
import textwrap
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from everyday_texts import EVERYDAY

from kata_kunci import Extractor, extract, extract_many, preprocess


def found(text, top_k=50, **options):
    return [keyword.text for keyword in extract(text, top_k=top_k, **options)]


def holds(keywords, phrase):
    return any(f" {phrase} " in f" {keyword} " for keyword in keywords)


def python(code, *arguments, **environment):
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, check=True).stdout


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("text", ["", "  \n", "yang dan di itu", "?!... ---", "Hasil penelitian ini."])
def test_text_without_content_has_no_keywords(text):
    assert extract(text) == []


def test_one_word():
    assert found("Fotosintesis", None) == ["Fotosintesis"]


def test_large_top_k_gives_what_there_is_once():
    keywords = found("Banjir merendam sawah.")
    assert holds(keywords, "Banjir") and holds(keywords, "sawah")
    assert len(set(keywords)) == len(keywords)


def test_names_with_digits_stay_whole():
    keywords = found("Algoritma C4.5 memetakan kasus COVID-19 pada era industri 4.0.")
    assert all(holds(keywords, phrase) for phrase in ("C4.5", "COVID-19", "industri 4.0"))
    assert not any(holds(keywords, piece) for piece in ("C4", "19", "industri 4"))


def test_prices_counts_and_addresses_are_no_keywords():
    keywords = found(
        "Dijual sepeda lipat Rp1.500.000, stok 25. Hubungi 0812-0000-0000, budi@contoh.co.id atau "
        "https://toko.example/lapak-budi, atau datang ke Jl. Melati Raya No. 5."
    )
    assert holds(keywords, "sepeda lipat")
    assert not re.search(r"\d|Rp|budi|contoh|https|example|lapak|Melati", " ".join(keywords))


def test_a_doubled_word_is_not_its_half():
    keywords = extract("Peternak laba-laba meraih laba. Laba-laba dijual ke kolektor.", top_k=50)
    spans = {keyword.text.lower(): keyword.spans for keyword in keywords}
    assert spans["laba-laba"] == ((9, 18), (32, 41))
    assert spans["laba"] == ((26, 30),)


def test_signs_inside_names():
    keywords = found("Tim R&D membuat aplikasi Al-Qur'an dengan C++.")
    assert all(holds(keywords, name) for name in ("R&D", "Al-Qur'an", "C++"))


def test_keywords_are_runs_of_the_text():
    text = "Petani menanam padi dan jagung di ladang."
    assert found(text) and all(keyword in text for keyword in found(text))


def test_no_keyword_crosses_a_title_or_sentence_end():
    candidates = preprocess("Laporan Cuaca\nHujan merusak jembatan. Warga mengungsi.").candidates
    assert "laporan cuaca" in candidates
    assert not holds(candidates, "cuaca hujan") and not holds(candidates, "jembatan warga")


PARAGRAPH = (
    "Penelitian ini menerapkan metode peramalan dengan jaringan saraf tiruan untuk menduga curah hujan di Jawa "
    "Barat dan membandingkannya dengan pembelajaran mesin klasik. Jaringan saraf tiruan dilatih dengan data Badan "
    "Meteorologi Klimatologi dan Geofisika. Pembelajaran mesin klasik kalah teliti dalam menduga curah hujan."
)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", " \n"])
@pytest.mark.parametrize("width", [45, 52, 60, 72, 80, 100])
def test_wrapping_changes_nothing(width, line_end):
    wrapped = line_end.join(textwrap.wrap(PARAGRAPH, width))
    assert list(map(tuple, extract(wrapped, top_k=20))) == list(map(tuple, extract(PARAGRAPH, top_k=20)))


@pytest.mark.parametrize(
    "broken", ["pembela-\njaran", "pembela\u00adjaran", "pembela\u00ad\njaran", "pembela- \r\njaran"]
)
def test_a_word_broken_over_lines_is_whole(broken):
    text = PARAGRAPH.replace("pembelajaran", broken).replace("jaringan saraf", "jaringan\nsaraf")
    assert found(text, 20) == found(PARAGRAPH, 20)


def test_sentence_ends():
    sentences = preprocess("Dr. Sari meneliti gizi buruk.Hasilnya dimuat di jurnal.").sentences
    assert sentences == [["dr", "sari", "meneliti", "gizi", "buruk"], ["hasilnya", "dimuat", "di", "jurnal"]]


def test_case_and_clitic_variants_share_an_entry():
    keywords = extract("Anggaran dipangkas. Dewan menolak anggaran itu karena anggarannya kecil.", top_k=50)
    (entry,) = [keyword for keyword in keywords if keyword.text.lower() in ("anggaran", "anggarannya")]
    assert (entry.text, entry.spans) == ("anggaran", ((0, 8), (34, 42), (54, 65)))


def test_words_with_one_stem_stay_apart():
    keywords = found("Sektor perbankan menyumbang perban untuk korban gempa.")
    assert holds(keywords, "perbankan") and holds(keywords, "perban")


def test_stems_are_never_shown():
    keywords = found("Pembelajaran daring mengubah penilaian siswa.")
    assert "Pembelajaran daring" in keywords and not holds(keywords, "ajar")


def test_acronyms_keep_their_capitals():
    keywords = found("UMKM memakai QRIS untuk membayar iuran BPJS.")
    assert all(holds(keywords, acronym) for acronym in ("UMKM", "QRIS", "BPJS"))


def test_spans_index_the_original_string():
    text = "☕ Kopi  Gayo diekspor.\nHarga kopi Gayo naik."
    (keyword,) = [keyword for keyword in extract(text, top_k=50) if keyword.text.lower() == "kopi gayo"]
    assert [text[start:end] for start, end in keyword.spans] == ["Kopi  Gayo", "kopi Gayo"]


def test_hash_seed_changes_nothing():
    code = "from kata_kunci import extract; print(extract('Mangga, jeruk, pisang, salak.', top_k=4))"
    (output,) = {python(code, PYTHONHASHSEED=seed) for seed in ("1", "2", "3")}
    assert b"pisang" in output


def test_a_batch_equals_single_calls():
    batch = ["Harga cabai naik.", "", "Nelayan menangkap tuna."]
    assert list(extract_many(batch)) == [extract(text) for text in batch]


def test_huge_repetitive_input():
    assert max(len(keyword.spans) for keyword in extract("Irigasi sawah rusak berat. " * 60000)) == 60000
    assert extract("a" * 1_000_000) == []


def test_processes_and_threads_agree(texts):
    expected = [extract(text, exclude=["padi"]) for text in texts]
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert list(pool.map(Extractor(exclude=["padi"]).extract, texts)) == expected
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(Extractor(exclude=["padi"]).extract, texts * 4)) == expected * 4


def test_threads_from_the_first_call_of_a_process():
    code = """
from concurrent.futures import ThreadPoolExecutor
from kata_kunci import Extractor
print(len({tuple(result) for result in ThreadPoolExecutor(8).map(Extractor().extract, ["Kafé menjual kopinya."] * 32)}))
"""
    assert python(code).strip() == b"1"


def test_encodings_under_the_c_locale(tmp_path):
    encodings = ("utf-8", "utf-8-sig", "utf-16", "cp1252")
    for encoding in encodings:
        (tmp_path / f"{encoding}.txt").write_text("Kafé itu menjual “kopi luwak”.", encoding=encoding)
    code = "from kata_kunci.cli import main; main()"
    output = python(code, "extract", tmp_path, "--format", "json", LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    results = [[keyword["text"] for keyword in result["keywords"]] for result in json.loads(output)]
    assert results == results[:1] * len(encodings)
    assert {"Kafé", "kopi luwak"} <= set(results[0])


def test_no_network_no_home_and_no_heavy_import(tmp_path):
    code = """
import sys
def refuse(event, arguments):
    assert not event.startswith("socket."), event
sys.addaudithook(refuse)
from kata_kunci import extract
print(extract("Fotosintesis")[0].text, sorted({"torch", "nltk", "sklearn", "scipy", "pandas"} & set(sys.modules)))
"""
    tmp_path.chmod(0o500)
    output = python(code, HOME=str(tmp_path), USERPROFILE=str(tmp_path), XDG_CACHE_HOME=str(tmp_path))
    assert output.strip() == b"Fotosintesis []"
    assert list(tmp_path.iterdir()) == []


def test_vocabulary_matches_in_any_case():
    vocabulary = ["danau toba", "WISATAWAN"]
    assert set(found("Wisatawan memadati Danau Toba.", None, vocabulary=vocabulary)) == set(vocabulary)


def test_exclude_takes_whole_phrases():
    keywords = found("Rumah sakit membangun rumah singgah.", exclude=["rumah sakit"])
    assert "rumah singgah" in keywords and "Rumah sakit" not in keywords


@pytest.mark.parametrize(
    ("text", "silly"),
    [
        ("Campur tepung beras. Cabut kabel listrik.", "campur|cabut"),
        ("Gempa Guncang Cianjur\n\nHarga cabai rawit hijau naik.", "guncang|naik"),
        ("Selamat siang, saudara-saudara warga RT 04. Hasilnya dimuat di koran.", "selamat|saudara|rt 04|hasil"),
        ("Dewan menolak anggaran itu karena anggarannya kecil.", "menolak|kecil"),
        ("Kami optimistis, dan koper itu awet.", "optimistis|awet"),
        ("Gulingkan di atas kelapa parut. Barangnya udah nyampe.", "gulingkan|nyampe"),
        ("Bandung, 12 Maret 2024\n\nAnak saya sakit cacar air.", "bandung|maret"),
        ("Pameran Batik\n\nSolo, 3 Mei 2025 - Perajin memamerkan batik tulis.", "solo|mei"),
        ("Jembatan ditutup hingga jalan kering.", "hingga"),
    ],
)
def test_commands_clauses_and_greetings_are_no_keywords(text, silly):
    keywords = found(text, None)
    assert keywords and not re.search(silly, " ".join(keywords).lower())


@pytest.mark.parametrize("phrase", ["kata sandi", "kerja bakti"])
def test_a_common_word_is_not_cut_from_its_only_phrase(phrase):
    keywords = [keyword.lower() for keyword in found(EVERYDAY[phrase])]
    assert phrase in keywords and phrase.split()[1] not in keywords


def test_a_term_may_end_with_a_stopword():
    assert holds(found("Tegangan pelat dihitung dengan metode elemen hingga.", None), "elemen hingga")


def test_spellings_that_differ_in_a_space_take_one_place():
    keywords = found("Media audio visual, media audio-visual, audiovisual. Jasa Marga, Jasamarga.")
    letters = [re.sub(r"\W", "", keyword.lower()) for keyword in keywords]
    assert "jasamarga" in letters and len(set(letters)) == len(letters)


@pytest.mark.parametrize("subject", EVERYDAY)
def test_everyday_texts_find_their_subject(subject):
    keywords = [keyword.lower() for keyword in found(EVERYDAY[subject], 10)]
    assert holds(keywords, subject)
    assert not set(keywords) & {"kompas", "antara", "baca", "menangkap", "membahas", "banget", "wkwk", "haluskan"}
