"""Parsed texts as Python objects, for the code that generates sentences from them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

import polars as pl


class Word(NamedTuple):
    """A row of the token table, without `doc`."""

    token: int
    sentence: int
    start: int
    end: int
    form: str
    lemma: str
    upos: str
    xpos: str
    head: int
    deprel: str
    entity: str | None

    @property
    def rel(self) -> str:
        """The dependency label without its subtype."""
        return self.deprel.partition(":")[0]


class Passage:
    """One document's dependency trees. `words[n].token` is `n`."""

    def __init__(self, words: list[Word]) -> None:
        self.words = words

    @cached_property
    def sentences(self) -> dict[int, list[Word]]:
        """The words of each sentence, by sentence index."""
        sentences: dict[int, list[Word]] = defaultdict(list)
        for word in self.words:
            sentences[word.sentence].append(word)
        return sentences

    def get_sentence(self, word: Word) -> list[Word]:
        """Return the words of the sentence that contains `word`."""
        return self.sentences[word.sentence]

    @cached_property
    def _children(self) -> dict[int, list[Word]]:
        children: dict[int, list[Word]] = defaultdict(list)
        for word in self.words:
            if word.head != word.token:
                children[word.head].append(word)
        return children

    def get_children(self, word: Word, *relations: str) -> list[Word]:
        """Return the dependents of `word`, filtered by `relations` (`rel` or `deprel`) if any."""
        children = self._children.get(word.token, [])
        return [
            child
            for child in children
            if not relations or child.rel in relations or child.deprel in relations
        ]

    def get_subtree(self, root: Word, without: Collection[Word] = ()) -> list[Word]:
        """Return `root` and its descendants in text order, omitting the subtrees of `without`."""
        words, pending = [], [root]
        while pending:
            words.append(pending.pop())
            pending += [child for child in self.get_children(words[-1]) if child not in without]
        return sorted(words)

    def iterate_ancestors(self, word: Word) -> Iterator[Word]:
        """Yield `word`, its head, and so on up to the root."""
        yield word
        for _ in self.words:  # bounded, since a user's CoNLL-U tree may have a cycle
            if word.head == word.token:
                return
            yield (word := self.words[word.head])


def build_passages(tokens: pl.DataFrame, docs: pl.Series) -> dict[int, Passage]:
    """Return a `Passage` for each of `docs`, including documents with no tokens."""
    passages = {doc: Passage([]) for doc in docs.drop_nulls().unique()}
    selected_tokens = tokens.filter(pl.col("doc").is_in(docs.implode()))
    for doc, *word in selected_tokens.select("doc", *Word._fields).iter_rows():
        passages[doc].words.append(Word(*word))
    return passages


def iterate_spaced_forms(words: Iterable[Word]) -> Iterator[str]:
    """Yield each word's form, after a space unless it adjoins the previous word in the text."""
    previous = None
    for word in words:
        is_adjacent = (
            previous is None or word.start <= previous.end or word.form in {",", "'s", "n't"}
        )
        yield word.form if is_adjacent else f" {word.form}"
        previous = word


def join_words(words: Iterable[Word]) -> str:
    """Return the text of `words`, with the original's spacing between adjacent words."""
    return "".join(iterate_spaced_forms(words))
