import pickle
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
import spacy
from sklearn.base import clone
from sklearn.compose import ColumnTransformer
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from spacy.tokens import Doc

from kata_kunci import InputError, OptionError, extract, extract_many
from kata_kunci.sklearn import KeywordVectorizer

TEXTS = [path.read_text(encoding="utf-8") for path in sorted((Path(__file__).parents[1] / "corpus").glob("*.txt"))]


def test_a_row_holds_the_scores_of_its_documents_keywords():
    vectorizer = KeywordVectorizer(top_k=3)
    matrix = vectorizer.fit_transform(iter(TEXTS))
    names = vectorizer.get_feature_names_out()
    for row, text in zip(matrix, TEXTS, strict=True):
        expected = {keyword.text.lower(): keyword.score for keyword in extract(text, top_k=3)}
        assert dict(zip(names[row.indices], row.data, strict=True)) == pytest.approx(expected)
    assert (pickle.loads(pickle.dumps(vectorizer)).transform(TEXTS) != matrix).nnz == 0
    assert vectorizer.transform(["Fotosintesis", None]).nnz == 0


def test_the_vectorizer_works_in_a_grid_search():
    texts = [f"{subject} {place}." for subject in ("Panen padi di", "Ekspor tuna di") for place in ("Bali", "Aceh") * 2]
    pipeline = make_pipeline(KeywordVectorizer(ngram_range=(1, 1)), LogisticRegression(C=100))
    search = GridSearchCV(pipeline, {"keywordvectorizer__top_k": [3, 5]}, cv=2, error_score="raise")
    assert list(search.fit(texts, [0] * 4 + [1] * 4).predict(["Ekspor tuna."])) == [1]
    assert clone(KeywordVectorizer(exclude=["padi"])).exclude == ["padi"]


def test_a_pandas_column_with_gaps_lines_up():
    frame = pd.DataFrame({"abstrak": pd.array([TEXTS[0], None, TEXTS[0], TEXTS[1]], dtype="string")})
    assert [bool(keywords) for keywords in extract_many(frame["abstrak"])] == [True, False, True, True]
    columns = ColumnTransformer([("k", KeywordVectorizer(top_k=2, min_df=2), "abstrak")], sparse_threshold=1)
    assert list(columns.fit_transform(frame).getnnz(axis=1)) == [2, 0, 2, 0]


def test_wrong_use_of_the_vectorizer_names_the_cause():
    with pytest.raises(NotFittedError):
        KeywordVectorizer().transform(TEXTS)
    with pytest.raises(InputError, match="one column"):
        KeywordVectorizer().fit(pd.DataFrame({"abstrak": TEXTS}))
    with pytest.raises(InputError, match="no keyword"):
        KeywordVectorizer().fit(["yang dan di"])
    with pytest.raises(OptionError, match="min_df"):
        KeywordVectorizer(min_df=0.5).fit(TEXTS)


def test_spacy_finds_the_component_and_loads_no_model_until_it_is_added():
    script = (
        "import spacy, sys; nlp = spacy.blank('id'); assert 'kata_kunci.extractor' not in sys.modules; "
        "nlp.add_pipe('kata_kunci'); print(nlp('Fotosintesis')._.kata_kunci[0].text)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "Fotosintesis"


def test_spacy_gives_the_librarys_keywords_and_keeps_them_through_serialisation(tmp_path):
    nlp = spacy.blank("xx")
    nlp.add_pipe("kata_kunci", config={"top_k": 4, "ngram_range": [1, 2]})
    texts = [*TEXTS[:4], ""]
    expected = list(extract_many(texts, top_k=4, ngram_range=(1, 2)))
    docs = list(nlp.pipe(texts, batch_size=2))
    assert [doc._.kata_kunci for doc in docs] == expected
    assert len(docs[0].spans["kata_kunci"]) == sum(len(keyword.spans) for keyword in expected[0])
    assert all(span.label_.lower() in span.text.lower() for span in docs[0].spans["kata_kunci"])
    assert Doc(nlp.vocab).from_bytes(docs[0].to_bytes())._.kata_kunci == expected[0]
    nlp.to_disk(tmp_path)
    assert spacy.load(tmp_path)(texts[0])._.kata_kunci == expected[0]
    with pytest.raises(ValueError, match="topk"):
        nlp.add_pipe("kata_kunci", name="typo", config={"topk": 4})


def test_spellings_of_a_keyword_share_a_column():
    vectorizer = KeywordVectorizer(top_k=1)
    matrix = vectorizer.fit_transform(["E-learning.", "Elearning.", "Anggarannya.", "Anggaran.", "Kafé.", "Kafe."])
    assert list(vectorizer.get_feature_names_out()) == ["anggaran", "e-learning", "kafé"]
    assert list(matrix.indices) == [1, 1, 0, 0, 2, 2]
    assert list(vectorizer.transform(["ELEARNING."]).indices) == [1]
