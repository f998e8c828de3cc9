import itertools

import pytest

from kata_kunci import Extractor, extract, extract_many, preprocess
from kata_kunci.options import METHODS

TEXT = (
    "Banjir di Kota Semarang\n\nBanjir rob merendam sawah dan tambak di pesisir Semarang. Petani padi gagal panen "
    "karena banjir rob. Warga terserang diare dan demam, sehingga rumah sakit penuh. Pemerintah membangun tanggul "
    "laut untuk menahan banjir rob, dan puskesmas membagikan obat."
)


def found(text=TEXT, **options):
    return [keyword.text for keyword in extract(text, **options)]


@pytest.mark.parametrize("method", METHODS)
def test_ngram_range_reaches_past_the_shortlist(method, texts):
    # Its pieces also stand alone, so that they do not take the long phrase's place.
    long = "Harga pupuk organik cair impor. " * 4 + "Harga pupuk organik cair. Pupuk organik cair impor."
    keywords = found("\n\n".join([*texts, long]), ngram_range=(4, 5), top_k=60, method=method)
    assert len(keywords) == 60 and {len(keyword.split()) for keyword in keywords} == {4, 5}


def test_a_filter_leaves_scores_as_they_were():
    scores = dict(extract(TEXT, top_k=10))
    best = next(iter(scores))
    filtered = dict(extract(TEXT, top_k=5, exclude=[best.upper()]))
    assert best not in filtered and len(filtered.keys() & scores.keys()) >= 3
    assert all(score == scores.get(text, score) for text, score in filtered.items())


def test_min_score():
    ranking = extract(TEXT, top_k=20)
    assert extract(TEXT, top_k=20, min_score=ranking[1].score) == ranking[:2]
    assert extract(TEXT, min_score=1) == []


def test_extra_stopwords_stay_out_of_every_keyword():
    assert "banjir" not in " ".join(found(top_k=50, stopwords=["BANJIR"])).lower()


def test_a_stop_phrase_stays_out_and_its_words_stay_in():
    keywords = " | ".join(found(top_k=50, stopwords=["banjir rob"])).lower()
    assert "banjir rob" not in keywords and "banjir" in keywords
    assert found("Banjir", stopwords=["banjir rob pesisir"]) == ["Banjir"]


def test_a_seed_unrelated_to_everything_changes_nothing():
    assert extract(TEXT, seeds=["xqzzy"]) == extract(TEXT)


def test_an_acronym_in_a_vocabulary_is_not_a_function_word():
    assert found("Warga di desa ada yang ikut DI.", vocabulary=["DI", "ADA"]) == ["DI"]


def test_pandas_vocabularies():
    pandas = pytest.importorskip("pandas")
    assert found(vocabulary=pandas.Series({"padi": "Oryza"})) == ["Oryza"]
    assert found(vocabulary=pandas.Series(["Padi"])) == ["Padi"]
    with pytest.raises(TypeError, match="not a DataFrame"):
        found(vocabulary=pandas.DataFrame({"a": ["padi"]}))


def test_full_diversity_nests_nothing(texts):
    for keywords in extract_many([TEXT, *texts], top_k=50, diversity=1):
        phrases = [f" {keyword.text.lower()} " for keyword in keywords]
        assert len(phrases) > 5 and not any(one in other for one, other in itertools.permutations(phrases, 2))
    assert found(top_k=10, diversity=0.8) != found(top_k=10)
    assert found(top_k=4, diversity=0.8) == found(top_k=10, diversity=0.8)[:4]


@pytest.mark.parametrize("method", ["hybrid", "tfidf"])
def test_seeds_pull_related_words_up(method):
    def place(**options):
        return next(at for at, text in enumerate(found(top_k=99, method=method, **options)) if "diare" in text)

    assert place(seeds=["penyakit"]) < place()


def test_synonyms_come_back_as_their_preferred_term():
    vocabulary = {"diare": "Penyakit", "demam": "Penyakit", "tanggul laut": "Tanggul", "gunung": "Gunung"}
    keywords = {keyword.text: keyword for keyword in extract(TEXT, vocabulary=vocabulary, top_k=9)}
    assert keywords.keys() == {"Penyakit", "Tanggul"}
    assert [TEXT[start:end] for start, end in keywords["Penyakit"].spans] == ["diare", "demam"]


@pytest.mark.parametrize(
    "term", ["Penelitian", "orang yang tidak mampu", "17 Agustus", "badan usaha milik desa di Jawa Barat"]
)
def test_a_vocabulary_overrules_the_pos_pattern(term):
    assert found(f"Kami menulis tentang {term.lower()} pekan ini.", vocabulary=[term]) == [term]


def test_a_vocabulary_term_does_not_cross_a_sentence_end():
    assert found("Ia pulang ke rumah. Sakit gigi menyerang.", vocabulary=["rumah sakit"]) == []


def test_word_lists_come_from_files_too(tmp_path):
    (tmp_path / "terms.txt").write_text("Tanggul Laut\nDiare\n")
    assert set(found(vocabulary=tmp_path / "terms.txt")) == {"Tanggul Laut", "Diare"}
    assert "diare" not in found(top_k=99, exclude=tmp_path / "terms.txt")


@pytest.mark.parametrize("pattern", ["V: {<VERB><NOUN>}", "<VERB><NOUN>", "{<VERB><NOUN>}"])
def test_a_chunk_grammar(pattern):
    keywords = found(pattern=pattern, top_k=50)
    assert "merendam sawah" in keywords
    assert all(preprocess(keyword).tags == ["VERB", "NOUN"] for keyword in keywords)


def test_explanations_carry_the_evidence():
    extractor = Extractor(top_k=50)
    explanations = {item.keyword.text.lower(): item for item in extractor.explain(TEXT)}
    assert [item.keyword for item in explanations.values()] == extractor.extract(TEXT)
    flood, tide = explanations["banjir"], explanations["banjir rob"]
    assert (flood.count, flood.in_title, flood.first_position) == (4, True, 0)
    assert (tide.count, tide.in_title) == (3, False)
    assert tide.tfidf > flood.tfidf > 0 and 0.3 < flood.relatedness <= 1 and 0 < flood.keyphraseness < 1
    assert extractor.explain("") == []


@pytest.mark.parametrize(("text", "options"), [("DI", {"vocabulary": ["DI"]}), ("2024", {"pattern": "<NUM>"})])
def test_a_text_with_no_usual_candidate_scores_the_same_in_any_batch(text, options):
    extractor = Extractor(**options)
    alone = extractor.extract(text)
    assert alone and list(extractor.extract_many(["Harga cabai naik.", text, "padi"]))[1] == alone
