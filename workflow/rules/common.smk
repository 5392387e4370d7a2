# The validated settings, the values derived from them, and the functions that rules share.

from functools import partial
from importlib.metadata import version

from implied.files.hashing import compute_content_fingerprint
from implied.models.storage.card import SHIPPED
from implied.workflow.history import RUN_STAMP, get_results_alias, list_stamps
from implied.workflow.hooks import exit_on_error, prepare_workflow, start_run
from implied.workflow.inputs import (
    fingerprint_contents,
    list_receipts,
    list_user_paths,
    make_source_key,
    select_datasets,
    select_encodings,
)
from implied.workflow.jobs import SHELL_PREFIX
from implied.workflow.params import (
    build_params,
    double_on_retry,
    fingerprint_features,
    fingerprint_sources,
    format_sources,
)
from implied.workflow.settings import validate_settings
from implied.workflow.sizing import SHARD_COUNTS_VARIABLE, resolve_shard_counts
from implied.workflow.summary import summarize_results
from implied.workflow.targets import check_targets, list_default_targets, list_experiments

ROOT = Path(workflow.basedir)
ENVIRONMENT = str(ROOT / "envs/implied.yaml")

with exit_on_error():
    SETTINGS = validate_settings(config, ROOT)
    POOL = select_datasets(SETTINGS, ROOT)
    FEATURE_FINGERPRINTS = fingerprint_features(SETTINGS["feature_sets"])

DATASET, DATASETS = POOL.dataset, POOL.datasets
SHARD_COUNTS = resolve_shard_counts(SETTINGS, workflow.is_main_process)
EXPERIMENTS = list_experiments(SETTINGS, POOL)
PARSER = SETTINGS["parser"]
IS_NEURAL = SETTINGS["encoder"] is not None
HAS_NLI_BASELINE = IS_NEURAL and DATASET.has_rte_split
RECOGNIZER = SETTINGS["recognizer"] or ("neural" if IS_NEURAL else "paper")
FOLDINGS = {True: ["grouped"], False: ["ungrouped"], "both": ["grouped", "ungrouped"]}[
    SETTINGS["grouped"]
]

# Groups of params. The settings of the parser that is not in use rerun nothing.
DOWNLOAD_KEYS = ("cache", "channel")
PRETRAINED_KEYS = ("encoder", "nli_model")
PARSER_KEYS = {"spacy": ["spacy_model"], "stanza": ["stanza_package", "stanza_models"]}
PARSER_MODEL = {key: SETTINGS[key] for key in PARSER_KEYS[PARSER]}
LOCAL_PRETRAINED = {
    key: SETTINGS[key] if Path(SETTINGS[key] or "").is_absolute() else None
    for key in (*PRETRAINED_KEYS, "checker_model")
}
MODEL_DIRECTORY = SETTINGS["model"] or str(SHIPPED)
TRAINED_MODEL = {
    "model": MODEL_DIRECTORY,
    **LOCAL_PRETRAINED,
    "fingerprint": lambda _: fingerprint_sources(MODEL_DIRECTORY, *LOCAL_PRETRAINED.values()),
}
TEMPLATE_FINGERPRINT = compute_content_fingerprint(SHIPPED.parent / "templates")

# The provenance columns of every table of scores, and those of the tables that score recognisers.
ORIGIN = {
    "dataset": format_sources(DATASET.sources),
    "corpus": format_sources(SETTINGS["corpus"]),
    "parser": PARSER,
    "parser_model": format_sources(PARSER_MODEL.values(), " "),
}
TRAINING_ORIGIN = {
    "trained_on": format_sources(POOL.train_on),
    "encoder": format_sources(dict.fromkeys(SETTINGS[key] or "none" for key in PRETRAINED_KEYS)),
}

# make_params(script, *config_keys, **values): a value may be a function of the wildcards.
make_params = partial(build_params, SETTINGS, ROOT / "scripts")


def look_up_dataset(attribute):
    """Return a function of the wildcards that gives `attribute` of the data set `{name}`."""
    return lambda wildcards: getattr(DATASETS[wildcards.name], attribute)


def expand_dataset(pattern):
    """Fill `{name}` with the evaluated data set."""
    return expand(pattern, name=DATASET.key)


def expand_pool(pattern):
    """Fill `{name}` with the evaluated data set, then with each other one in `train_on`."""
    return expand(pattern, name=DATASETS)


def list_shards(directory):
    """List the shard files of `directory`, whose second component selects the shard count."""
    shard_count = SHARD_COUNTS[directory.split("/")[1]]
    return [f"{directory}/{index:03}.parquet" for index in range(shard_count)]


def list_nli_scores(dataset):
    """List the NLI score shards. A data set without Hypotheses needs no `nli_model`."""
    return expand(NLI_SCORES, name=dataset.key) if dataset.has_hypotheses else []


def list_fold_outputs(output_name, foldings):
    """List the output `output_name` of each rule that predicts held-out folds."""
    producers = [rules.cross_validate, rules.validate_neural][: 1 + IS_NEURAL]
    outputs = [rule.output for rule in producers if output_name in rule.output.keys()]
    return expand([output[output_name] for output in outputs], folding=foldings)


def list_response_sources(wildcards):
    """List the names and paths that the target reads."""
    return SETTINGS["responses"] or DEFAULT_RESPONSES[wildcards.target]


def list_response_labels(wildcards):
    """List the label files that give the RTE pairs their relations, for the shipped recipe."""
    is_recipe = wildcards.target == "rebuild_checker"
    return [ROOT / "resources/labels.tsv"] if is_recipe else []


def list_targets():
    """List the run's targets, once it has started. The report includes the experiments."""
    targets = sorted(workflow.dag_settings.targets) or list_default_targets(SETTINGS)
    experiments = EXPERIMENTS if {"all", "report"} & set(targets) else []
    return list(dict.fromkeys(experiments + targets))


envvars:
    SHARD_COUNTS_VARIABLE,


shell.prefix(SHELL_PREFIX)
