"""Lexical overlap between a relation and the Text, to which NLI models are insensitive."""

from itertools import pairwise
from math import log
from typing import NamedTuple

from implied.models.propositions.premises import SentenceIndex, extract_terms, normalize_number
from implied.syntax.passages import Passage, Word


class LexicalOverlapFeatures(NamedTuple):
    """The field names are the column names in a model card."""

    argument_coverage: float  # the fraction of the argument's content words that are in the Text
    sentence_coverage: float  # the same for the Hypothesis's sentence
    argument_length: float  # the logarithm of the word count
    argument_word_pairs: float  # the fraction of its lemma bigrams that are in the Text
    missing_name: float  # whether the Text lacks one of its names or numbers
    locality: float  # the maximum coverage of predicate and argument by one sentence


def _list_spellings(word: Word) -> list[str]:
    return [normalize_number(word), word.form.lower()]


class Vocabulary:
    """The words and lemma bigrams of a Text, and its sentence `index`."""

    def __init__(self, text: Passage) -> None:
        self.index = SentenceIndex(text)
        lemmas = [word.lemma for word in text.words]
        self._words = {spelling for word in text.words for spelling in _list_spellings(word)}
        self._bigrams = set(pairwise(lemmas))

    def compute_overlap(
        self, predicate: list[Word], argument: list[Word], sentence: list[Word]
    ) -> LexicalOverlapFeatures:
        """Compare words of the Hypothesis with the Text."""
        pairs = [pair in self._bigrams for pair in pairwise(word.lemma for word in argument)]
        names = (word for word in argument if word.upos in {"PROPN", "NUM"})
        return LexicalOverlapFeatures(
            self.index.compute_coverage(argument),
            self.index.compute_coverage(sentence),
            log(len(argument)),
            sum(pairs) / len(pairs) if pairs else 1,
            any(self._words.isdisjoint(_list_spellings(word)) for word in names),
            self.index.find_best_sentence(extract_terms(predicate + argument))[1],
        )
