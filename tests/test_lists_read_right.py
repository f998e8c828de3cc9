"""Default lists as a reader wants them: whole terms, no padding, no repeats, and fit to paste."""

import re

import pytest
from everyday_texts import EVERYDAY
from hypothesis import given
from hypothesis import strategies as st

from kata_kunci import Document, extract, preprocess
from kata_kunci.training.recipe import read_recipe

WORD_LISTS = read_recipe().word_lists
THEFT = (
    "Polisi Tangkap Pencuri Motor di Bekasi\n\nPolisi menangkap AS (27), pelaku pencurian motor di sebuah rumah di "
    "Bekasi, Rabu. Pelaku menjual motor curian itu di pasar. Polisi menyita kunci T dari tangan pelaku."
)
BRAKES = (
    "Analisis Keausan Kampas pada Rem Tromol\n\nPenelitian ini mengukur keausan kampas pada rem tromol sepeda motor. "
    "Rem tromol diuji pada tiga beban. Hasil penelitian menunjukkan bahwa suhu tromol naik ketika rem ditahan lama, "
    "sehingga keausan kampas pada rem tromol bertambah."
)


def found(text, **options):
    return [keyword.text for keyword in extract(text, **options)]


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("Petani memakai sistem bagi hasil.", "bagi hasil"),
        ("Kami menonton Agak Laen kemarin.", "agak laen"),
        ("Saya tidak bisa masuk sejak pagi.", "tidak bisa masuk"),
        ("Kasus kekerasan dalam rumah tangga naik.", "kekerasan dalam rumah tangga"),
        ("Lomba 17 Agustus dimulai.", "17 agustus"),
        ("Badan Penyelenggara Jaminan Sosial Tenaga Kerja Daerah buka.", "jaminan sosial tenaga kerja daerah buka"),
    ],
)
def test_no_rule_keeps_a_real_term_from_the_model(text, phrase):
    assert phrase in preprocess(text).candidates


@given(st.lists(st.sampled_from([*WORD_LISTS["stopwords"], *["padi", "Jawa", "baginya", ","] * 60]), max_size=20))
def test_no_list_has_a_function_word_or_ends_in_a_joiner(words):
    for keyword in map(str.lower, found(" ".join(words), top_k=1000)):
        assert keyword not in WORD_LISTS["stopwords"]
        assert not {keyword.split()[0], keyword.split()[-1]} & set(WORD_LISTS["joiners"])


@pytest.mark.parametrize("text", ["Selamat pagi semuanya, terima kasih ya", "mantap gan", "wkwkwk iya bener banget"])
def test_a_text_without_a_subject_has_no_keywords(text):
    assert found(text) == []


def test_a_list_is_not_padded():
    assert found("Harga cabai naik.") == ["Harga cabai"]


def test_a_keyword_is_not_repeated_inside_another():
    keywords = [keyword.lower() for keyword in found(BRAKES)]
    assert "rem tromol" in keywords
    assert not {"rem", "tromol"} & set(keywords)
    assert "rem" in found(BRAKES, top_k=100)


def test_an_incidental_term_of_a_vocabulary_is_left_out():
    vocabulary = {"AS": "Amerika Serikat", "Rabu": "Rabu", "pencurian motor": "Curanmor"}
    assert found(THEFT, vocabulary=vocabulary) == ["Curanmor"]
    assert len(found(THEFT, vocabulary=vocabulary, top_k=5)) == 3


def test_a_closing_clitic_is_dropped():
    (battery,) = [keyword for keyword in extract("Hp ini baterainya cepat habis.") if "baterai" in keyword.text]
    assert (battery.text, battery.spans) == ("baterai", ((7, 17),))


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        *[(adverb, adverb) for adverb in ("secukupnya", "sepuasnya", "seutuhnya", "sebesar-besarnya")],
        *[(slip, slip) for slip in ("pelayananya", "pengirimanya", "bikinya", "makananya", "bahanya")],
        *[(f"{noun}nya", noun) for noun in ("tema", "harga", "rasa", "sarana", "pelayanan", "ikan")],
        *[(f"{noun}nya", noun) for noun in ("sepeda", "setoran", "sekolah", "sepatu", "seragam", "sertifikat")],
    ],
)
def test_nya_is_dropped_only_where_a_word_is_left(written, shown):
    assert found(f"Garam dan {written}.", top_k=10, pattern="<.*>").count(shown) == 1


@pytest.mark.parametrize("title", [str.upper, lambda title: title.title().replace("Umkm", "UMKM")])
@pytest.mark.parametrize("body", [None, "", "Kami memakai data lima tahun."])
def test_a_phrase_from_a_heading_gets_its_usual_case(title, body):
    heading = title("valuasi saham untuk umkm di jawa barat")
    keywords = found(heading if body is None else Document(body, heading), top_k=10)
    assert {"valuasi saham", "UMKM", "Jawa Barat"} <= set(keywords)


def test_a_sentence_that_is_full_of_names_is_no_heading():
    text = "Laras Widyaningrum lahir di Blitar. Lulusan Sastra Indonesia Universitas Airlangga Surabaya."
    assert "Laras Widyaningrum" in found(text, top_k=20)


@pytest.mark.parametrize("negation", ["tidak", "gak", "Tdk"])
@pytest.mark.parametrize(
    ("text", "word"), [("Tempat nyaman dan {} bising", "bising"), ("Tol Cipali {} macet", "macet")]
)
def test_a_word_that_is_denied_is_no_keyword_by_itself(text, word, negation):
    assert word in found(text.format("sangat"))
    assert word not in found(text.format(negation))


@pytest.mark.parametrize(
    ("text", "addressed"),
    [
        ("Halo sobat otomotif! Di video ini kita bongkar karburator.", "sobat otomotif"),
        ("Hai Bunda, bubur bayi ini tanpa pengawet.", "Bunda"),
        ("Selamat malam, rekan-rekan pengurus. Iuran koperasi naik.", "rekan-rekan pengurus"),
    ],
)
def test_whom_a_text_greets_is_not_its_subject(text, addressed):
    assert found(text) and addressed not in found(text)


@pytest.mark.parametrize("greeting", ["Selamat pagi,", "Halo,", "halo", "Tadi pagi"])
def test_a_subject_may_follow_a_greeting(greeting):
    assert "jalan berlubang" in found(f"{greeting} jalan berlubang di Cibubur belum diperbaiki.")


def test_a_clause_is_no_keyword_but_a_term_may_hold_a_verb():
    assert not any("menolak" in keyword for keyword in found("Warga menolak tambang itu karena tambangnya liar."))
    assert any("membaca" in keyword for keyword in found("Upaya meningkatkan kemampuan membaca permulaan siswa"))


def test_a_handle_is_no_keyword():
    keywords = found("@budi_santoso jalan berlubang di Cibubur belum diperbaiki @pupr_jabar", top_k=50)
    assert keywords
    assert not any(re.fullmatch("budi_santoso|pupr_jabar", keyword) for keyword in keywords)


@pytest.mark.parametrize("subject", EVERYDAY)
def test_every_keyword_of_a_default_list_has_a_fair_chance(subject):
    scores = [keyword.score for keyword in extract(EVERYDAY[subject])]
    assert scores
    assert min(scores) > 0.06


def test_a_heading_of_one_word_gets_its_usual_case():
    assert "pengumuman" in found("PENGUMUMAN\n\nAir ledeng mati besok pagi.", top_k=10)


def test_a_long_list_holds_no_hopeless_fragment():
    for text, score in extract("Kami mohon maaf karena akan ada pemadaman listrik sejak pagi.", top_k=50):
        assert score >= 0.005 / 4 or not {text.split()[0], text.split()[-1]} & set(WORD_LISTS["stopwords"])
