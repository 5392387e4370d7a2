import shutil

import polars as pl
import pytest

from implied.datasets.reading import read_dataset
from implied.datasets.registry import detect_dataset
from implied.errors import ImpliedError
from tests.support.workflow import ROOT

EXAMPLE = ROOT / "resources/rte6-example"
TOPIC = "RTE6_TESTSET/Topic_D0006"


@pytest.fixture
def example_copy(tmp_path):
    return shutil.copytree(EXAMPLE, tmp_path / "rte6")


def replace_in_file(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_reading():
    pairs, _ = read_dataset([EXAMPLE])
    assert (len(pairs), pairs["entailed"].sum(), pairs["group"].n_unique()) == (144, 18, 6)
    assert pairs["text_doc"].drop_nulls().n_unique() == 12
    pair = pairs.filter(file="D0001", pair_id="1/D0001_1/2").row(0, named=True)
    assert (pair["split"], pair["entailed"]) == ("dev", True)
    sentence = pair["text"][pair["focus_start"] : pair["focus_end"]]
    assert sentence == "The withdrawal hurt its shares on Monday."
    non_candidates = pairs.filter(pl.col("text").is_null())
    assert non_candidates.select("pair_id", "entailed").rows() == [("7/D0006_2/1", True)]


def test_directory_layout_does_not_change_pairs(example_copy):
    expected, _ = read_dataset([EXAMPLE])
    story = example_copy / TOPIC / "Corpus/D0006_1.xml"
    replace_in_file(story, '<S s_id="2">The discovery', '<P><S s_id="2">\n  The  discovery')
    replace_in_file(story, "historians.</S>", "historians. </S></P>")
    story.rename(story.with_name("any-name.xml"))
    (example_copy / "RTE6_TESTSET/deeper").mkdir()
    (example_copy / TOPIC).rename(example_copy / "RTE6_TESTSET/deeper/last")
    (example_copy / "RTE6_TESTSET/RTE6_Main_TESTSET_GS.xml").rename(
        example_copy / "RTE6_TESTSET/gold.xml"
    )
    shutil.copy(
        example_copy / "RTE6_TESTSET/gold.xml", example_copy / "RTE6_TESTSET/RTE6_Novelty_GS.xml"
    )
    assert read_dataset([example_copy / "RTE6_DEVSET", example_copy / "RTE6_TESTSET"])[0].equals(
        expected
    )


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("Main_Task/Main_evaluation_pairs.xml", 's_id="4"', 's_id="40"', "no sentence 40 of D0006"),
        ("Main_Task/Main_hypotheses.xml", 'h_id="8"', 'h_id="80"', "no text for H 8"),
        ("Corpus/D0006_1.xml", "</DOC>", "", "D0006_1.xml cannot be read as XML"),
    ],
)
def test_malformed_topic_raises(example_copy, file, old, new, message):
    replace_in_file(example_copy / TOPIC / file, old, new)
    with pytest.raises(ImpliedError, match=message):
        read_dataset([example_copy])


def test_answer_file_is_not_gold(example_copy):
    answers = (
        '<entailment_corpus><TOPIC t_id="D0006"><H h_id="7"><text doc_id="D0006_1" s_id="1" />'
    )
    gold = example_copy / "RTE6_TESTSET/RTE6_Main_TESTSET_GS.xml"
    gold.write_text(answers + "\n</H></TOPIC></entailment_corpus>")
    assert read_dataset([example_copy])[0].filter(split="test")["entailed"].count() == 0


def test_gold_for_a_misnamed_topic(example_copy):
    replace_in_file(
        example_copy / "RTE6_TESTSET/RTE6_Main_TESTSET_GS.xml", 't_id="D0004"', 't_id="D4"'
    )
    with pytest.raises(
        ImpliedError, match="lists topic D4, which has no directory, but not topic D0004"
    ):
        read_dataset([example_copy])


def test_dev_split_requires_gold_file(example_copy):
    assert detect_dataset(example_copy).find_splits(example_copy) == {"dev", "test"}
    (example_copy / "RTE6_DEVSET/RTE6_Main_DEVSET_GS.xml").unlink()
    assert detect_dataset(example_copy).find_splits(example_copy) == {"test"}
