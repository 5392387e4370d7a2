"""Build the text and the token table of a document that has CoNLL-U trees."""

import polars as pl

from implied.syntax.tokens import TOKENS

# The Penn tags that the extractor needs, for treebanks without XPOS. The first match applies.
_TAG_OF_FEATURES = [
    ({"VerbForm=Part", "Tense=Past"}, "VBN"),
    ({"VerbForm=Part"}, "VBG"),
    ({"VerbForm=Ger"}, "VBG"),
    ({"VerbForm=Inf"}, "VB"),
    ({"PronType=Rel"}, "WP"),
    ({"Degree=Sup"}, "JJS"),
]


def build_conllu_tokens(documents: pl.DataFrame) -> pl.DataFrame:
    """Return the token table of `documents`, whose `tree` column is valid CoNLL-U."""
    rows = []
    for doc, tree in documents.select("doc", "tree").iter_rows():
        for token, (sentence, fields, start, end) in enumerate(reconstruct_text(tree)[1]):
            word_id, form, lemma, upos, xpos, feats, head, deprel = fields[:8]
            lemma = form if lemma == "_" else lemma
            xpos = _infer_penn_tag(feats) if xpos == "_" else xpos
            head_token = token if head == "0" else token + int(head) - int(word_id)
            position = (doc, token, sentence, start, end)
            rows.append((*position, form, lemma.lower(), upos, xpos, head_token, deprel, None))
    return pl.DataFrame(rows, schema=TOKENS, orient="row")


def reconstruct_text(tree: str) -> tuple[str, list[tuple[int, list[str], int, int]]]:
    """Return the text, one paragraph per sentence, and each word's (sentence, fields, start, end).

    A word that is not a substring of its multi-word token has the offsets of the token's remainder.
    """
    text = ""
    words = []
    for sentence, block in enumerate(tree.split("\n\n")):
        text += "\n\n" if sentence else ""
        token_last_id = start = end = 0
        for fields in (line.split("\t") for line in block.split("\n")):
            word_id, form = fields[:2]
            if "." in word_id:
                continue  # an empty node, which only the enhanced graph has
            if "-" in word_id or int(word_id) > token_last_id:
                start, end = len(text), len(text) + len(form)
                text += form if "SpaceAfter=No" in fields[9] else form + " "
                token_last_id = int(word_id.split("-")[-1])
            if "-" not in word_id:
                is_substring = text.startswith(form, start, end)
                words.append((sentence, fields, start, start + len(form) if is_substring else end))
                start += len(form) if is_substring else 0
    return text, words


def _infer_penn_tag(feats: str) -> str:
    features = set(feats.split("|"))
    return next((tag for required, tag in _TAG_OF_FEATURES if required <= features), "_")
