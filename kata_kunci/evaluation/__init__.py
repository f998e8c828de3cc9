"""Measuring keywords against those that authors chose."""
