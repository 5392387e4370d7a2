"""Render the HTML report as a single self-contained file."""

import base64
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from implied.datasets.registry import get_dataset
from implied.report.results import PUBLISHED_ACCURACY, PUBLISHED_RTE, Results


def make_template_environment() -> Environment:
    """Return the Jinja environment, with autoescaping and the `number` filter."""
    environment = Environment(
        loader=PackageLoader("implied", "data/templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["number"] = _format_number
    return environment


def render_report(results: Results, settings: dict[str, Any], browser: dict[str, Any]) -> str:
    """Return the report's HTML, with the figures and the `browser` data embedded."""
    figures = {
        path.stem: base64.b64encode(path.read_bytes()).decode()
        for path in results.directories["figures"].glob("*.png")
    }
    return (
        make_template_environment()
        .get_template("report.html")
        .render(
            rows=lambda target, name: results.read_table(target, name).to_dicts(),
            has=results.has_rows,
            has_answers="rte" in results.directories,
            label_note=results.label_note,
            figures=figures,
            browser=browser,
            settings=settings,
            dataset=get_dataset(settings["layout"]),
            published_accuracy=PUBLISHED_ACCURACY,
            published_rte=PUBLISHED_RTE,
        )
    )


def _format_number(value: float | None, spec: str = ".3f") -> str:
    return "\N{EN DASH}" if value is None else format(value, spec).replace("-", "\N{MINUS SIGN}")
