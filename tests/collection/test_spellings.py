"""Which keywords are joined, and under which spelling."""

from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kata_kunci import Document
from kata_kunci.collection.spellings import Usage, join_variants
from kata_kunci.collection.spellings.acronyms import definitions
from kata_kunci.selection.renaming import Renamer


def joined(*documents):
    """Each document is a keyword, or a keyword and a text."""
    usage = Usage()
    for document in documents:
        keyword, text = (document, "") if isinstance(document, str) else document
        usage.add([keyword], Document(text))
    return join_variants(usage)


def renamer(*documents):
    return Renamer.of(joined(*documents))


def pairs(text):
    return [pair.strip().split("/") for pair in text.split(",")]


@pytest.mark.parametrize(
    ("common", "standard"),
    pairs(
        """efektifitas/efektivitas, praktek/praktik, hipotesa/hipotesis, analisa data/analisis data, resiko/risiko,
        apotik/apotek, kwalitas/kualitas, obyek wisata/objek wisata, ijin usaha/izin usaha, jaman/zaman, nafas/napas,
        propinsi/provinsi, tehnik/teknik, sistim/sistem, metoda/metode, komoditi/komoditas, karir/karier, cabe/cabai,
        standarisasi/standardisasi, kelembaban/kelembapan, aqidah/akidah, sholat/salat, nasehat/nasihat,
        kongkrit/konkret, prilaku/perilaku, managemen/manajemen, antrian/antrean, frekwensi/frekuensi, azas/asas,
        berfikir kritis/berpikir kritis, diagnosa/diagnosis, kuisioner/kuesioner, hakekat/hakikat, teoritis/teoretis,
        sumberdaya/sumber daya, kerjasama/kerja sama, pasca panen/pascapanen, anti-bakteri/antibakteri,
        anak anak/anak-anak, olah raga/olahraga, kinerjanya/kinerja, tanggung-jawab/tanggung jawab"""
    ),
)
def test_the_standard_spelling_wins_even_when_it_is_rarer(common, standard):
    assert renamer(common, common, common.title(), standard).names([common, common.title(), standard]) == [standard]


@pytest.mark.parametrize(
    "different",
    pairs(
        """PLTA/PLTU, diabetes tipe 1/diabetes tipe 2, organik/anorganik, efektif/afektif, praktik/praktis, C/C++/C#,
        teknik/teknis, massa/masa, syarat/sarat, pakta/fakta, polio/folio, pasukan/pasokan, limbah/lembah, pola/pula,
        lingkungan/lengkungan, Timor/Timur, moda/mode, oksidasi/oksidase, presentasi/presentase,
        industri 4.0/industri 40,
        kelas 1-2/kelas 12, α-amilase/β-amilase/?-amilase/amilase, (+)-katekin/(-)-katekin, vitamin C/vitamin E,
        absorpsi/adsorpsi, Dini Lestari/Deni Lestari, perban/perbankan, algoritma A*/algoritma A, peta/pita,
        preseden/presiden, kurban/korban, ikan bandeng/ikan banding, jalan tol/jalan tul, sharing/saring,
        infestasi cacing/investasi cacing"""
    ),
    ids="/".join,
)
def test_different_things_stay_apart(different):
    assert len(renamer(*different, *map(str.upper, different)).names(different)) == len(different)


@pytest.mark.parametrize(
    ("spellings", "expected"),
    [
        (["Hasil Belajar", "HASIL BELAJAR", "Hasil belajar"], "hasil belajar"),
        (["jawa timur", "jawa timur", "Jawa Timur", "JAWA TIMUR"], "Jawa Timur"),
        (["umkm", "umkm", "Umkm", "UMKM"], "UMKM"),
        (["Kinerja UMKM", "kinerja umkm"], "kinerja UMKM"),
        (["Machine Learning", "machine learning", "Machine learning"], "machine learning"),
        (["Escherichia Coli", ("Escherichia coli", "Ada bakteri Escherichia coli di sana.")], "Escherichia coli"),
        (["sea level rise", "Sea Level Rise"], "sea level rise"),
        (["covid 19", "covid-19", "Covid-19", "Covid19"], "Covid-19"),
        (["subjective wellbeing", "Subjective Well-Being", "subjective well-being"], "subjective well-being"),
        (["diabetes mellitus", "diabetes mellitus", "Diabetes Melitus"], "diabetes melitus"),
        (["pemilu 2024", *[("Pemilu 2024", "jelang Pemilu 2024")] * 3], "Pemilu 2024"),
        (["Analisa SWOT"], "analisis SWOT"),
        (["thermal stress", "thermal stress", "thermal stres"], "thermal stress"),
    ],
)
def test_the_case_is_that_of_running_text(spellings, expected):
    assert {row.preferred for row in joined(*spellings)} == {expected}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Kami memakai metode Analytic Hierarchy Process (AHP).", ("AHP", "Analytic Hierarchy Process")),
        ("Bayi diberi ASI (air susu ibu) saja.", ("ASI", "air susu ibu")),
        ("pada Usaha Mikro, Kecil, dan Menengah (UMKM)", ("UMKM", "Usaha Mikro, Kecil, dan Menengah")),
        ("di pusat kesehatan masyarakat (puskesmas) itu", ("puskesmas", "pusat kesehatan masyarakat")),
        ("soal keselamatan dan kesehatan kerja (K3)", ("K3", "keselamatan dan kesehatan kerja")),
        ("penyakit tuberkulosis (TB) paru", ("TB", "tuberkulosis")),
        ("diukur dengan profitabilitas (ROA) dan kinerja (X1) pada padi (Oryza sativa)", None),
    ],
)
def test_long_forms_are_found(text, expected):
    assert [found[:2] for found in definitions(text)] == [expected] * bool(expected)


def test_an_acronym_joins_the_long_forms_that_the_collection_gives():
    names = [
        "AHP",
        "Analytic Hierarchy Process",
        "Analytical Hierarchy Process (AHP)",
        "AHP (Analitycal Hierarki Proses)",
    ]
    rename = renamer(*names, (names[1], "dengan Analytic Hierarchy Process (AHP)"), "metode AHP", f"metode {names[1]}")
    assert rename.names(names) == ["Analytic Hierarchy Process"]
    assert rename.name("metode AHP") == "metode Analytic Hierarchy Process"
    assert not joined("AHP", "Analytic Hierarchy Process")


@pytest.mark.parametrize(
    ("acronym", "one", "other"),
    [
        ("SIM", "sistem informasi manajemen", "surat izin mengemudi"),
        ("PBL", "problem based learning", "project based learning"),
        ("PLTS", "pembangkit listrik tenaga surya", "pembangkit listrik tenaga sampah"),
        ("MEP", "micro economic policy", "macro economic policy"),
    ],
)
def test_an_acronym_with_two_meanings_is_left_alone(acronym, one, other):
    rename = renamer((acronym, f"ada {one} ({acronym})"), one, one, other, f"{other} ({acronym})")
    assert rename.names([acronym, one, other, f"{other} ({acronym})"]) == [acronym, one, other]


def test_an_unexplained_acronym_may_have_its_everyday_meaning():
    rare = "Importance Performance Analysis"
    assert renamer((rare, f"dengan {rare} (IPA)"), *[("IPA", "Siswa belajar IPA.")] * 5).name("IPA") == "IPA"


def test_among_many_acronyms_even_a_rare_one_needs_explaining():
    meaning = "laporan keuangan pemerintah daerah"
    documents = [(meaning, f"atas {meaning} (LKPD)"), *[("LKPD", "Siswa mengisi LKPD.")] * 5]
    others = [("padi", f"{a}ata {b}ata ({a.upper()}{b.upper()})") for a, b in product("bcdfghjklmnprst", repeat=2)]
    assert renamer(*documents).name("LKPD") == meaning
    assert renamer(*documents, *others).name("LKPD") == "LKPD"


def test_a_long_form_that_is_cut_short_is_no_second_meaning_and_is_not_joined():
    whole, part = "sekolah menengah atas", "sekolah menengah"
    rename = renamer(("SMA", f"di {whole} (SMA)"), (part, f"di {part} (SMA)"), whole)
    assert rename.names(["SMA", whole, part]) == [whole, part]


def test_a_word_is_not_the_acronym_with_its_letters():
    rename = renamer(("POS", "ada prosedur operasi standar (POS)"), "prosedur operasi standar", "pos")
    assert rename.names(["POS", "pos"]) == ["prosedur operasi standar", "pos"]


@pytest.mark.parametrize(("plain", "marked"), [("bank syariah", "bank syari'ah"), ("salat Jumat", "salat Jum’at")])
def test_a_spelling_with_an_apostrophe_must_be_far_commoner_to_win(plain, marked):
    assert renamer(plain, marked, marked).name(marked).lower() == plain.lower()


def test_a_well_known_acronym_is_preferred():
    assert (
        renamer(*["UMKM"] * 10, "usaha mikro kecil menengah (UMKM)").name("usaha mikro kecil menengah (UMKM)") == "UMKM"
    )


def test_a_compound_is_written_alike_throughout():
    rename = renamer("sumber daya manusia", "Sumberdaya Alam", "database", "database", "data base")
    assert rename.names(["Sumberdaya Alam", "data base"]) == ["sumber daya alam", "database"]


def test_rows_have_counts_and_reasons():
    assert joined("padi", "resiko", "resiko", "Risiko", "risiko", "tata-kelola", "tata kelola") == [
        ("risiko", "risiko", 1, "bentuk baku"),
        ("resiko", "risiko", 2, "ejaan"),
        ("Risiko", "risiko", 1, "huruf besar"),
        ("tata kelola", "tata kelola", 1, "bentuk baku"),
        ("tata-kelola", "tata kelola", 1, "spasi atau tanda baca"),
    ]


PIECES = (
    "analisa analisis Resiko risiko AHP ahp (AHP) (ASI) air susu Ibu ASI nya 1 2 - ( ) é İ ß ½ ´ & . , ' ? e".split()
)


@settings(max_examples=150)
@given(st.lists(st.lists(st.sampled_from([*PIECES, " ", " ", " "]), max_size=6).map("".join), max_size=12))
def test_the_order_of_documents_does_not_matter_and_renaming_twice_changes_nothing(keywords):
    documents = [(keyword, f"tentang {keyword} dan air susu ibu (ASI)") for keyword in keywords]
    rows = joined(*documents)
    assert rows == joined(*reversed(documents))
    rename = Renamer.of(rows)
    assert all(rename.name(row.synonym) == row.preferred == rename.name(row.preferred) for row in rows)
