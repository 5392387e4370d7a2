"""Compare relations from spaCy's parse of a treebank's text with those from its gold trees.

    python -m benchmarks.spacy_conversion en_ewt-ud-dev.conllu [--show]

Two relations agree if their words start at the same characters and their roles are equal. The
words of a flat name count as one, since the conversion heads names by their last word.
"""

import argparse
from pathlib import Path

import polars as pl

from benchmarks.enhanced_links import LINK, print_links, read_treebank
from implied.download.cache import fetch_resource, get_default_cache
from implied.syntax.parsing.conllu import build_conllu_tokens
from implied.syntax.parsing.spacy_parser import SpacyParser
from implied.syntax.relations.extraction import extract_relations
from implied.syntax.relations.nomlex import read_nomlex

SAME = ["doc", "predicate_start", "argument_start", "role"]


def locate_relations(
    tokens: pl.DataFrame, lexicon: pl.DataFrame, names: pl.DataFrame
) -> pl.DataFrame:
    starts = tokens.join(names, on=["doc", "start"], how="left").select(
        "doc", "token", start=pl.coalesce("name_start", "start")
    )
    relations = extract_relations(tokens, lexicon)
    for word in ("predicate", "argument"):
        renamed = starts.rename({"token": f"{word}_token", "start": f"{word}_start"})
        relations = relations.join(renamed, on=["doc", f"{word}_token"], maintain_order="left")
    return relations.unique(SAME, keep="first", maintain_order=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank", type=Path)
    parser.add_argument("--show", action="store_true", help="print the differences")
    arguments = parser.parse_args()
    documents = read_treebank(arguments.treebank)
    lexicon = read_nomlex(fetch_resource("nomlex-plus", get_default_cache()))
    gold = build_conllu_tokens(documents)
    parsed = SpacyParser(fetch_resource("en_core_web_sm", get_default_cache()), entities=False)(
        documents
    )
    names = (
        gold.filter(deprel="flat")
        .join(gold.select("doc", head="token", name_start="start"), on=["doc", "head"])
        .select("doc", "start", "name_start")
    )
    expected, actual = (
        locate_relations(gold, lexicon, names),
        locate_relations(parsed, lexicon, names),
    )
    for name, reference, other, tokens in [
        ("recall", expected, actual, gold),
        ("precision", actual, expected, parsed),
    ]:
        different = reference.join(other, on=SAME, how="anti", maintain_order="left")
        print(f"{name} {1 - len(different) / len(reference):.4f} of {len(reference)} relations")
        if arguments.show:
            print_links(different.select(*LINK, "role", "via"), tokens)


if __name__ == "__main__":
    main()
