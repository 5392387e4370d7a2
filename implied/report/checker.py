"""The page of the target `evaluate_checker`."""

import base64
import io
from typing import Any

import matplotlib
import polars as pl
from matplotlib.figure import Figure

from implied.report.curves import GREY
from implied.report.page import make_template_environment


def render_checker_page(
    metrics: pl.DataFrame, calibration: pl.DataFrame, settings: dict[str, Any]
) -> str:
    """Return the HTML page with the table of `metrics` and the reliability diagram."""
    image = io.BytesIO()
    with matplotlib.rc_context({"text.parse_math": False, "font.size": 9}):
        _draw_calibration(calibration).savefig(image, format="png", dpi=150)
    return (
        make_template_environment()
        .get_template("checker.html")
        .render(
            metrics=metrics.to_dicts(),
            figure=base64.b64encode(image.getvalue()).decode(),
            settings=settings,
        )
    )


def _draw_calibration(calibration: pl.DataFrame) -> Figure:
    figure = Figure(figsize=(8, 4), layout="constrained")
    axes = figure.subplots()
    axes.plot([0, 1], [0, 1], color=GREY, ls="--")
    for (name,), bins in calibration.group_by("dataset", maintain_order=True):
        label = f"{name} (mean gap {bins['calibration_error'][0]:.3f})"
        (line,) = axes.plot(bins["probability"], bins["yes_rate"], linewidth=0.8, label=label)
        sizes = 300 * bins["predictions"] / bins["predictions"].sum()
        axes.scatter(bins["probability"], bins["yes_rate"], sizes, color=line.get_color())
    axes.set(xlabel="score, in ten bins", ylabel="fraction that is supported")
    figure.legend(frameon=False, loc="outside right upper")
    return figure
