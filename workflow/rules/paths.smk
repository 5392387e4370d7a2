# The files that rules pass to each other. `{name}` is a data set's key.

PARSE_STORE = "work/parses"
OUTPUT_STORE = "work/outputs"

STANZA_RECEIPT = "work/downloads/stanza/models.json"
SPACY_RECEIPT = f"work/downloads/{SETTINGS['spacy_model']}.json"
PARSER_RECEIPT = STANZA_RECEIPT if PARSER == "stanza" else SPACY_RECEIPT
ENCODER_RECEIPT = "work/downloads/models/encoder.json"
NLI_MODEL_RECEIPT = "work/downloads/models/nli_model.json"
DEPENDENCIES_RECEIPT = "work/downloads/needs.json"

LEXICON = f"work/lexicon/{make_source_key([SETTINGS['nomlex']])}.parquet"

CORPUS_KEY = make_source_key(SETTINGS["corpus"])
CORPUS_ROOT = f"work/corpus/{CORPUS_KEY}"
CORPUS_WORK = f"{CORPUS_ROOT}/{PARSER}"
POSTINGS = list_shards(f"{CORPUS_WORK}/postings")
RELATION_COUNTS = f"{CORPUS_WORK}/relation_counts.parquet"
UNIGRAMS = f"{CORPUS_WORK}/unigrams.parquet"

PAIRS = "work/dataset/{name}/pairs.parquet"
ANNOTATED_SPANS = "work/dataset/{name}/annotated_spans.parquet"
DATASET_WORK = f"work/dataset/{{name}}/{PARSER}"
TOKENS = list_shards(f"{DATASET_WORK}/tokens")
RELATIONS = list_shards(f"{DATASET_WORK}/relations")
ALIGNMENTS = f"{DATASET_WORK}/alignments.parquet"
INSTANCES = f"{DATASET_WORK}/labelled.parquet"
LABELLED_RELATIONS = f"{DATASET_WORK}/labelled_relations.parquet"
RELATION_NLI_PAIRS = f"{DATASET_WORK}/relation_nli_pairs.parquet"
PLAIN_NLI_PAIRS = f"{DATASET_WORK}/plain_nli_pairs.parquet"
NLI_SCORES = list_shards(f"{DATASET_WORK}/nli_scores")

EXPERIMENT_WORK = f"{DATASET_WORK}/{CORPUS_KEY}"
FEATURES = f"{EXPERIMENT_WORK}/features.parquet"
CONTEXT_FEATURES = f"{EXPERIMENT_WORK}/context_features.parquet"
HYPOTHESIS_FEATURES = f"{EXPERIMENT_WORK}/hypothesis_features.parquet"
FOLDS_WORK = f"{EXPERIMENT_WORK.format(name=DATASET.key)}/{{folding}}"

RESULTS = get_results_alias(SETTINGS["results"])
EXPERIMENT_DIRECTORIES = [f"{RESULTS}/{name}" for name in EXPERIMENTS]

# The directories into which this run's inputs are read. Each has a stamp (history.py).
INPUT_DIRECTORIES = [
    CORPUS_ROOT,
    *expand_pool("work/dataset/{name}"),
    "work/lexicon",
    "work/predict",
    "work/discover",
]


wildcard_constraints:
    kind="corpus|dataset",
    name="[^/]+",
    member="[^/]+",
    parser="[a-z]+",
    use="encoder|nli_model",
    shard=r"\d+",
    folding="grouped|ungrouped",
