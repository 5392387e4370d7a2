"""Refuse settings in which inputs and outputs overlap, or `results` is another program's."""

from pathlib import Path

from implied.errors import ImpliedError
from implied.workflow.ownership import MARKER, get_manifest_path

RESULT_DIRECTORIES = [
    *["corpus", "instances", "labels", "features", "cv", "rte", "corpus_size", "coreference"],
    *["fact_check", "figures", "model", "predict", "discover"],
    *["checker", "trained_checker", "rebuilt_checker"],
]
MODEL_DIRECTORIES = frozendict(  # by the only target that replaces each
    train="model", train_checker="trained_checker", rebuild_checker="rebuilt_checker"
)


def check_path_overlap(results: Path, inputs: list[tuple[str, Path]]) -> None:
    """Raise `ImpliedError` on an overlap. `inputs` holds (config key, absolute path)."""
    directories = [results / name for name in RESULT_DIRECTORIES]
    for key, path in inputs:
        if key == "model" and path in (results / name for name in MODEL_DIRECTORIES.values()):
            continue
        if any(path.is_relative_to(directory) for directory in directories):
            raise ImpliedError(
                f"`{key}`: {path} is inside an output directory that the workflow overwrites. "
                "Move it, or set `results` to another directory."
            )
        if key != "cache" and any(output.is_relative_to(path) for output in (results, Path.cwd())):
            raise ImpliedError(
                f"`{key}`: {path} would also hold this run's own files. Run from a directory "
                "outside it (--directory), with `results` outside it too."
            )
    for output in (*directories, results / "report.html"):
        if _is_foreign(output):
            raise ImpliedError(
                f"`results`: {output} was not written by implied, and a run would replace it. "
                "Set `results` to another directory."
            )


def _is_foreign(output: Path) -> bool:
    if output.is_dir():
        return any(output.iterdir()) and not (output / MARKER).exists()
    if not output.exists() or get_manifest_path(output).exists():
        return False
    with output.open("rb") as stream:
        return b"<title>implied: " not in stream.read(1000)
