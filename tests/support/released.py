"""Files that release 0.1.0 (commit be3db16) wrote, from the invented texts in tests/data.

- encoder/: the tiny model of tests/support/pretrained.py.
- forest/, neural/: outputs of the target `train`. The neural model keeps one of its four scorers.
- labels.tsv: results/instances/instances.tsv.
- work/: the stores of a `Recognizer`, a corpus parse store, and a store under Stanza's key that
  holds spaCy's parses.
- expected.json: pairs, and each model's probabilities for their relations.
"""

import json

from implied import Recognizer
from tests.support.trees import DATA

RELEASED = DATA / "released"
EXPECTED = json.loads((RELEASED / "expected.json").read_text())
PAIRS = [tuple(pair) for pair in EXPECTED["pairs"]]


def open_recognizer(name="neural", **options):
    return Recognizer(RELEASED / name, encoder=RELEASED / "encoder", **options)


def predict_probabilities(recognizer, pairs=PAIRS):
    return recognizer.predict(pairs)["probability"].to_list()
