"""Corpora, benchmarks and label files, as tables."""
