"""Invented files in the formats of corpora and data sets."""

import gzip
import io
import json
import tarfile
import zipfile
from collections import Counter

from implied.datasets.corpora import reading as corpus

CONLLU = """# newdoc id = first
1 Lee Lee PROPN NNP _ 4 nsubj _ _
2-3 didn't _ _ _ _ _ _ _ _
2 did do AUX VBD _ 4 aux _ _
3 n't not PART RB _ 4 advmod _ _
4 go go VERB VB _ 0 root _ SpaceAfter=No
4.1 went go VERB VBD _ _ _ _ _
5 . . PUNCT . _ 4 punct _ _

1 Sold sell VERB _ Tense=Past|VerbForm=Part 0 root _ _

# newdoc id = second
1 Yes yes INTJ UH _ 0 root _ _
""".replace(" ", "\t")


def write_file(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def make_rte_xml(*pairs):
    return "<entailment-corpus>" + "".join(pairs) + "</entailment-corpus>"


STORY = """<?xml version="1.0" encoding="iso-8859-1" ?>
<newsitem itemid="{0}" date="1996-08-20"><title>PERU: Mill {0} sold.</title>
<headline>Mill {0} sold.</headline><byline>A Writer</byline><dateline>LIMA</dateline>
<text><p>The caf\xe9 &amp; mill
were sold.</p><p>Prices rose.</p></text></newsitem>"""


def read_documents(path):
    return sorted(document[:2] for document in corpus.read_corpus(path, Counter()))


def make_zip(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def make_tar(files):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:xz") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return buffer.getvalue()


def make_tne_article(index):
    text = (
        f"The firm made the drug in {2000 + index}. The drug was unsafe. "
        "The withdrawal by the firm hurt the town."
    )
    phrases, start = {}, 0
    for n, words in enumerate(
        ["The firm", "the drug", "The drug", "The withdrawal", "the firm", "the town"]
    ):
        start = text.index(words, start)
        phrases[f"np{n}"] = {"id": f"np{n}", "first_char": start, "last_char": start + len(words)}
    return {
        "id": f"r{index}",
        "text": text,
        "nps": phrases,
        "np_relations": [
            {"anchor": "np3", "complement": "np1", "preposition": "of"},
            {"anchor": "np5", "complement": "np3", "preposition": "after"},
        ],
        "coref": [{"members": ["np0", "np4"]}, {"members": ["np1", "np2"]}],
    }


def write_json_lines(path, records):
    with (gzip.open if path.suffix == ".gz" else open)(path, "wt") as file:
        file.writelines(json.dumps(record) + "\n" for record in records)
    return path


def write_tne_file(path, indices):
    return write_json_lines(path, map(make_tne_article, indices))


def make_qasem_record(**changes):
    def make_question(answer, votes):
        return {"predicate_idx": 2, "answer_idx": answer, "annotations": votes}

    source = "The firm makes a drug . The withdrawal by the firm hurt a town ."
    return {
        "source": source.split(),
        "summary": [["The", "firm", "withdrew"], ["the", "drug", "from", "a", "town", "today"]],
        "qas": [
            make_question("0-2", [0, 0, 0]),
            make_question("3-5", [0, 1, 0]),
            make_question("5-8", [1, 1, 0]),
            make_question("8-9", [1, 1, 1]),
        ],
    } | changes


def write_qasem_file(path):
    return write_json_lines(path, [make_qasem_record()])
