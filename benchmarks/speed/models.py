"""`discover` and `predict` against a call of the same pretrained model for each answer."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
lazy import torch
lazy from sklearn.metrics import roc_auc_score
lazy from transformers import AutoModelForSequenceClassification, AutoTokenizer

from benchmarks.speed.context import BenchmarkContext, locate_input
from benchmarks.speed.measurement import Comparison, Measurement, measure_function, record_lap
from implied.api.recognizer import Recognizer
from implied.datasets.benchmarks.qasem import read_qasem, read_qasem_labels
from implied.datasets.pairs import PAIR, build_pair_table
from implied.download.cache import get_default_cache
from implied.download.hub import SIZES, fetch_model
from implied.files.text import UTF_8
lazy from implied.models.encoder.pretrained import select_dtype

_ARTICLES = 100
_BASELINE_SAMPLE_SIZE = 150  # its time is extrapolated to all candidates
_MIN_CORRELATION = 0.25  # above chance; the two methods use different NLI hypotheses
_WARM_UP = ("Acme makes Zorb. The withdrawal hurt its shares.", "Zorb was withdrawn.")


def benchmark_discover(context: BenchmarkContext) -> Iterator[Comparison]:
    articles = context.load_articles().head(_ARTICLES).select("doc_id", "text")
    measured = measure_function(_time_discover, articles)
    sample = measured.value.sample(_BASELINE_SAMPLE_SIZE, seed=0).join(
        articles, on="doc_id", maintain_order="left"
    )
    claim = pl.format("In this text, '{}' involves '{}'.", "predicate", "argument")
    baseline = measure_function(
        _score_with_cross_encoder, sample.select("text", claim=claim), False
    )
    agreement = _compute_rank_correlation(sample, baseline)
    yield Comparison(
        f"`discover`: {len(measured.value):,} candidates in {len(articles)} articles",
        baseline._replace(seconds=baseline.seconds * len(measured.value) / _BASELINE_SAMPLE_SIZE),
        measured,
        min_speedup=20,
        check=f"rank correlation {agreement:.2f}",
        agrees=agreement > _MIN_CORRELATION,
    )


def benchmark_predict(context: BenchmarkContext) -> Iterator[Comparison]:
    """Only the baseline is scored: the shipped model has seen these labels."""

    path = locate_input(context.qasem)
    pairs, annotated_spans = read_qasem(path, UTF_8)
    items = (
        build_pair_table(pairs)
        .join(annotated_spans, on=PAIR)
        .join(read_qasem_labels(path, UTF_8), on=PAIR)
    )
    # All the news, and every sixth of the other sources, which are three times as long.
    sampled = pl.col("text_doc").rank("dense") % 6 == 0
    is_news = pl.col("domain") == "news"
    for name, mask in [("news articles", is_news), ("web pages", ~is_news & sampled)]:
        subset = items.filter(mask).sort(PAIR)
        input_pairs = subset.select("text", "hypothesis", "^hypothesis_.*_(start|end)$", "label")
        measured = measure_function(_time_predict, input_pairs)
        nli_pairs = measured.value.with_columns(
            input_pairs["text"].gather(measured.value["id"] - 1)
        )
        baseline = measure_function(
            _score_with_cross_encoder, nli_pairs.select("text", "claim"), True
        )
        auc = roc_auc_score(nli_pairs["label"], baseline.value)
        agreement = _compute_rank_correlation(nli_pairs, baseline)
        yield Comparison(
            f"`predict`: {len(nli_pairs)} relations against {subset['text'].n_unique()} {name}",
            baseline,
            measured,
            min_speedup=5,
            check=f"rank correlation {agreement:.2f}; the baseline's AUC is {auc:.3f}",
            agrees=agreement > _MIN_CORRELATION,
        )


def load_warm_recognizer(store: Path | None = None) -> Recognizer:
    """Return a `Recognizer` whose models are already loaded."""
    recognizer = Recognizer(store=store)
    recognizer.predict([_WARM_UP])
    return recognizer


def _compute_rank_correlation(measured: pl.DataFrame, baseline: Measurement) -> float:
    ranks = pl.corr("probability", pl.Series(baseline.value), method="spearman")
    return float(measured.select(ranks).item())


def _time_discover(articles: pl.DataFrame) -> pl.DataFrame:
    recognizer = load_warm_recognizer()
    with record_lap():
        return recognizer.discover(articles, top=10**6)


def _time_predict(pairs: pl.DataFrame) -> pl.DataFrame:
    recognizer = load_warm_recognizer()
    with record_lap():
        return recognizer.assess(pairs).relations


def _score_with_cross_encoder(nli_pairs: pl.DataFrame, in_float32: bool) -> Any:
    """Return the probability that each whole `text` entails its `claim`, by stock Transformers."""

    directory = fetch_model(SIZES["base"], get_default_cache())
    tokenizer: Any = AutoTokenizer.from_pretrained(directory)
    dtype = torch.float32 if in_float32 else select_dtype(gpu=False)
    model = AutoModelForSequenceClassification.from_pretrained(directory, dtype=dtype)

    @torch.inference_mode()
    def score_pair(text: str, claim: str) -> float:
        logits = model(**tokenizer(text, claim, return_tensors="pt", verbose=False)).logits[0]
        return float(logits.float().softmax(0)[model.config.label2id["entailment"]])

    score_pair(*_WARM_UP)
    with record_lap():
        return np.array([score_pair(*nli_pair) for nli_pair in nli_pairs.rows()])
