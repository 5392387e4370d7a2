"""The baseline for `corpus`: what a user would write. Takes a spaCy model and JSON Lines."""

import json
import sys
from collections import Counter
from pathlib import Path

import spacy


def main() -> None:
    nlp = spacy.load(sys.argv[1])
    words: Counter[str] = Counter()
    links: Counter[str] = Counter()
    with Path(sys.argv[2]).open(encoding="utf-8") as lines:
        for doc in nlp.pipe((json.loads(line)["text"] for line in lines), n_process=2):
            for token in doc:
                if token.pos_ not in ("PUNCT", "SPACE"):
                    words[token.lemma_.lower()] += 1
                if token.dep_ in ("nsubj", "nsubjpass", "dobj") and token.head.pos_ == "VERB":
                    links[f"{token.head.lemma_} {token.lemma_}".lower()] += 1
    json.dump([words, links], sys.stdout)


if __name__ == "__main__":
    main()
