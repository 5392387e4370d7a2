"""Diagnostic figures. Each `draw_*` function draws on `figure` and returns its title."""

import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter

from implied.report.results import Results

COLOURS = {"paper": "#1f5fa8", "neural": "#1a8a5a", "nli": "#8a4fb0", "prior_work": "#d9730d"}
GREY = "#777777"


def _set_log_scale(axes: Axes) -> None:
    axes.set_xscale("log")
    axes.xaxis.set_major_locator(LogLocator(subs=(1, 3)))
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.xaxis.set_minor_formatter(NullFormatter())


def split_by_configuration(rows: pl.DataFrame) -> list[tuple[str, pl.DataFrame]]:
    """Return the non-empty subsets of `rows` for the configurations in `COLOURS`."""
    subsets = ((name, rows.filter(configuration=name)) for name in COLOURS)
    return [(name, subset) for name, subset in subsets if len(subset)]


def draw_calibration(figure: Figure, results: Results) -> str:
    """Draw the reliability diagram beside the distribution of probabilities."""
    curve, counts = figure.subplots(ncols=2)
    curve.plot([0, 1], [0, 1], color=GREY, ls="--")
    for name, bins in split_by_configuration(results.read_table("cv", "calibration")):
        label = f"{name} (mean gap {bins['calibration_error'][0]:.3f})"
        fraction = bins["predictions"] / bins["predictions"].sum()
        curve.plot(bins["probability"], bins["yes_rate"], "o-", color=COLOURS[name], label=label)
        counts.plot(bins["probability"], fraction, "o-", color=COLOURS[name])
    curve.set(xlabel="probability, in ten bins", ylabel="fraction that is Yes")
    counts.set(xlabel="probability, in ten bins", ylabel="fraction of predictions", xlim=(0, 1))
    figure.legend(frameon=False, loc="outside lower center", ncols=3)
    return "Calibration, out of fold"


def draw_learning_curve(figure: Figure, results: Results) -> str:
    """Draw AUC against the number of training instances."""
    axes = figure.subplots()
    for name, rows in split_by_configuration(results.read_table("cv", "learning_curve")):
        axes.plot(rows["training"], rows["auc"], "o-", color=COLOURS[name], label=name)
    axes.set(xlabel="training instances", ylabel="AUC")
    _set_log_scale(axes)
    axes.legend(frameon=False)
    return "Learning curve, first repeat"


def draw_errors(figure: Figure, results: Results) -> str:
    """Draw the error rate and 1 - AUC by sentence distance and by predicate type."""
    metrics = results.read_table("cv", "errors").with_columns(
        ranking_error=1 - pl.col("auc").cast(pl.Float64)
    )
    grid = figure.subplots(2, 2, sharex="col", sharey="row", width_ratios=[5, 3])
    for column, by in zip(grid.T, ["sentence distance", "predicate"], strict=True):
        bars = split_by_configuration(metrics.filter(by=by))
        width = 0.8 / len(bars)
        for index, (name, rows) in enumerate(bars):
            positions = pl.int_range(len(rows), eager=True) + (index + 0.5) * width - 0.4
            for axes, metric in zip(column, ["error_rate", "ranking_error"], strict=True):
                axes.bar(positions, rows[metric].to_numpy(), width, color=COLOURS[name], label=name)
        ticks = [f"{value}\nn = {n:,}" for value, n in rows.select("value", "instances").rows()]
        column[1].set_xticks(range(len(ticks)), ticks)
        column[1].set_xlabel(by)
    grid[0, 0].set_ylabel("error rate")
    grid[1, 0].set_ylabel("1 \N{MINUS SIGN} AUC")
    grid[0, 1].legend(frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
    return "Errors, out of fold"


def draw_corpus_size(figure: Figure, results: Results) -> str:
    """Draw the AUC gain from features 1, 2 and 12 against the corpus's word count."""
    axes = figure.subplots()
    metrics = results.read_table("corpus_size", "metrics")
    for (name,), rows in metrics.group_by("sample_of", maintain_order=True):
        gain, low, high = (rows[f"auc_delta{end}"].to_numpy() for end in ("", "_low", "_high"))
        (line,) = axes.plot(rows["words"], gain, "o-", label=f" {name}")  # "_" would hide a label
        axes.vlines(rows["words"], low, high, color=line.get_color())
    axes.axhline(0, color=GREY, linewidth=0.8)
    axes.set(xlabel="words in the corpus", ylabel="AUC gained")
    _set_log_scale(axes)
    axes.legend(frameon=False)
    return "Features 1, 2 and 12, with 95% intervals"
