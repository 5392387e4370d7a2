"""Build a data set's alignment table in the way that its declaration specifies."""

import polars as pl

from implied.datasets.declaration import Dataset
from implied.features.instances.alignment import align_pairs
from implied.features.instances.annotated_spans import (
    align_annotated_relations,
    build_annotated_instances,
)
from implied.features.instances.entities import build_entity_instances


def build_alignments(
    dataset: Dataset,
    pairs: pl.DataFrame,
    spans: pl.DataFrame,
    tokens: pl.DataFrame,
    relations: pl.DataFrame,
    lexicon: pl.DataFrame,
) -> pl.DataFrame:
    """Dispatch on `dataset.instance_source`. `pairs` and `spans` come from `read_dataset`."""
    match dataset.instance_source:
        case "extractor":
            return align_pairs(pairs, tokens, relations, lexicon)
        case "text_spans":
            return build_annotated_instances(pairs, spans, tokens, lexicon)
        case "hypothesis_spans":
            return align_annotated_relations(pairs, spans, tokens, relations, lexicon)
        case "entities":
            return build_entity_instances(pairs, spans, tokens, relations, lexicon)
