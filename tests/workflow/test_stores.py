"""`implied stores --remove` deletes only the files that a run wrote."""

import pytest

from implied.workflow.ownership import record_output
from implied.workflow.stores import list_store_entries, remove_stores
from tests.workflow.test_ownership import write_file

SEGMENT = f"{1:016x}-{2:016x}-sha256-{3:032x}.parquet"
HUB_METADATA = ".cache/huggingface/download/config.json.metadata"


@pytest.mark.parametrize("user_file", [None, "notes.txt", "mine/table.parquet"])
@pytest.mark.parametrize(
    ("name", "path", "generated"),
    [
        ("parses/abc", "work/parses/v1/abc", ["parser.json", SEGMENT]),
        ("outputs/abc", "work/outputs/v1/abc", ["model.json", SEGMENT]),
        ("corpus/abc", "work/corpus/abc", [".stamp", "documents/000.parquet"]),
        ("cache/hub-a", "cache/hub-a", ["config.json", HUB_METADATA]),
        ("cache/stanza-1-a", "cache/stanza-1-a", ["resources.json", "en/pos/combined.pt"]),
        ("cache/spacy-model-a", "cache/spacy-model-a", [".lock", "en_core_web_sm/ner/model"]),
    ],
)
def test_remove_keeps_user_files(tmp_path, name, path, generated, user_file):
    directory, cache = tmp_path / path, tmp_path / "cache"
    for file_name in generated:
        file = write_file(directory / file_name, "{}")
        if name.startswith("corpus"):
            record_output(file)
    expected = [write_file(directory / user_file, "mine")] if user_file else []
    assert [entry.name for entry in list_store_entries(tmp_path, cache)] == [name]
    assert remove_stores([name], tmp_path, cache) == expected
    assert [file for file in directory.rglob("*") if file.is_file()] == expected
    assert directory.exists() == bool(user_file)
