"""RTE-1 to 3, on invented files."""

import pytest

from implied.datasets.reading import read_dataset
from implied.errors import ImpliedError
from tests.support.data_files import (
    make_rte_xml,
    write_file,
)


def test_rte_pairs_and_groups(tmp_path):
    write_file(
        tmp_path / "x_dev.xml",
        '<!DOCTYPE entailment-corpus SYSTEM "absent.dtd">'
        + make_rte_xml(
            '<pair id="007" value="TRUE"><t> A &amp;\n b. </t><h>C</h></pair>',
            '<pair id="2" value="FALSE"><t>D</t><h>E</h></pair>',
        ),
    )
    write_file(
        tmp_path / "x_test.xml",
        make_rte_xml(
            '<pair id="1" entailment="NO"><t>a &amp; B</t><h>F</h></pair>',
            '<pair id="2"><t>G</t><h>F</h></pair>',
        ),
    )
    pairs, _ = read_dataset([tmp_path])
    assert pairs.select("pair_id", "split", "entailed", "text", "group").rows() == [
        ("007", "dev", True, "A & b.", 0),
        ("2", "dev", False, "D", 1),
        ("1", "test", False, "a & B", 0),
        ("2", "test", None, "G", 0),
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("<entailment-corpus><pair>", "cannot be read as XML"),
        (make_rte_xml(), "holds no pairs"),
        (make_rte_xml('<pair id="1"><t>A</t></pair>'), "pair 1: <h> is missing"),
        (
            make_rte_xml('<pair id="1" value="maybe"><t>A</t><h>B</h></pair>'),
            "unknown entailment label",
        ),
        (make_rte_xml('<pair id="1"><t>A</t><h>B</h></pair>' * 2), "two pairs have the id '1'"),
    ],
)
def test_malformed_rte_raises(tmp_path, content, message):
    with pytest.raises(ImpliedError, match=message):
        read_dataset([write_file(tmp_path / "a.xml", content)])
