"""Input past the limits is refused before it is read whole."""

import resource
import subprocess
import sys
import zipfile
from compression import zstd

import pytest

from tests.support.data_files import write_file
from tests.support.workflow import ROOT

READ = """
import os
import sys
os.environ["POLARS_MAX_THREADS"] = "1"  # each thread's stack counts towards the cap
from collections import Counter
from pathlib import Path
from implied.errors import ImpliedError
from implied.datasets.corpora.reading import read_corpus
try:
    list(read_corpus(Path(sys.argv[1]), Counter()))
except ImpliedError as error:
    print(error)
"""


def set_resource_limits():
    resource.setrlimit(resource.RLIMIT_DATA, (1_500_000_000,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (30,) * 2)


def get_error_message(path):
    command = [sys.executable, "-c", READ, path]
    process = subprocess.run(
        command, preexec_fn=set_resource_limits, cwd=ROOT, capture_output=True, text=True
    )
    assert process.returncode == 0, process.stderr
    return process.stdout


@pytest.mark.parametrize(
    ("name", "start", "repeated_text", "message"),
    [
        ("a.txt", "", "word ", "over 10,000,000 characters"),
        ("README", "", "word ", "over 10,000,000 characters"),
        ("a.jsonl", '{"text": "', "word ", "line 1 has over 64,000,000 characters"),
        ("a.json", "[\n", '{"text": "A."},\n', "Save it as JSON Lines"),
        ("a.csv", "id,text\n1,", "word ", "line 2 has over 64,000,000 characters"),
        ("a.csv", 'id,text\n1,"', "word " * 20 + "\n", "line 2: a quotation has no clear end"),
        ("a.conllu", "", "1\tword\n", "a sentence has over 100,000 lines"),
        ("1newsML.xml", "<newsitem>", "<p>word</p>", "over 10,000,000 bytes"),
        ("a.parquet", "", "word ", "Unpack it first"),
        ("a.xlsx", "", "word ", "Save it as CSV"),
    ],
    ids=range(10),
)
def test_oversized_compressed_input_is_rejected(tmp_path, name, start, repeated_text, message):
    frame = zstd.compress(repeated_text.encode() * (10**7 // len(repeated_text)))
    path = write_file(tmp_path / f"{name}.zst", zstd.compress(start.encode()) + frame * 10**4)
    assert message in get_error_message(path)


def test_oversized_workbook_is_rejected(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.xlsx", "w") as workbook:
        workbook.writestr("xl/sharedStrings.xml", "")
        workbook.infolist()[0].file_size = 2 * 10**9
    assert "unpacks to over 250,000,000 bytes" in get_error_message(tmp_path / "a.xlsx")


def test_xml_entities_expand_within_bounds(tmp_path):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    story = f'<!DOCTYPE a [<!ENTITY e0 "word ">{entities}]><newsitem>&e12;</newsitem>'
    assert "amplification" in get_error_message(write_file(tmp_path / "1newsML.xml", story))
