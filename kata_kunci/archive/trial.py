"""Whether the archive helps: fit a ranker, and try it on the newest documents."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

import numpy as np

from kata_kunci.archive.documents import Labelled
from kata_kunci.archive.fitting import FOLDS, averaged, fit
from kata_kunci.archive.lessons import Lessons, older_than
from kata_kunci.core.progress import Progress
from kata_kunci.evaluation.matching import f1
from kata_kunci.extractor import Setup, pipeline
from kata_kunci.model.archive import Archive, Ranker
from kata_kunci.model.model import Model
from kata_kunci.options import Options
from kata_kunci.parallel.batches import batched

_FEWEST_LESSONS, _MOST_HELD_OUT = 8, 500


class Trial(NamedTuple):
    ranker: Ranker | None  # None without a sure gain
    held_out: int = 0
    before: float | None = None
    after: float | None = None

    def unless_worse(self) -> "Trial":
        is_worse = self.before is not None and self.after is not None and self.after < self.before
        return self._replace(ranker=None, after=self.before) if is_worse else self


def trial_of(
    lessons: Lessons | None, fresh: dict[int, Labelled], archive: Archive, base: Model, progress: Progress
) -> Trial:
    """`fresh` are the documents of the new lessons, by number. The newest of them are held out."""
    count = min(len(fresh) // FOLDS, _MOST_HELD_OUT) if len(fresh) >= _FEWEST_LESSONS else 0
    held_out = list(fresh)[len(fresh) - count :]
    rankers = _sure_rankers(lessons, archive, held_out, progress) if lessons else []
    ranker = averaged(rankers) if rankers else None
    if not held_out:
        return Trial(ranker)
    tested = [fresh[number] for number in held_out]
    before = after = _f1(tested, base)
    if rankers:
        after = _f1(tested, replace(base, archive=older_than(archive, held_out[0])._replace(ranker=rankers[-1])))
    return Trial(ranker, count, before, after)


def _sure_rankers(lessons: Lessons, archive: Archive, held_out: list[int], progress: Progress) -> list[Ranker]:
    """One for each fold, or none. The last has not seen the held-out documents."""
    lessons = lessons.take(lessons.features.sizes.nonzero()[0])
    if lessons.size < _FEWEST_LESSONS:
        return []
    fold = np.arange(lessons.size) * FOLDS // lessons.size
    fold[np.isin(lessons.fingerprints, archive.documents.fingerprints[held_out])] = FOLDS - 1
    fitted = fit(lessons, fold, progress)
    return fitted.rankers if fitted.is_sure_gain else []


def _f1(tested: Sequence[Labelled], model: Model) -> float:
    setup, batches = Setup.of(model, Options()), batched(own.document for own in tested)
    rankings = (ranking for batch in batches for ranking in pipeline(batch, setup, 5).rankings)
    return fmean(
        f1([keyword.text for keyword in ranking.keywords], own.keywords.split("\n"), 5)
        for ranking, own in zip(rankings, tested, strict=True)
    )
