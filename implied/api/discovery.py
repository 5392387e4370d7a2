"""Find the arguments that a document implies for its predicates: the paper's section 6."""

from pathlib import Path

import polars as pl

from implied.api.scoring import Parsed, Scoring
from implied.features.evidence import Evidence
from implied.features.instances.listing import add_offset_columns, add_surface_forms
from implied.files.store import split_segments
from implied.progress import track_progress
from implied.syntax.parsing.windows import split_token_windows
from implied.syntax.relations.trees import NOUNS

MAX_DISTANCE = 150  # words to either side of a predicate
_WINDOW_SIZE = 20_000  # words of a long document that are searched at a time
_WORDS = ["predicate", "argument"]
_BATCH_CHARACTERS = 100_000

DISCOVERED = pl.Schema(
    {
        **{"doc": pl.UInt64(), "predicate": pl.String(), "argument": pl.String()},
        **{"probability": pl.Float64(), "rank": pl.UInt32()},
        **dict.fromkeys(["predicate_start", "predicate_end"], pl.Int32()),
        **dict.fromkeys(["argument_start", "argument_end"], pl.Int32()),
    }
)


def discover_arguments(
    documents: pl.DataFrame, scoring: Scoring, store: Path, top: int
) -> pl.DataFrame:
    """Return each predicate's `top` likeliest arguments, for a table of distinct `documents`."""
    arguments = [DISCOVERED.to_frame()]
    batches = list(split_segments(documents, _BATCH_CHARACTERS))
    for batch in track_progress(batches, f"Searching {len(documents):,} documents", len(batches)):
        for tokens in split_token_windows(
            scoring.parse_documents(batch, store), _WINDOW_SIZE, MAX_DISTANCE
        ):
            best = _select_top_arguments(
                scoring.extract_relations(tokens.drop("own")), tokens, scoring, store, top
            )
            arguments.append(_format_arguments(best, batch))
    return pl.concat(arguments)


def _select_top_arguments(
    parsed: Parsed, tokens: pl.DataFrame, scoring: Scoring, store: Path, top: int
) -> pl.DataFrame:
    evidence = scoring.build_evidence(tokens.select("doc").unique(), parsed)
    window_words = tokens.filter("own").select("doc", predicate_token="token")
    rows = find_candidates(evidence).join(
        window_words, on=window_words.columns, how="semi", maintain_order="left"
    )
    rank = pl.col("probability").rank("ordinal", descending=True).over("doc", "predicate_token")
    best = scoring.score_relations(rows, evidence.with_instances(rows), None, store).with_columns(
        rank=rank
    )
    words = {word: f"{word}_token" for word in _WORDS}
    return add_offset_columns(best.filter(pl.col("rank") <= top), tokens, "doc", words)


def _format_arguments(best: pl.DataFrame, documents: pl.DataFrame) -> pl.DataFrame:
    best = add_surface_forms(
        best.join(documents.select("doc", "text"), on="doc"), "text", "doc", _WORDS
    )
    return best.select(DISCOVERED.names()).cast(DISCOVERED)


def attach_document_ids(documents: pl.DataFrame, arguments: pl.DataFrame) -> pl.DataFrame:
    """Replace `doc` with each of its `doc_id`s, and sort by document, predicate and rank."""
    ordered = arguments.sort("doc", "predicate_start", "rank")
    joined = documents.select("doc_id", "doc").join(ordered, on="doc", maintain_order="left_right")
    return joined.drop("doc")


def find_candidates(evidence: Evidence) -> pl.DataFrame:
    """Pair each predicate with the closest mention of each unlinked entity in `MAX_DISTANCE`."""
    text = evidence.text.with_columns(cluster=evidence.clusters["cluster"])
    bucket = pl.col("token") // MAX_DISTANCE
    predicates = evidence.predicates.unique(["doc", "token"], keep="first").join(
        text.select("doc", "token", predicate_cluster="cluster", predicate_lemma="lemma"),
        on=["doc", "token"],
    )
    predicates = predicates.with_columns(bucket=pl.concat_list(bucket - 1, bucket, bucket + 1))
    mentions = text.filter("mention", pl.col("upos").is_in(NOUNS)).select(
        "doc", "cluster", "head", argument_token="token", argument="lemma", bucket=bucket
    )
    entities = text.select("doc", "cluster", argument_token="token")
    explicit = evidence.relations.join(entities, on=["doc", "argument_token"])
    distance = (pl.col("predicate_token") - pl.col("argument_token")).abs()
    predicate = ["doc", "predicate_token"]
    return (
        predicates.rename({"token": "predicate_token"})
        .explode("bucket")
        .join(mentions, on=["doc", "bucket"])
        .filter(distance <= MAX_DISTANCE, pl.col("cluster") != pl.col("predicate_cluster"))
        .filter(
            pl.col("argument") != pl.col("predicate_lemma"),
            pl.col("head") != pl.col("predicate_token"),
        )
        .join(explicit, on=[*predicate, "cluster"], how="anti")
        .join(explicit, on=[*predicate, "argument"], how="anti")
        .sort(*predicate, distance, "argument_token")
        .unique([*predicate, "cluster"], keep="first", maintain_order=True)
        .unique([*predicate, "argument"], keep="first", maintain_order=True)
        .select(
            *predicate,
            "argument_token",
            "predicate",
            "argument",
            status=pl.lit("instance"),
            hypothesis_doc=pl.lit(None, pl.UInt64),
            hypothesis_predicate=pl.lit(None, pl.Int32),
            hypothesis_argument=pl.lit(None, pl.Int32),
        )
        .with_row_index("instance")
    )
