"""The RTE-6 challenge's output formats: per-topic scores and answer files."""

from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

import polars as pl

from implied.evaluation.bootstrap import THRESHOLD
from implied.files.tables import write_table

MEDIAN_F1 = 0.3614  # of the systems that took part in RTE-6, as Stern and Dagan quote it

_is_accepted = pl.col("probability") >= THRESHOLD


def write_challenge_files(predictions: pl.DataFrame, output_directory: Path) -> None:
    """Write `topics.tsv` and one `answers/*.xml` per configuration to `output_directory`."""
    write_table(score_topics(predictions), output_directory / "topics.tsv")
    (output_directory / "answers").mkdir()
    for (name,), rows in predictions.group_by("configuration"):
        build_answer_file(rows).write(
            output_directory / f"answers/{name}.xml", "UTF-8", xml_declaration=True
        )


def score_topics(predictions: pl.DataFrame) -> pl.DataFrame:
    """Return counts and scores per topic. The summed counts give the micro-averaged scores."""
    correct, answers, gold = pl.col("correct"), pl.col("answers"), pl.col("gold")
    return (
        predictions.drop_nulls("entailed")
        .group_by("configuration", "topic", maintain_order=True)
        .agg(
            gold=pl.sum("entailed"),
            answers=_is_accepted.sum(),
            correct=(_is_accepted & pl.col("entailed")).sum(),
        )
        .with_columns(
            recall=correct / gold.clip(1),
            precision=correct / answers.clip(1),
            f1=2 * correct / (gold + answers).clip(1),
        )
    )


def build_answer_file(predictions: pl.DataFrame) -> ElementTree:
    """Return one configuration's XML: every topic and Hypothesis, with its accepted sentences."""
    root = Element("entailment_corpus")
    for (topic,), rows in predictions.group_by("topic", maintain_order=True):
        parent = SubElement(root, "TOPIC", t_id=str(topic))
        for (h_id,), candidates in rows.group_by("h_id", maintain_order=True):
            hypothesis = SubElement(parent, "H", h_id=str(h_id))
            for doc_id, s_id in candidates.filter(_is_accepted).select("doc_id", "s_id").rows():
                SubElement(hypothesis, "text", doc_id=doc_id, s_id=s_id, evaluation="YES")
    indent(root)
    return ElementTree(root)
