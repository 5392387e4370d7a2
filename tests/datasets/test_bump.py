import json

import pytest

from implied.datasets.response_reading import read_responses
from implied.datasets.responses import Span
from tests.support.data_files import write_file


@pytest.mark.parametrize(
    ("error_type", "kind"),
    [("Extrinsic Entity Error", "absent"), ("Coreference Error", "contradicted")],
)
def test_minimal_pair_with_baseline_scores(tmp_path, error_type, kind):
    record = {
        "id": 4,
        "article": "Text.",
        "reference_summary": "Acme sold a mill.",
        "edited_summary": "Acme sold a mine.",
        "corrected_error_type": error_type,
        "scores": {"DAE_edited": 0.25, "DAE_reference": 0.75},
    }
    reference, edited = read_responses(write_file(tmp_path / "a.json", json.dumps([record])))
    assert reference[:4] == ("Text.", "Acme sold a mill.", True, ())
    assert edited[:4] == ("Text.", "Acme sold a mine.", False, [Span(12, 16, kind)])
    assert (reference.baseline_scores, edited.baseline_scores) == ({"DAE": 0.75}, {"DAE": 0.25})
