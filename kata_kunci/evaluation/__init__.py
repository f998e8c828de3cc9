"""Measuring keywords against those that authors chose."""

from kata_kunci.evaluation.evaluator import evaluate
from kata_kunci.evaluation.metrics import Confusion, Result
from kata_kunci.evaluation.results import Evaluation

__all__ = ["Confusion", "Evaluation", "Result", "evaluate"]
