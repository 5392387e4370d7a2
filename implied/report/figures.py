"""The figures: ablations, feature importance, precision-recall and the RTE comparison."""

from collections.abc import Iterator

import matplotlib
import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from sklearn.metrics import average_precision_score, precision_recall_curve

from implied.report import curves
from implied.report.curves import COLOURS, GREY, split_by_configuration
from implied.report.results import Results

_BLUE = COLOURS["paper"]


def draw_figures(results: Results) -> Iterator[tuple[str, Figure]]:
    """Yield `(file stem, figure)` for each figure whose metrics are in `results`."""
    diagnostics = [curves.draw_calibration, curves.draw_learning_curve, curves.draw_errors]
    drawings = {
        "cv": [_draw_ablations, _draw_importance, _draw_precision_recall, *diagnostics],
        "rte": [_draw_rte],
        "corpus_size": [curves.draw_corpus_size],
    }
    # Disable mathtext: a user-defined feature set's name may contain "$".
    with matplotlib.rc_context({"text.parse_math": False, "font.size": 9}):
        matplotlib.rc("axes.spines", top=False, right=False)
        for draw in (
            draw for name in filter(results.has_rows, drawings) for draw in drawings[name]
        ):
            figure = Figure(figsize=(8, 4), layout="constrained")
            title = draw(figure, results)
            figure.suptitle(f"{title}\nInstances {results.label_note}")
            yield draw.__name__.partition("draw_")[2], figure


def _draw_ablations(figure: Figure, results: Results) -> str:
    metrics = results.read_table("cv", "metrics")
    panels = {
        "accuracy": "accuracy",
        "accuracy_delta": "accuracy minus that of paper",
        "auc_delta": "AUC minus that of paper",
    }
    _draw_panels(figure, metrics, "configuration", panels)
    return "Recognition and ablations, with 95% intervals"


def _draw_importance(figure: Figure, results: Results) -> str:
    losses = results.read_table("cv", "importance").sort("auc_loss", "feature", descending=True)
    _draw_panels(
        figure, losses, "feature", {"auc_loss": "AUC lost when shuffled in held-out folds"}
    )
    return "Feature importance, with 95% intervals"


def _draw_precision_recall(figure: Figure, results: Results) -> str:
    predictions = results.read_table("cv", "predictions").drop_nulls("label")
    axes = figure.subplots()
    for name, rows in split_by_configuration(predictions):
        gold_labels, scores = rows.select("label", "probability")
        precision, recall, _ = precision_recall_curve(gold_labels, scores)
        label = f"{name} (average precision {average_precision_score(gold_labels, scores):.3f})"
        axes.plot(recall[:-1], precision[:-1], color=COLOURS[name], label=label)
    axes.axhline(predictions["label"].to_numpy().mean(), color=GREY, ls="--", label="all Yes")
    axes.set(xlabel="recall", ylabel="precision", xlim=(0, 1), ylim=(0, 1.02))
    axes.legend(loc="lower left", frameon=False)
    return "Out-of-fold precision and recall of Yes, all repeats"


def _draw_rte(figure: Figure, results: Results) -> str:
    panels = {
        "f1": "F1",
        "f1_delta": "F1 minus that of explicit_only",
        "auc_delta": "AUC minus that of explicit_only",
    }
    _draw_panels(figure, results.read_table("rte", "metrics"), "configuration", panels)
    return "Textual entailment, with 95% intervals"


def _draw_panels(
    figure: Figure, table: pl.DataFrame, name_column: str, panels: dict[str, str]
) -> None:
    row = figure.subplots(ncols=len(panels), sharey=True, squeeze=False)[0]
    for axes, (column, label) in zip(row, panels.items(), strict=True):
        _draw_intervals(axes, table, column)
        axes.set_xlabel(label)
        if column.endswith(("_delta", "_loss")):
            axes.axvline(0, color=GREY, linewidth=0.8)
    row[0].set_yticks(range(len(table)), table[name_column].to_list())
    row[0].invert_yaxis()


def _draw_intervals(axes: Axes, table: pl.DataFrame, column: str) -> None:
    value, low, high = (table[column + end].cast(pl.Float64) for end in ("", "_low", "_high"))
    axes.hlines(range(len(table)), low.to_numpy(), high.to_numpy(), color=_BLUE)
    axes.plot(value.to_numpy(), range(len(table)), "o", color=_BLUE, markersize=5)
    axes.locator_params(axis="x", nbins=4)
    axes.grid(axis="y", color="#eeeeee")
    axes.set_axisbelow(True)
