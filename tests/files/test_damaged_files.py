"""Every reader either returns records or raises the project's own error. The damage is seeded."""

import gzip
import json
import random
from collections import Counter

import pytest

from implied.errors import ImpliedError
from tests.files.test_tables import HEADER, ROWS, serialize_in_all_formats
from tests.support.data_files import STORY, make_rte_xml, make_tar, make_zip, write_file
from tests.support.readers import SAMPLES, read_corpus_file, read_dataset_file, read_pair_file

TRIAL_COUNT = 100
TABLES = serialize_in_all_formats(HEADER, ROWS)
FILES = SAMPLES | {
    "1newsML.xml": (read_corpus_file, STORY),
    "corpus.zip": (
        read_corpus_file,
        make_zip({"a.txt": "Text.", "b.zip": make_zip({"c.txt": "Text."})}),
    ),
    "corpus.tar.xz": (read_corpus_file, make_tar({"a.txt": b"Text."})),
    "corpus.txt.gz": (read_corpus_file, gzip.compress(b"Text.", mtime=0)),
    "rte.xml": (
        read_dataset_file,
        make_rte_xml('<pair id="1" value="TRUE"><t>A.</t><h>B.</h></pair>'),
    ),
    "pairs.xlsx": (read_pair_file, TABLES["sheet.xlsx"]),
    "pairs.parquet": (read_pair_file, TABLES["table.parquet"]),
}
INSERTIONS = [
    *(bytes([byte]) for byte in b"\"'\t\n\r,;()[]{}<>&\\\0\xff-0 "),
    *[b"\\ud800", b"\xed\xa0\x80", b"\xef\xbb\xbf", b"9" * 5000, b"[" * 5000, b"(" * 5000, b"null"],
]
VALUES = [
    None,
    True,
    -1,
    1.5,
    10**40,
    float("inf"),
    "",
    "\ud800",
    "9-1",
    [],
    [[]],
    [1],
    {},
    {"": 1},
]


def corrupt_bytes(content, generator):
    for _ in range(generator.randint(1, 3)):
        start = generator.randrange(len(content) + 1)
        end = start + generator.choice([0, 1, 1, 8, len(content)])
        insertion = generator.choice(
            [b"", generator.choice(INSERTIONS), generator.randbytes(1), content[start:end] * 2]
        )
        content = content[:start] + insertion + content[end:]
    return content


def corrupt_value(value, generator):
    if not isinstance(value, dict | list) or not value or generator.random() < 0.2:
        return generator.choice(VALUES)
    key = generator.choice(list(value) if isinstance(value, dict) else range(len(value)))
    changed = value.copy()
    changed[key] = corrupt_value(value[key], generator)
    return changed


def get_outcome(read, path):
    try:
        read(path, "utf-8")
    except ImpliedError as error:
        assert path.name.split(".")[0] in str(error)
        return "refused"
    return "read"


@pytest.mark.parametrize("name", FILES)
def test_corrupt_bytes_are_read_or_raise_implied_error(tmp_path, name):
    read, content = FILES[name]
    path, generator = write_file(tmp_path / name, content), random.Random(name)
    assert get_outcome(read, path) == "read"
    valid_content = path.read_bytes()
    outcomes = Counter(
        get_outcome(read, write_file(path, corrupt_bytes(valid_content, generator)))
        for _ in range(TRIAL_COUNT)
    )
    assert outcomes["refused"]


@pytest.mark.parametrize("name", [name for name in FILES if ".json" in name])
def test_wrong_json_types_are_read_or_raise_implied_error(tmp_path, name):
    read, content = FILES[name]
    valid_content, generator = (
        [json.loads(line) for line in content.splitlines()],
        random.Random(name),
    )
    outcomes = Counter()
    for _ in range(TRIAL_COUNT):
        lines = [json.dumps(corrupt_value(record, generator)) for record in valid_content]
        outcomes[get_outcome(read, write_file(tmp_path / name, "\n".join(lines)))] += 1
    assert outcomes.keys() == {"read", "refused"}
