# The defaults. Override any with `--config key=value` or `--configfile yours.yaml`.
# docs/configuration.md explains each.

corpus: reuters21578
dataset: rte1-3
labels: null # for RTE-1 to 3, the model-labelled set that ships
train_on: null # its own folds if the data set has labels, and otherwise rte1-3
train_labels: null
nomlex: nomlex-plus
encoding: utf-8
max_skipped: 0.01

parser: spacy
spacy_model: en_core_web_sm
stanza_package: default
stanza_models: null # downloaded into the cache

encoder: base
nli_model: null # the encoder

recognizer: null # what `train` fits: neural, or paper if there is no encoder
model: null # the one that ships
pairs: null # a small example
documents: null # a small example
threshold: 0.5
top: 5

checker_model: null # downloaded into the cache
responses: null # for evaluate_checker: ragtruth, bump, summedits and wice
max_responses: null # all
baseline_responses: 100

results: results
cache: null # the user's cache directory
channel: conda-forge
shards: null # by the size of the input

seed: 0
folds: 10
grouped: true
repeats: null # 5, or 1 past 20,000 labelled instances
trees: 200
min_leaf: 5
bootstrap: 2000
feature_sets: {}
