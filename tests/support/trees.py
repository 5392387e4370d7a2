"""Token tables from a compact notation, so that most tests load no model."""

from pathlib import Path

import polars as pl

from implied.syntax.relations.nomlex import read_nomlex
from implied.syntax.tokens import TOKENS

DATA = Path(__file__).parents[1] / "data"
LEXICON = read_nomlex(DATA / "nomlex.txt")

UPOS = {
    **{"NN": "NOUN", "NNS": "NOUN", "NNP": "PROPN", "PRP": "PRON", "PRP$": "PRON", "WP": "PRON"},
    **{"WDT": "PRON", "IN": "ADP", "DT": "DET", "JJ": "ADJ", "RB": "ADV", "WRB": "ADV"},
    **{"CD": "NUM", "CC": "CCONJ", "TO": "PART", "POS": "PART", "$": "SYM", ".": "PUNCT"},
}


def tree(*sentences, doc=0):
    """A word is `form/tag/head/label`, then maybe `/ENTITY`. A form may be `sold=sell`.

    Heads count from 1 within the sentence, and the root's is 0.
    """
    rows, start = [], 0
    for sentence_index, sentence in enumerate(sentences):
        first_row = len(rows)
        for word in sentence.split():
            spelling, xpos, head, deprel, *entity = word.split("/")
            form, _, lemma = spelling.partition("=")
            upos = "AUX" if deprel.startswith(("aux", "cop")) else UPOS.get(xpos, "VERB")
            head = first_row + int(head) - 1 if head != "0" else len(rows)
            position = (doc, len(rows), sentence_index, start, start + len(form))
            lemma, entity = (lemma or form).lower(), next(iter(entity), None)
            rows.append((*position, form, lemma, upos, xpos, head, deprel, entity))
            start += len(form) + 1
    return pl.DataFrame(rows, schema=TOKENS, orient="row")
