"""Score the relation extractor against a treebank's enhanced dependencies.

    python -m benchmarks.enhanced_links en_ewt-ud-dev.conllu [--show]

The extractor sees only the basic trees. The gold set is every enhanced nsubj, obj, iobj and obl
link from a verb (not "be" or "have") to a noun or proper noun.
"""

import argparse
from collections import Counter
from pathlib import Path

import polars as pl

from implied.datasets.corpora.reading import read_corpus
from implied.datasets.documents import build_document_table
from implied.syntax.parsing.conllu import build_conllu_tokens
from implied.syntax.relations.extraction import extract_relations
from implied.syntax.relations.nomlex import LEXICON

LINK = ["doc", "predicate_token", "argument_token"]


def read_treebank(path: Path) -> pl.DataFrame:
    return build_document_table(read_corpus(path, Counter())).unique("doc", maintain_order=True)


def read_enhanced_links(documents: pl.DataFrame) -> pl.DataFrame:
    rows = []
    for doc, tree in documents.select("doc", "tree").iter_rows():
        words = [line.split("\t") for line in tree.split("\n")]
        for token, word in enumerate(word for word in words if word[0].isdecimal()):
            for head, label, *_ in (link.split(":") for link in word[8].split("|") if ":" in link):
                if head.isdecimal() and label in {"nsubj", "obj", "iobj", "obl"}:
                    rows.append((doc, token + int(head) - int(word[0]), token))
    schema = dict(zip(LINK, [pl.UInt64, pl.Int32, pl.Int32], strict=True))
    return pl.DataFrame(rows, schema=schema, orient="row")


def filter_verb_noun_links(links: pl.DataFrame, tokens: pl.DataFrame) -> pl.DataFrame:
    verbs = tokens.filter(pl.col("upos") == "VERB", ~pl.col("lemma").is_in(["be", "have"]))
    nouns = tokens.filter(pl.col("upos").is_in(["NOUN", "PROPN"]))
    return (
        links.join(verbs.select("doc", predicate_token="token"), on=LINK[:2], how="semi")
        .join(nouns.select("doc", argument_token="token"), on=LINK[::2], how="semi")
        .unique(LINK, keep="first", maintain_order=True)
    )


def print_links(links: pl.DataFrame, tokens: pl.DataFrame) -> None:
    """Print each link in its sentence, as [predicate] and {argument}."""
    for doc, predicate, argument, *rest in links.iter_rows():
        document_tokens = tokens.filter(doc=doc)
        formats = {predicate: "[{}]", argument: "{{{}}}"}
        near = pl.col("token").is_between(min(formats) - 5, max(formats) + 5)
        words = document_tokens.filter(
            near, sentence=document_tokens["sentence"][predicate]
        ).select("token", "form")
        print(*rest, "|", *(formats.get(token, "{}").format(form) for token, form in words.rows()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank", type=Path)
    parser.add_argument("--show", action="store_true", help="print the links that were missed")
    arguments = parser.parse_args()
    documents = read_treebank(arguments.treebank)
    tokens = build_conllu_tokens(documents)
    gold_links = filter_verb_noun_links(read_enhanced_links(documents), tokens)
    extracted = filter_verb_noun_links(extract_relations(tokens, LEXICON.to_frame()), tokens)
    extracted = extracted.join(
        gold_links.with_columns(is_gold=True), on=LINK, how="left"
    ).fill_null(False)
    basic = tokens.filter(pl.col("deprel").str.contains("^(nsubj|obj|iobj|obl)"))
    basic = basic.select("doc", predicate_token="head", argument_token="token")
    print(f"gold links            {len(gold_links)}")
    basic_recall = len(gold_links.join(basic, on=LINK, how="semi")) / len(gold_links)
    print(f"recall of basic links {basic_recall:.4f}")
    print(f"recall                {extracted['is_gold'].sum() / len(gold_links):.4f}")
    print(f"precision             {extracted['is_gold'].sum() / len(extracted):.4f}")
    by_rule = extracted.group_by("via").agg(pl.len(), pl.col("is_gold").sum())
    for via, links, is_gold in by_rule.sort("len", descending=True).iter_rows():
        print(f"  {via:<16}{links:>5} found, {is_gold:>5} gold")
    if arguments.show:
        print_links(gold_links.join(extracted, on=LINK, how="anti"), tokens)


if __name__ == "__main__":
    main()
