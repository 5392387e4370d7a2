import os
import pickle
import shutil

import pytest
from filelock import FileLock

from implied.datasets.documents import Document, build_document_table
from implied.download.cache import fetch_resource, get_default_cache
from implied.syntax.parsing.spacy_parser import SpacyParser
from tests.support.pretrained import save_tiny_model
from tests.support.workflow import IMPLIED, Workspace

os.environ["IMPLIED_NLTK_URL"] = ""  # no test or subprocess may contact GitHub


def pytest_collection_modifyitems(items):
    """Start the slowest files first, so that the xdist workers finish together."""
    long_files = {item.path for item in items if item.get_closest_marker("long")}
    items.sort(key=lambda item: (item.path not in long_files, item.path.parent.name != "workflow"))


def build_once(tmp_path_factory, name, build):
    """Return `build(directory)`, calling it in only one of the session's xdist workers."""
    base = tmp_path_factory.getbasetemp()
    directory = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / f"shared {name}"
    result_path = directory.with_suffix(".pickle")
    with FileLock(directory.with_suffix(".lock")):
        if not result_path.exists():
            shutil.rmtree(directory, ignore_errors=True)  # left by a failed build
            directory.mkdir()
            result_path.write_bytes(pickle.dumps(build(directory)))
    return pickle.loads(result_path.read_bytes())


@pytest.fixture(scope="session")
def model():
    """The real spaCy model: a 13 MB download, kept in the user's cache."""
    return fetch_resource("en_core_web_sm", get_default_cache())


@pytest.fixture(scope="session")
def parse(model):
    parser = SpacyParser(model, entities=True)
    return lambda *texts: parser(build_document_table(Document("", text) for text in texts))


@pytest.fixture(scope="session")
def first_run(tmp_path_factory, model):
    """A finished run on the small data, which tests only read."""
    return build_once(
        tmp_path_factory, "first", lambda path: Workspace(path / "a run", [*IMPLIED, "run"]).run()
    )


@pytest.fixture(scope="session")
def tiny_model(tmp_path_factory):
    return build_once(tmp_path_factory, "tiny model", save_tiny_model)


@pytest.fixture(scope="session")
def neural_run(tmp_path_factory, model, tiny_model):
    """Like `first_run`, with the neural recogniser."""

    def run_workflow(directory):
        run = Workspace(directory / "a run")
        run.configure(encoder=str(tiny_model))
        return run.run()

    return build_once(tmp_path_factory, "neural", run_workflow)
