"""What the jobs that apply `model` share."""

from pathlib import Path

from implied.api.scoring import Resources, Scoring
from implied.errors import ImpliedError
from implied.models.storage.card import DEFAULT_PARSER_MODELS, get_training_parser
from implied.models.storage.model import Model
from implied.syntax.parsing.parsers import ParserChoice
from implied.workflow.job_models import read_parser_arguments
from implied.workflow.jobs import Job

WORK = Path("work")  # its stores are those of the other rules


def make_scoring(job: Job) -> Scoring:
    """Load the param `model`, with the parser that the job's receipt names."""
    settings = job.params.settings
    model = Model.load(settings["model"])
    parser, parser_model = get_training_parser(model.card)
    # Any parser but the default is the user's explicit choice.
    is_default = settings.get("spacy_model") == DEFAULT_PARSER_MODELS["spacy"]
    if is_default and parser_model != settings["spacy_model"]:
        key = "spacy_model" if parser == "spacy" else "stanza_package"
        raise ImpliedError(
            f"The model in {model.directory} was trained with another parser than the default. "
            f"Set parser={parser} {key}={parser_model}."
        )
    return Scoring(model, ParserChoice(*read_parser_arguments(job)), get_resources(job))


def get_resources(job: Job) -> Resources:
    """Return the cache, the channel and the local pretrained models from the job's params."""
    settings = job.params.settings
    return Resources(Path(settings["cache"]), *(settings[key] for key in Resources._fields[1:]))


def log_work(scoring: Scoring) -> None:
    """Print how many entries of each kind the stores lacked."""
    for kind, count in scoring.computed_counts.items():
        print(f"{'parsed' if kind == 'parses' else 'computed'} {count} of the {kind}")
    print(f"verified {scoring.verified_parse_count} stored parses by parsing again")
