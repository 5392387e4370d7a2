"""A Recognizer under threads, interrupts, pickling and fork; and the state of the process."""

import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from implied.datasets.documents import Document, build_document_table
from implied.syntax.parsing.spacy_parser import SpacyParser
from tests.support.released import PAIRS, open_recognizer, predict_probabilities
from tests.support.workflow import ROOT

pytestmark = pytest.mark.usefixtures("model")


@pytest.fixture(scope="module")
def serial_recognizer():
    return open_recognizer()


def run_python(code):
    result = subprocess.run(
        [sys.executable, "-W", "ignore::DeprecationWarning", "-c", code],
        capture_output=True,
        text=True,
        cwd=ROOT,
        timeout=300,
    )
    assert result.returncode == 0, result.stderr
    return result


def test_threads_get_serial_results_and_store_them(tmp_path, serial_recognizer):
    batches = [
        [(f"{text} Zorb{n} met Quux{n}.", hypothesis)]
        for n in range(2)
        for text, hypothesis in PAIRS
    ]
    expected = [predict_probabilities(serial_recognizer, batch) for batch in batches]
    shared = open_recognizer(store=tmp_path)
    with ThreadPoolExecutor(4) as pool:
        assert (
            list(pool.map(lambda batch: predict_probabilities(shared, batch), batches)) == expected
        )
    assert shared._scoring.computed_counts["parses"] == len(batches) + len(PAIRS)  # each text once
    reader = open_recognizer(store=tmp_path)
    assert [predict_probabilities(reader, batch) for batch in batches] == expected


def test_interrupted_pipeline_is_replaced(model, parse):
    def interrupt(texts):
        raise KeyboardInterrupt

    parser, documents = SpacyParser(model, True), build_document_table([Document("", PAIRS[0][0])])
    parser._pipeline.annotate = interrupt
    with pytest.raises(KeyboardInterrupt):
        parser(documents)
    assert parser._pipeline is None
    assert parser(documents).equals(parse(PAIRS[0][0]))


def test_used_recognizer_pickles_without_its_models(serial_recognizer):
    expected = predict_probabilities(serial_recognizer)
    pickled = pickle.dumps(serial_recognizer)
    assert len(pickled) < 5000
    assert predict_probabilities(pickle.loads(pickled)) == expected


FORK = """
import os, signal, polars, torch
from implied.errors import ImpliedError
from implied import Recognizer

def predict_in_child():
    if not (pid := os.fork()):
        signal.alarm(120)
        try:
            print(len(recognizer.predict([("Acme sold it.", "Acme sold a mill.")])) > 0, flush=True)
        except ImpliedError as error:
            print("spawn" in str(error) and "refused", flush=True)
        os._exit(0)
    assert os.waitpid(pid, 0)[1] == 0

recognizer = Recognizer("tests/data/released/neural", encoder="tests/data/released/encoder")
torch.set_num_threads(2)
torch.ones(1000, 1000).exp().sum()
predict_in_child()
polars.LazyFrame({"a": [1, 2]}).group_by("a").len().collect()
predict_in_child()
recognizer.predict([])
predict_in_child()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork and /proc")
def test_forked_child_answers_or_gets_an_error():
    assert run_python(FORK).stdout.split() == ["True", "refused", "refused"]


PROCESS_STATE = """
import csv, logging, multiprocessing, os, random, warnings
import numpy as np, polars, spacy, torch, torch._dynamo, transformers
from transformers import BertModel

def get_state():
    return {
        "torch": (torch.get_rng_state().tolist(), torch.get_num_threads(), torch.is_grad_enabled()),
        "random": (random.getstate(), np.random.get_state()[1].tolist()),
        "verbosity": (transformers.logging.get_verbosity(), logging.getLogger().level),
        "progress bars": transformers.logging.is_progress_bar_enabled(),
        "environment": dict(os.environ),
        "csv field limit": csv.field_size_limit(),
        "start method": multiprocessing.get_start_method(allow_none=True),
    }

torch.set_num_threads(3)
expected = get_state()

from implied.models.neural.pair_scorer import EncodedInstances, train_scorer
from implied.api.pairs import read_pairs
from tests.support.released import PAIRS, open_recognizer
from tests.support.workflow import ROOT

recognizer = open_recognizer()
recognizer.predict(PAIRS)
recognizer.discover([PAIRS[0][0]])
read_pairs(ROOT / "resources/examples/pairs.tsv")
rows, values = np.arange(8), np.eye(8, dtype=np.float16)
instances = EncodedInstances(values, values, rows, rows, rows, rows, values)
train_scorer(instances, rows > 3, rows, seed=1)
print([name for name, value in get_state().items() if value != expected[name]])
"""


def test_library_prints_nothing_and_changes_no_process_state():
    result = run_python(PROCESS_STATE)
    assert (result.stdout, result.stderr) == ("[]\n", "")
