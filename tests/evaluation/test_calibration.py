import polars as pl
import pytest

from implied.evaluation.diagnostics import compute_calibration


def test_calibration_equals_value_computed_by_hand():
    scored = pl.DataFrame(
        {"probability": [0.1, 0.1, 0.1, 1.0], "label": [False, False, True, True]}
    )
    bins = compute_calibration(scored.with_columns(configuration=pl.lit("a")))
    assert bins["yes_rate"].to_list() == pytest.approx([1 / 3, 1])
    assert bins["calibration_error"][0] == pytest.approx(3 / 4 * (1 / 3 - 0.1))
