"""Retrieve the sentences of a long Text that are relevant to a proposition."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from math import log

from implied.syntax.passages import Passage, Word, join_words

_CONTENT_TAGS = {"NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM", "SYM", "X"}
_SMALL_NUMBERS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_DIGITS = {
    **{
        word: str(n)
        for n, word in enumerate(f"{_SMALL_NUMBERS} sixteen seventeen eighteen nineteen".split(), 1)
    },
    **{word: str(10 * n) for n, word in enumerate(_TENS.split(), 2)},
}
_STEM_LENGTH = 5  # characters; "withdrawal" and "withdraw" then match


def normalize_number(word: Word) -> str:
    """Return the digits of a numeral: "twelve" gives "12", and "1,000" gives "1000"."""
    return _DIGITS.get(word.lemma, word.lemma.replace(",", ""))


def extract_terms(words: Iterable[Word]) -> set[str]:
    """Return the stemmed lemmas and normalized numerals of the content words in `words`."""
    return {
        normalize_number(word) if word.upos == "NUM" else word.lemma[:_STEM_LENGTH]
        for word in words
        if word.upos in _CONTENT_TAGS
    }


class SentenceIndex:
    """An inverted index from terms to the sentences of one Text."""

    def __init__(self, text: Passage) -> None:
        self._sentences = list(text.sentences.values())
        self._lengths = list(map(len, self._sentences))
        self._postings: dict[str, list[int]] = defaultdict(list)
        for index, sentence in enumerate(self._sentences):
            for term in extract_terms(sentence):
                self._postings[term].append(index)

    def compute_coverage(self, words: list[Word]) -> float:
        """Return the fraction of the terms of `words` that occur in the Text; 1 if none exist."""
        terms = extract_terms(words)
        return sum(term in self._postings for term in terms) / len(terms) if terms else 1.0

    def find_best_sentence(self, terms: set[str]) -> tuple[list[Word], float]:
        """Return the first sentence with the most `terms`, and the fraction that it contains.

        The sentence is empty if no term occurs in the Text.
        """
        counts = Counter(index for term in terms for index in self._postings.get(term, []))
        if not counts:
            return [], float(not terms)
        best = max(counts, key=lambda index: (counts[index], -index))
        return self._sentences[best], counts[best] / len(terms)

    def select_premise(self, query: Counter[str], word_budget: int) -> str:
        """Return about `word_budget` words that match `query`, as whole sentences in order."""
        lengths = self._lengths
        selected = (
            range(len(lengths))
            if sum(lengths) <= word_budget
            else self._select_sentences(query, word_budget)
        )
        return " ".join(join_words(self._sentences[index]) for index in sorted(selected))

    def _select_sentences(self, query: Counter[str], remaining_words: int) -> list[int]:
        """Greedily select sentences by IDF-weighted overlap with `query`.

        A term's weight decays with each selected sentence that contains it, which favors covering
        all terms. The remaining budget goes to preceding sentences, then sentence 0.
        """
        weights = {
            term: weight * log(1 + len(self._sentences) / len(self._postings[term]))
            for term, weight in sorted(query.items())
            if term in self._postings
        }
        selected: list[int] = []

        def is_eligible(index: int) -> bool:
            return not selected or (
                index not in selected and self._lengths[index] <= remaining_words
            )

        while True:
            scores: dict[int, float] = defaultdict(float)
            for term, weight in weights.items():
                selected_count = sum(index in selected for index in self._postings[term])
                for index in filter(is_eligible, self._postings[term]):
                    scores[index] += weight / (1 + selected_count)
            if not scores:
                break
            selected.append(max(scores, key=lambda index: (scores[index], -index)))
            remaining_words -= self._lengths[selected[-1]]
        for index in filter(is_eligible, [*(index - 1 for index in selected if index), 0]):
            selected.append(index)
            remaining_words -= self._lengths[index]
        return selected
