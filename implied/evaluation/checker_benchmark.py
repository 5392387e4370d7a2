"""Score labelled responses from raw text, beside the baselines."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import polars as pl

from implied.api.assessment import assess_pairs
from implied.api.pairs import build_pair_frame, validate_pairs
from implied.api.results import build_assessment
from implied.api.scoring import Scoring
from implied.datasets.documents import hash_text
from implied.datasets.responses import Response
from implied.evaluation.chunk_baseline import score_sentences_by_chunks
from implied.evaluation.responses import (
    CHECKER,
    SPAN_COUNTS,
    count_span_characters,
    find_matching_threshold,
    score_responses,
)
from implied.models.storage.card import CHECKER as CHECKER_KEY
from implied.models.storage.card import CHECKER_MODEL

_BASELINE = "chunk_nli"
# A flagged span is (start, end, probability), and counts at any threshold above its probability.
_SPANS = pl.List(pl.Struct({"start": pl.Int64, "end": pl.Int64, "probability": pl.Float64}))
_PREDICTIONS = pl.Schema(
    {"configuration": pl.String(), "item": pl.Int64(), "score": pl.Float64(), "spans": _SPANS}
)


def sample_texts(responses: Sequence[Response], max_count: int | None) -> list[Response]:
    """Return whole Texts' responses in order of hash, until there are `max_count` or more.

    A smaller sample is a prefix of a larger one.
    """
    ordered = sorted(responses, key=lambda response: hash_text(response.text))
    if max_count is None or max_count >= len(ordered):
        return ordered
    last_text = ordered[max_count - 1].text
    return ordered[:max_count] + [r for r in ordered[max_count:] if r.text == last_text]


def predict_responses(
    responses: Sequence[Response],
    baseline_count: int,
    scoring: Scoring,
    threshold: float,
    store: Path,
) -> pl.DataFrame:
    """Return the scores and spans of the model, and of each baseline that applies.

    The chunk baseline, which is several times slower, scores the first `baseline_count` responses.
    """
    table = build_pair_frame(
        [{"text": r.text, "hypothesis": r.hypothesis, "question": r.question} for r in responses]
    )
    assessment = build_assessment(
        table, assess_pairs(validate_pairs(table), scoring, store), threshold
    )
    spans = defaultdict(list)
    for span in assessment.spans.iter_rows(named=True):
        spans[span["id"]].append(span)
    rows: list[tuple[object, ...]] = [
        (CHECKER, item, score, spans[pair_id])
        for item, (pair_id, score) in enumerate(assessment.pairs["id", "score"].rows())
    ]
    for item, response in enumerate(responses):
        rows += [(name, item, score, None) for name, score in response.baseline_scores.items()]
    if baseline_count:
        use = CHECKER_MODEL if CHECKER_KEY in scoring.model.card else "nli_model"
        sentences = score_sentences_by_chunks(
            responses[:baseline_count], scoring.get_pretrained(use), store / "outputs"
        )
        for (item,), own in sentences.group_by("item", maintain_order=True):
            rows.append((_BASELINE, item, own["probability"].min(), own.to_dicts()))
    return pl.DataFrame(rows, _PREDICTIONS, orient="row")


def compare_with_baselines(
    responses: Sequence[Response],
    predictions: pl.DataFrame,
    threshold: float,
    samples: int,
    seed: int,
) -> pl.DataFrame:
    """Return metrics on `all` items, and on the `baseline` sample if that is smaller.

    Each baseline gets the threshold at which it has the model's false-alarm rate on those items.
    """
    gold = pl.DataFrame(
        {
            "label": [response.supported for response in responses],
            "group": pl.Series([hash_text(r.text) for r in responses], dtype=pl.UInt64),
        }
    ).with_row_index("item")
    scored = predictions.drop_nulls("score").join(gold.cast({"item": pl.Int64}), on="item")
    own_items = scored.filter(configuration=CHECKER)["item"]
    scored = scored.filter(pl.col("item").is_in(own_items.implode()))
    subsets = {"all": own_items}
    if 0 < len(items := scored.filter(configuration=_BASELINE)["item"]) < len(own_items):
        subsets["baseline"] = items
    tables = []
    for subset, items in subsets.items():
        complete = scored.filter(pl.col("item").is_in(items.implode())).filter(
            pl.len().over("configuration") == len(items)
        )
        flagged = pl.concat(_apply_thresholds(responses, complete, threshold))
        tables.append(
            score_responses(flagged, samples, seed).insert_column(0, pl.lit(subset).alias("items"))
        )
    return pl.concat(tables, how="vertical_relaxed")


def _apply_thresholds(
    responses: Sequence[Response], scored: pl.DataFrame, threshold: float
) -> Iterator[pl.DataFrame]:
    """Add `flagged`, and the `SPAN_COUNTS` if the data set and the configuration have spans."""
    own = scored.filter(configuration=CHECKER, label=True)
    false_alarm_count = int((own["score"] < threshold).sum())
    has_gold_spans = any(response.spans for response in responses)
    for (name,), rows in scored.group_by("configuration", maintain_order=True):
        cutoff = threshold
        if name != CHECKER:
            cutoff = find_matching_threshold(rows.filter("label")["score"], false_alarm_count)
        counts = [
            count_span_characters(
                ((span["start"], span["end"]) for span in spans if span["probability"] < cutoff),
                (span[:2] for span in responses[item].spans),
            )
            if has_gold_spans and spans is not None
            else (0, 0, 0)
            for item, spans in rows["item", "spans"].rows()
        ]
        span_counts = pl.DataFrame(counts, dict.fromkeys(SPAN_COUNTS, pl.Int64), orient="row")
        yield rows.with_columns(flagged=pl.col("score") < cutoff).hstack(span_counts)
