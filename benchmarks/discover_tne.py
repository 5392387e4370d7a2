"""Score `discover` on TNE, with candidates from the parser and not from the gold phrases.

    python -m benchmarks.discover_tne dev.jsonl.gz [--model DIRECTORY]

Only predicates that head a gold phrase are scored, since TNE labels no verbs. An argument is right
if the smallest gold phrase that holds it is of an entity that is linked to the predicate. One that
is in no gold phrase is wrong. Recall counts the benchmark's Yes instances.
"""

import argparse
import time
from pathlib import Path

import polars as pl
from sklearn.metrics import roc_auc_score

from implied import Recognizer
from implied.datasets.benchmarks.tne import read_tne_labels
from implied.datasets.documents import build_document_table
from implied.datasets.pairs import PAIR, list_passages
from implied.datasets.reading import read_dataset
from implied.download.cache import fetch_resource, get_default_cache
from implied.features.instances.entities import build_entity_instances
from implied.syntax.parsing.spacy_parser import SpacyParser
from implied.syntax.relations.extraction import extract_relations
from implied.syntax.relations.nomlex import read_nomlex

_ENTITY = ["pair_id", "word", "cluster"]


def build_gold_links(path: Path, pairs: pl.DataFrame, phrases: pl.DataFrame) -> pl.DataFrame:
    """Return the `label` of each (nominalization, entity) pair; `word` is the noun's offset."""
    parser = SpacyParser(fetch_resource("en_core_web_sm", get_default_cache()), entities=True)
    tokens = parser(build_document_table(list_passages(pairs)).unique("doc"))
    lexicon = read_nomlex(fetch_resource("nomlex-plus", get_default_cache()))
    rows = build_entity_instances(
        pairs, phrases, tokens, extract_relations(tokens, lexicon), lexicon
    )
    spans = [f"{word}_{edge}" for word in ("predicate", "argument") for edge in ("start", "end")]
    words = tokens.select("doc", predicate_token="token", word="start")
    return (
        rows.join(read_tne_labels(path), on=[*PAIR, *spans])
        .join(phrases, left_on=[*PAIR, *spans[2:]], right_on=[*PAIR, "start", "end"])
        .join(words, on=["doc", "predicate_token"])
        .select(*_ENTITY, "status", "label")
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tne", type=Path)
    parser.add_argument("--model", type=Path)
    options = parser.parse_args()
    pairs, phrases = read_dataset([options.tne])
    gold = build_gold_links(options.tne, pairs, phrases)
    started = time.perf_counter()
    candidates = Recognizer(options.model).discover(pairs.select("text", id="pair_id"), top=10**6)
    seconds = time.perf_counter() - started
    print(f"{len(candidates):,} candidates in {len(pairs)} documents: {seconds:.0f} s")
    candidates = candidates.rename({"doc_id": "pair_id", "predicate_start": "word"})
    candidates = candidates.join(gold, on=_ENTITY[:2], how="semi")
    enclosing_phrases = (
        candidates.select("pair_id", "argument_start")
        .unique()
        .join(phrases, on="pair_id")
        .filter(pl.col("argument_start").is_between("start", "end", closed="left"))
        .sort(pl.col("end") - pl.col("start"))
        .unique(["pair_id", "argument_start"], keep="first")
    )
    candidates = candidates.join(enclosing_phrases, on=["pair_id", "argument_start"], how="left")
    candidates = candidates.join(gold, on=_ENTITY, how="left").with_columns(
        pl.col("label").fill_null(False)
    )
    positive_instances = gold.filter("label", status="instance")
    auc = roc_auc_score(candidates["label"], candidates["probability"])
    print(f"AUC over {len(candidates):,} candidates: {auc:.3f}")
    choices = {
        "every candidate": pl.lit(True),
        "the first of each predicate": pl.col("rank") == 1,
        "the first five": pl.col("rank") <= 5,
        "probability 0.5 or more": pl.col("probability") >= 0.5,
    }
    for name, mask in choices.items():
        selected = candidates.filter(mask)
        recall = len(positive_instances.join(selected, on=_ENTITY, how="semi")) / len(
            positive_instances
        )
        print(f"{name}: precision {selected['label'].to_numpy().mean():.3f}, recall {recall:.3f}")


if __name__ == "__main__":
    main()
