"""Measure speed and memory, and fail if an output differs from its baseline's."""

import argparse
import os
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.speed.context import BenchmarkContext
from benchmarks.speed.measurement import Comparison, Measurement
from implied.errors import ImpliedError

# Imported by name, so that a measured process imports only its own benchmark.
_BENCHMARKS = {
    "spacy": "parsing.benchmark_spacy",
    "stanza": "parsing.benchmark_stanza",
    "corpus": "corpus.benchmark_corpus",
    "idle": "corpus.benchmark_idle",
    "counts": "counts.benchmark_counts",
    "discover": "models.benchmark_discover",
    "predict": "models.benchmark_predict",
    "interfaces": "interfaces.benchmark_interfaces",
    "corpus-scaling": "scaling.benchmark_corpus_scaling",
    "use-scaling": "scaling.benchmark_api_scaling",
    "cores": "scaling.benchmark_cores",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=_BENCHMARKS, default=_BENCHMARKS)
    parser.add_argument("--tne", default="tne", help="a TNE file, in place of the download")
    parser.add_argument("--qasem", default="qasem", help="a QASemConsistency file, likewise")
    parser.add_argument(
        "--stanza-models", default="", help="a directory of Stanza's models, likewise"
    )
    options = parser.parse_args()
    os.environ["TQDM_DISABLE"] = "1"
    error_messages = []
    print("| Work | Baseline | `implied` | Ratio | Target | Check |\n" + "|---" * 6 + "|")
    for name in options.only:
        module, function = _BENCHMARKS[name].split(".")
        benchmark = getattr(import_module(f"benchmarks.speed.{module}"), function)
        with TemporaryDirectory(prefix="implied-bench-") as scratch_directory:
            context = BenchmarkContext(
                Path(scratch_directory), options.tne, options.qasem, options.stanza_models
            )
            try:
                for row in benchmark(context):
                    print(format_comparison(row), flush=True)
                    error_messages += (
                        []
                        if row.agrees
                        else [f"The output differs from the baseline's: {row.work}"]
                    )
            except ImpliedError as error:
                error_messages.append(f"`{name}` was not run: {error}")
    raise SystemExit("\n".join(error_messages) or None)


def format_comparison(row: Comparison) -> str:
    """Return `row` as a Markdown table row, marking each missed target."""
    ratio, targets = "", []
    if row.baseline:
        value = row.baseline.seconds / row.measured.seconds
        value = 1 / value if row.max_slowdown else value
        ratio = f"{value:.2f}"
        targets += (
            [(f"≤ {row.max_slowdown}", value <= row.max_slowdown)] if row.max_slowdown else []
        )
        targets += [(f"≥ {row.min_speedup}", value >= row.min_speedup)] if row.min_speedup else []
    if row.megabytes and row.measured.megabytes:
        targets.append((f"≤ {row.megabytes:,.0f} MB", row.measured.megabytes <= row.megabytes))
    target = "; ".join(name + ("" if met else ", missed") for name, met in targets)
    cells = [
        row.work,
        _format_measurement(row.baseline),
        _format_measurement(row.measured),
        ratio,
        target,
        row.check,
    ]
    return f"| {' | '.join(cells)} |"


def _format_measurement(run: Measurement | None) -> str:
    if run is None:
        return ""
    seconds = f"{run.seconds:,.{2 if run.seconds < 10 else 1}f} s"
    return f"{seconds}, {run.megabytes:,.0f} MB" if run.megabytes else seconds


if __name__ == "__main__":
    main()
