"""The schema of the alignment table, and the key that identifies an instance in a label file."""

import polars as pl

INSTANCE_KEY = ["file", "pair_id", "text_hash", "predicate_start", "argument_start"]

ALIGNMENTS = pl.Schema(
    {
        "instance": pl.UInt32,  # the index among all Hypothesis relations, of any status
        "file": pl.String,
        "pair_id": pl.String,
        "text_hash": pl.String,
        "predicate_start": pl.Int32,  # in the Hypothesis: the two head words, or annotated spans
        "predicate_end": pl.Int32,
        "argument_start": pl.Int32,
        "argument_end": pl.Int32,
        "hypothesis_doc": pl.UInt64,
        "hypothesis_predicate": pl.Int32,
        "hypothesis_argument": pl.Int32,
        "predicate": pl.String,
        "role": pl.String,
        "argument": pl.String,
        "status": pl.String,  # unaligned, explicit, opposed or instance
        "doc": pl.UInt64,  # the Text, and the candidates in it
        "predicate_token": pl.Int32,
        "argument_token": pl.Int32,
    }
)
