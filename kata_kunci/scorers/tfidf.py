"""The baseline: TF-IDF, with ties broken by cosine relatedness to the document."""

import numpy as np

from kata_kunci.arrays import Array, sigmoid
from kata_kunci.model.model import Model
from kata_kunci.scorers import Request

IS_CALIBRATED = False
_MIDDLING_TFIDF = 4


def score(model: Model, request: Request) -> Array:
    analysis = request.analysis
    tfidf = np.maximum(analysis.tfidf(slice(None)).round(3), 1e-3)
    return sigmoid(np.log((tfidf + analysis.word_mean("relatedness") * 4e-4) / _MIDDLING_TFIDF) + request.pull)
