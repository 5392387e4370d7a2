"""Every reader of a user's text, with a small file that it reads."""

import json
from collections import Counter

from implied.api.pairs import read_pairs, validate_pairs
from implied.datasets.corpora.reading import read_corpus
from implied.datasets.labels.reading import read_dataset_labels, read_labels
from implied.datasets.reading import read_dataset
from implied.datasets.registry import detect_dataset
from implied.files.text import read_text
from implied.syntax.relations.nomlex import read_nomlex
from tests.support.data_files import CONLLU, make_qasem_record, make_tne_article


def read_corpus_file(path, encoding):
    return list(read_corpus(path, Counter(), encoding))


def read_pair_file(path, encoding):
    return validate_pairs(read_pairs(path, encoding)).rows()


def read_dataset_file(path, encoding):
    encodings = {str(path): encoding}
    pair_table, _ = read_dataset([path], encodings)
    dataset = detect_dataset(path, encoding)
    if not dataset.read_labels:
        return pair_table.rows()
    return pair_table.rows() + read_dataset_labels(dataset.name, {path: encoding}).rows()


def read_label_file(path, encoding):
    return read_labels({path: encoding}).rows()


def read_lexicon_file(path, encoding):
    return read_nomlex(path, encoding).rows()


def _dump_json(value):
    return json.dumps(value, ensure_ascii=False)


_PAIR = {"id": 1, "text": "A caf\xe9 shut.", "hypothesis": "It shut."}
_CSV = 'id,text,hypothesis\n1,"A caf\xe9, ""Zed"",\nshut.",It shut.\n2,B.,C.\n'
_MARKED = "text,predicate_start,predicate_end,argument_start,argument_end,label\n"
_SHEET = "file;pair_id;text_hash;predicate_start;argument_start;label\ncaf\xe9.xml;1;h1;0;4;Yes\n"
_NOM = """(NOM :ORTH "caf\xe9" :VERB "sell" :NOM-TYPE ((VERB-NOM)) :VERB-SUBJ ((DET-POSS))
 :VERB-SUBC ((NOM-NP :OBJECT ((PP :PVAL ("of"))))))"""

# Each sample contains a non-ASCII character.
SAMPLES = {
    "check.txt": (read_text, "A caf\xe9."),
    "corpus.txt": (read_corpus_file, "A caf\xe9."),
    "corpus.csv": (read_corpus_file, _CSV),
    "corpus.jsonl": (read_corpus_file, _dump_json(_PAIR)),
    "corpus.conllu": (read_corpus_file, CONLLU.replace("Lee", "L\xe9e")),
    "pairs.csv": (read_pair_file, _CSV),
    "pairs.tsv": (read_pair_file, _CSV.replace(",", "\t")),
    "pairs.jsonl": (read_pair_file, f"{_dump_json(_PAIR)}\n{_dump_json(_PAIR | {'id': 2})}\n"),
    "pairs.json": (read_pair_file, _dump_json([_PAIR])),
    "marked.csv": (read_dataset_file, _MARKED + "Caf\xe9 shut.,5,9,0,4,Yes\n"),
    "tne.jsonl": (read_dataset_file, _dump_json(make_tne_article(1) | {"id": "\xe9"})),
    "qasem.jsonl": (read_dataset_file, _dump_json(make_qasem_record(source=["A", "caf\xe9"]))),
    "labels.csv": (read_label_file, _SHEET),
    "nomlex.txt": (read_lexicon_file, _NOM),
}
