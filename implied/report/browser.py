"""The relation browser shared by the report and the pages of `predict` and `discover`."""

from typing import Any

import polars as pl

from implied.api.results import Assessment
from implied.report.page import make_template_environment

_MAX_ROW_COUNT = 20_000  # bounds the page's load time
_MAX_SPAN_COUNT = 200
_SPAN_CONTEXT = 120  # characters to either side

_OFFSET_COLUMNS = [
    f"{word}_{offset}" for word in ("predicate", "argument") for offset in ("start", "end")
]


def build_browser_data(
    rows: pl.DataFrame,
    visible_columns: list[str],
    filters: list[str],
    total_row_count: int,
    selection_description: str,
) -> dict[str, Any]:
    """Return the JSON data for `browser.html`, with each distinct passage stored once.

    `rows` has `text`, `hypothesis` and the predicate's and argument's offsets in each.
    `selection_description` is displayed if `rows` has fewer than `total_row_count` rows.
    """
    passages = (
        pl.concat([rows["text"], rows["hypothesis"]]).drop_nulls().unique(maintain_order=True)
    )

    def encode_passage(passage: str, prefix: str) -> pl.Expr:
        passage_index = pl.col(passage).replace_strict(
            passages, range(len(passages)), return_dtype=pl.Int32
        )
        return pl.concat_list(
            passage_index, *(prefix + offset for offset in _OFFSET_COLUMNS)
        ).alias(passage)

    table = rows.select(
        encode_passage("text", "text_"), encode_passage("hypothesis", ""), *visible_columns
    )
    return {
        "passages": passages.to_list(),
        "columns": visible_columns,
        "filters": filters,
        "rows": table.with_columns(pl.col(pl.Float64).round(3)).rows(),
        "note": f"Of {total_row_count:,} rows, these are the {len(rows):,} {selection_description}."
        * (len(rows) < total_row_count),
    }


def build_instance_browser(
    instances: pl.DataFrame, predictions: pl.DataFrame | None
) -> dict[str, Any]:
    """Return browser data for labelled `instances`, with probabilities averaged over repeats."""
    rows = instances.sample(min(_MAX_ROW_COUNT, len(instances)), seed=0).sort("instance")
    label = pl.col("label").replace_strict({True: "Yes", False: "No"}, default="none")
    scored = {} if predictions is None else predictions.partition_by("configuration", as_dict=True)
    names = [name for name in ("paper", "neural") if (name,) in scored]
    for name in names:
        mean = scored[name,].sort("repeat").group_by("instance")
        rows = rows.join(mean.agg(pl.mean("probability").alias(name)), on="instance", how="left")
        is_correct = (pl.col(name) >= 0.5) == pl.col("label")
        outcome = is_correct.replace_strict({True: "right", False: "wrong"}, default="none")
        rows = rows.with_columns(outcome.alias(f"{name} is"))
    filters = ["label", *(f"{name} is" for name in names), "role"]
    rows = rows.sort("instance").with_columns(label, pair=pl.format("{} {}", "file", "pair_id"))
    visible_columns = ["pair", "predicate", "argument", *names, *filters]
    return build_browser_data(rows, visible_columns, filters, len(instances), "of a random sample")


def render_predict_page(
    input_pairs: pl.DataFrame,
    assessment: Assessment,
    support: pl.DataFrame,
    metrics: pl.DataFrame | None,
    settings: dict[str, Any],
) -> str:
    """Return the HTML page of `assessment`: its summary, its spans, then its relations."""
    columns = ["id", "predicate", "argument", "role", "status", "probability", "claim", "evidence"]
    least_probable = assessment.relations.select(
        *columns, *_OFFSET_COLUMNS, *(f"text_{offset}" for offset in _OFFSET_COLUMNS)
    )
    least_probable = least_probable.sort("probability", maintain_order=True).head(_MAX_ROW_COUNT)
    passages = input_pairs.select("id", pl.col("text", "hypothesis").cast(pl.String))
    rows = least_probable.join(passages, on="id", maintain_order="left").cast({"id": pl.String})
    data = build_browser_data(
        rows, columns, ["status", "role"], len(assessment.relations), "least likely"
    )
    pairs = assessment.pairs
    summary = (
        f"{len(pairs):,} pairs from {settings['source']}: {(~pairs['supported']).sum():,} "
        f"score under {settings['threshold']}, and {pairs['error'].count():,} could not "
        "be assessed (see pairs.tsv). The least likely spans and relations come first."
    )
    spans = _list_spans(assessment.spans, passages)
    return _render_page(
        "What the texts support",
        summary,
        data,
        settings,
        "predict.html",
        support=support.to_dicts(),
        metrics=[] if metrics is None else metrics.to_dicts(),
        spans=spans,
        span_note=f"{len(spans):,} of the {len(assessment.spans):,} in spans.tsv.",
    )


def _list_spans(spans: pl.DataFrame, passages: pl.DataFrame) -> list[dict[str, Any]]:
    """Return the least probable `spans`, each with the text `before` and `after` it."""
    columns = ["id", "start", "end", "span", "probability", "kind", "evidence"]
    least_probable = spans.select(columns).sort("probability", maintain_order=True)
    hypothesis = pl.col("hypothesis")
    return (
        least_probable.head(_MAX_SPAN_COUNT)
        .join(passages, on="id", maintain_order="left")
        .select(
            *columns,
            before=hypothesis.str.head("start").str.tail(_SPAN_CONTEXT).fill_null(""),
            after=hypothesis.str.slice("end", _SPAN_CONTEXT).fill_null(""),
        )
        .to_dicts()
    )


def render_discover_page(
    documents: pl.LazyFrame, arguments: pl.DataFrame, settings: dict[str, Any]
) -> str:
    """Return the HTML page of the discovered `arguments`, in descending order of probability."""
    most_probable = arguments.sort(-pl.col("probability"), "doc", "predicate_start", "rank").head(
        _MAX_ROW_COUNT
    )
    texts = documents.filter(pl.col("doc").is_in(most_probable["doc"].implode())).collect(
        engine="streaming"
    )
    is_accepted = pl.col("probability") >= settings["threshold"]
    rows = most_probable.join(texts, on="doc", maintain_order="left").with_columns(
        **{f"text_{offset}": offset for offset in _OFFSET_COLUMNS},
        hypothesis=pl.lit(None, pl.String),
        status=pl.when(is_accepted).then(pl.lit("implied")).otherwise(pl.lit("unsupported")),
    )
    visible_columns = ["doc_id", "predicate", "argument", "status", "probability", "rank"]
    data = build_browser_data(
        rows, visible_columns, ["status", "rank"], len(arguments), "likeliest"
    )
    summary = (
        f"{len(arguments.filter(is_accepted)):,} arguments at or above {settings['threshold']} in "
        f"{settings['source']}. The likeliest come first."
    )
    return _render_page("What the documents imply", summary, data, settings)


def _render_page(
    title: str,
    summary: str,
    data: dict[str, Any],
    settings: dict[str, Any],
    template_name: str = "relations.html",
    **context: object,
) -> str:
    template = make_template_environment().get_template(template_name)
    return template.render(
        title=title, summary=summary, browser=data, model=settings["model"], **context
    )
