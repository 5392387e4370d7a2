$schema: https://json-schema.org/draft/2020-12/schema
type: object
additionalProperties: false
# Each description completes the error message "`key` must be ...".
# $datasets stands for the names of the declared data sets.
properties:
  corpus:
    type: [string, array]
    minLength: 1
    minItems: 1
    items: {type: string, minLength: 1}
    description: reuters21578, none, the path of a file, directory or archive, or a list of these
  dataset:
    type: [string, array]
    minLength: 1
    minItems: 1
    items: {type: string, minLength: 1}
    description: $datasets, the path of a data set, or a list of these
  labels:
    type: [string, array, "null"]
    minLength: 1
    items: {type: string, minLength: 1}
    description: the path of a label file, or a list of them
  train_on:
    type: [string, array, "null"]
    minLength: 1
    minItems: 1
    items: {type: string, minLength: 1}
    description: folds, the name or path of another data set that has labels, or a list of these
  train_labels:
    type: [string, array, "null"]
    minLength: 1
    items: {type: string, minLength: 1}
    description: the path of a label file, or a list of them
  nomlex:
    type: string
    minLength: 1
    description: nomlex-plus, or the path of a lexicon in NOMLEX's format
  parser:
    enum: [spacy, stanza]
    description: spacy or stanza
  spacy_model:
    enum: [en_core_web_sm, en_core_web_md, en_core_web_lg]
    description: en_core_web_sm, en_core_web_md or en_core_web_lg
  stanza_package:
    type: string
    pattern: ^[\w-]+$
    description: the name of one of Stanza's English packages, such as default or default_fast
  stanza_models:
    type: [string, "null"]
    minLength: 1
    description: the path of a directory that stanza.download has filled
  encoder:
    type: [string, "null"]
    minLength: 1
    description: small, base, large, none, a model's name on the hub, or the path of its directory
  nli_model:
    type: [string, "null"]
    minLength: 1
    description: small, base, large, a model's name on the hub, or the path of its directory
  recognizer:
    type: [string, "null"]
    enum: [paper, neural, null]
    description: paper or neural
  model:
    type: [string, "null"]
    minLength: 1
    description: the path of a directory that the target train wrote
  pairs:
    type: [string, "null"]
    minLength: 1
    description: the path of a table with the columns text and hypothesis
  documents:
    type: [string, array, "null"]
    minLength: 1
    items: {type: string, minLength: 1}
    description: the path of a file, directory or archive of documents, or a list of these
  checker_model:
    type: [string, "null"]
    minLength: 1
    description: the path of a copy of the checker's pretrained model
  responses:
    type: [string, array, "null"]
    minLength: 1
    items: {type: string, minLength: 1}
    description: the name of a data set of labelled responses, the path of a table, or a list of these
  max_responses:
    type: [integer, "null"]
    minimum: 1
    description: a whole number, 1 or more
  baseline_responses:
    type: integer
    minimum: 0
    description: a whole number, 0 or more
  encoding:
    type: [string, object]
    propertyNames:
      enum: [corpus, dataset, labels, train_on, train_labels, nomlex, pairs, documents, responses]
    additionalProperties: {type: string}
    description: "an encoding such as cp1252, or one for each key, such as {pairs: cp1252}"
  max_skipped:
    type: number
    minimum: 0
    maximum: 1
    description: the fraction of a corpus's documents that may be malformed, from 0 to 1
  threshold:
    type: number
    minimum: 0
    maximum: 1
    description: a probability, from 0 to 1
  top:
    type: integer
    minimum: 1
    description: a whole number, 1 or more
  results:
    type: string
    minLength: 1
    description: the path of the output directory
  cache:
    type: [string, "null"]
    minLength: 1
    description: the path of the directory for downloads
  channel:
    type: string
    minLength: 1
    description: conda-forge, or the URL or directory of a mirror of it
  shards:
    type: [integer, "null"]
    minimum: 1
    maximum: 1000
    description: a whole number from 1 to 1000
  seed:
    type: integer
    minimum: 0
    description: a whole number, 0 or more
  folds:
    type: integer
    minimum: 2
    description: a whole number, 2 or more
  grouped:
    type: [boolean, string]
    enum: [true, false, both]
    description: true, false or both
  repeats:
    type: [integer, "null"]
    minimum: 1
    description: a whole number, 1 or more
  trees:
    type: integer
    minimum: 1
    description: a whole number, 1 or more
  min_leaf:
    type: integer
    minimum: 1
    description: a whole number, 1 or more
  bootstrap:
    type: integer
    minimum: 100
    description: a whole number, 100 or more
  feature_sets:
    type: object
    propertyNames: {type: string}
    additionalProperties:
      type: array
      minItems: 1
      items: {type: string}
    description: 'names with lists of features, such as {mine: [paper, "mine.py:my_feature"]}'
