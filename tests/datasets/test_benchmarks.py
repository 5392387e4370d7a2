"""TNE and QASemConsistency, on invented files in their formats."""

import pytest

from implied.datasets.benchmarks.qasem import detokenize
from implied.datasets.labels.attaching import attach_labels
from implied.datasets.labels.reading import read_dataset_labels
from implied.datasets.reading import read_dataset
from implied.datasets.registry import detect_dataset
from implied.errors import ImpliedError
from implied.features.instances.annotated_spans import align_annotated_relations
from implied.features.instances.entities import build_entity_instances
from implied.syntax.relations.extraction import extract_relations
from tests.support.data_files import (
    make_qasem_record,
    make_tne_article,
    write_json_lines,
    write_qasem_file,
    write_tne_file,
)
from tests.support.trees import LEXICON


def build_labelled_alignments(path, parse, build_alignments):
    pairs, spans = read_dataset([path])
    tokens = parse(*{*pairs["text"], *pairs["hypothesis"].drop_nulls()})
    alignments = build_alignments(pairs, spans, tokens, extract_relations(tokens, LEXICON), LEXICON)
    labels = read_dataset_labels(detect_dataset(path).name, {path: "utf-8"})
    actual = attach_labels(alignments.filter(status="instance"), pairs, labels).select(
        "instance", "label"
    )
    return alignments.join(actual, on="instance", how="left", maintain_order="left")


def test_tne_has_an_instance_for_each_entity_at_its_closest_mention(tmp_path, parse):
    actual = build_labelled_alignments(
        write_tne_file(tmp_path / "dev.jsonl.gz", [1]), parse, build_entity_instances
    )
    text = make_tne_article(1)["text"]
    assert actual.select("predicate", "argument", "argument_start", "status", "label").rows() == [
        ("withdraw", "firm", text.index("the firm"), "explicit", None),
        ("withdraw", "drug", text.index("The drug"), "instance", True),  # linked to "the drug"
        ("withdraw", "town", text.index("the town"), "instance", False),  # linked the other way
    ]


def test_tne_phrases_may_be_a_list_in_any_order(tmp_path):
    list_record = make_tne_article(1) | {"nps": list(make_tne_article(1)["nps"].values())[::-1]}
    (tmp_path / "other").mkdir()
    first = read_dataset([write_tne_file(tmp_path / "a.jsonl", [1])])[1]
    assert read_dataset([write_json_lines(tmp_path / "other/a.jsonl", [list_record])])[1].equals(
        first
    )


def test_qasem_statuses_and_majority_labels(tmp_path, parse):
    actual = build_labelled_alignments(
        write_qasem_file(tmp_path / "dev.jsonl"), parse, align_annotated_relations
    )
    assert actual.select("predicate", "argument", "status", "label").rows() == [
        ("withdraw", "firm", "explicit", None),
        ("withdraw", "drug", "instance", True),
        ("withdraw", "town", "instance", False),
        ("withdraw", "today", "unaligned", None),
    ]


def test_qasem_groups_by_source(tmp_path):
    other = {"summary": ["A", "b", "c"] * 3}
    records = [
        make_qasem_record(),
        make_qasem_record(**other),
        make_qasem_record(source=["New"], summary=["D"] * 9),
    ]
    pairs, _ = read_dataset([write_json_lines(tmp_path / "dev.jsonl", records)])
    assert pairs["group"].to_list() == [0] * 8 + [1] * 4


def test_detokenising():
    tokens = ["Lee", "'s", "24", "-", "year", "plan", "(", "$", "5", ")", "is", "n't", "new", "."]
    text, spans = detokenize(tokens)
    assert text == "Lee's 24-year plan ($5) isn't new."
    assert [text[start:end] for start, end in spans] == tokens


def make_record_with_question(**changes):
    return make_qasem_record(qas=[make_qasem_record()["qas"][0] | changes])


@pytest.mark.parametrize(
    ("records", "message"),
    [
        ([make_tne_article(1), {"id": "x"}], "line 2 is not a TNE article"),
        ([make_tne_article(1) | {"coref": [{"members": ["np9"]}]}], "line 1 is not a TNE article"),
        ([make_tne_article(1) | {"text": "Short."}], "np0, 0 to 8, is outside `text`"),
        ([make_tne_article(1), make_tne_article(1)], "two pairs have the id 'r1'"),
        ([make_record_with_question(answer_idx="3-40")], "an index is outside the summary"),
        ([make_record_with_question(annotations=["0"])], "a vote is neither 0 nor 1"),
        ([make_qasem_record(source="Not tokens.")], "not a list of tokens"),
        ([{"text": "A corpus."}], "none of these: .*TNE \\(with `nps`"),
    ],
)
def test_malformed_records_raise(tmp_path, records, message):
    with pytest.raises(ImpliedError, match=message):
        read_dataset([write_json_lines(tmp_path / "bad.jsonl", records)])
