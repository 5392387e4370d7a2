"""The `implied` command."""

import argparse
import gc
import io
import os
import sys
import traceback
from importlib.metadata import version
from pathlib import Path

from implied.errors import ImpliedError
from implied.messages import format_error

# Each command imports only its own libraries, so `implied --help` waits for none.
lazy from implied.acceleration.onednn import limit_kernel_caches
lazy from implied.api.recognizer import Recognizer
lazy from implied.cli.formatting import format_assessment, format_json
lazy from implied.cli.run import run_workflow
lazy from implied.datasets.labels.agreement import compute_agreement
lazy from implied.download.cache import get_default_cache
lazy from implied.files.text import read_stream_text, read_text
lazy from implied.workflow.locks import release_stale_lock
lazy from implied.workflow.stores import list_store_entries, prune_stores, remove_stores


def main() -> None:
    """Run the command in `sys.argv`. An expected error is one line, with no traceback."""
    error_status = 2 if sys.argv[1:2] == ["check"] else 1  # for `check`, 1 is "not supported"
    try:
        try:
            _run_command()
        finally:
            sys.stdout.flush()  # a failure at interpreter exit could not be handled
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        sys.exit(130)
    except Exception as error:
        if not (message := format_error(error)):
            traceback.print_exc()
            sys.exit(error_status)
        try:
            sys.stdout.flush()
        except OSError:  # discard the buffer, which the interpreter would try to flush again
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        print(f"Error: {message}", file=sys.stderr)
        sys.exit(error_status)


def _run_command() -> None:
    parser = argparse.ArgumentParser(
        prog="implied", description="Recognise implied predicate-argument relations."
    )
    parser.add_argument("--version", action="version", version=version("implied"))
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser(
        "run",
        add_help=False,
        help="run the workflow; takes Snakemake's arguments: implied run cv --config seed=1",
    )
    stores = commands.add_parser("stores", help="show or prune what runs have stored")
    stores.add_argument("--directory", type=Path, default=Path(), help="the working directory")
    stores.add_argument("--cache", type=Path, help="the cache, if the runs set one")
    stores.add_argument("--remove", nargs="+", metavar="NAME", help="delete what has these names")
    stores.add_argument(
        "--prune", action="store_true", help="drop parses of texts that no listed input holds"
    )
    stores.set_defaults(handler=_run_stores)
    check = commands.add_parser(
        "check",
        help="say what a text supports of a hypothesis",
        epilog="The exit status is 0 if the hypothesis is supported, 1 if not, and 2 on an error.",
    )
    check.add_argument("text")
    check.add_argument("hypothesis")
    check.add_argument(
        "--files", action="store_true", help="the two are paths; - is standard input"
    )
    check.add_argument("--question", help="the question that the hypothesis answers")
    check.add_argument("--json", action="store_true", help="print one JSON object")
    check.add_argument("--model", type=Path, help="a directory that the target train wrote")
    check.add_argument("--threshold", type=float, default=0.5, help="the least that is supported")
    check.add_argument("--cache", type=Path, help="where downloads are kept")
    check.set_defaults(handler=_run_check)
    agree = commands.add_parser(
        "agree", help="give kappa and the disagreements of two label sheets"
    )
    agree.add_argument("sheets", nargs=2, type=Path, metavar="SHEET")
    agree.set_defaults(handler=_run_agree)
    for reader in (check, agree):
        reader.add_argument("--encoding", default="utf-8", help="the files', such as cp1252")
    command, rest = parser.parse_known_args()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a terminal may lack a text's letters
    if command.command == "run":
        sys.exit(run_workflow(rest))
    command.handler(parser.parse_args())


def _run_check(options: argparse.Namespace) -> None:
    gc.disable()  # searching what the imports create for garbage takes over a second
    limit_kernel_caches()
    arguments = [options.text, options.hypothesis]
    if arguments == ["-", "-"]:
        raise ImpliedError("Only one of `text` and `hypothesis` can be -, which is standard input.")
    if not options.files and any(map(os.path.isfile, arguments)):
        raise ImpliedError("An argument names a file. Give two files and --files, or two texts.")
    text, hypothesis = (_read_argument(argument, options) for argument in arguments)
    recognizer = Recognizer(options.model, threshold=options.threshold, cache=options.cache)
    assessment = recognizer.assess(
        [{"text": text, "hypothesis": hypothesis, "question": options.question}]
    )
    if error := assessment.pairs["error"][0]:
        raise ImpliedError(error)
    print((format_json if options.json else format_assessment)(assessment))
    sys.exit(0 if assessment.pairs["supported"][0] else 1)


def _read_argument(argument: str, options: argparse.Namespace) -> str:
    if argument == "-":
        return read_stream_text(sys.stdin.buffer, "standard input", options.encoding)
    return read_text(Path(argument), options.encoding) if options.files else argument


def _run_agree(options: argparse.Namespace) -> None:
    summary, differing = compute_agreement(options.sheets[0], options.sheets[1], options.encoding)
    print(summary)
    for row in differing.iter_rows(named=True):
        print(f"\n{row['file']}, pair {row['pair_id']}: {row['first']} against {row['second']}")
        for passage in filter(row.get, ("hypothesis", "text")):
            print(f"  {passage}: {row[passage]}")


def _run_stores(options: argparse.Namespace) -> None:
    cache = options.cache or get_default_cache()
    if options.remove or options.prune:
        release_stale_lock(options.directory)
    if options.remove:
        for file in remove_stores(options.remove, options.directory, cache):
            print(f"Kept {file}, which implied did not write.", file=sys.stderr)
    if options.prune:
        print(f"Dropped the parses of {prune_stores(options.directory):,} texts.")
    for entry in list_store_entries(options.directory, cache):
        print(f"{entry.megabytes:>9,.1f} MB  {entry.name:<48} {entry.description}")
