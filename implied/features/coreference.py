"""A small deterministic coreference resolver, after Haghighi and Klein (2009).

Rule 1 links a mention wherever it applies. Beside that, the mention takes at most one antecedent,
from the first of the other rules that finds one:

1. syntax: apposition, and a predicate noun with its subject;
2. a pronoun: the most salient recent mention that agrees with it;
3. head match: the latest mention with the same head whose modifiers do not conflict, for a name or
   a phrase that is not indefinite;
4. a definite nominal ("the company"): the latest name of the matching type.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import polars as pl

from implied.syntax.relations.trees import deprel, h, lemma, rel, upos
from implied.syntax.tokens import find_first_child, gather_column, has_child

_MAX_PRONOUN_DISTANCE = 2  # sentences
_MAX_CANDIDATES = 50  # mentions; keeps a long document linear


def _map_words_to_classes(**words: str) -> dict[str, str]:
    return {word: name for name, members in words.items() for word in members.split()}


_PRONOUNS = _map_words_to_classes(
    male="he him his himself",
    female="she her hers herself",
    thing="it its itself",
    plural="they them their theirs themselves",
)
_GENDER = _map_words_to_classes(
    male="mr mr. sir man boy king prince pope father son brother husband spokesman chairman",
    female="mrs mrs. ms ms. miss woman girl queen princess mother daughter sister wife spokeswoman",
)
_TYPE_OF_NOUN = _map_words_to_classes(
    PERSON="president minister leader official officer director author actor actress singer "
    "senator governor judge lawyer doctor soldier player suspect victim person child "
    + " ".join(_GENDER),
    ORG="company firm group corporation organization organisation agency bank party team club "
    "maker giant airline union",
    GPE="country nation state city town capital province island",
    LAW="law act bill treaty",
    WORK_OF_ART="film movie book novel album song",
)


class _Mention(NamedTuple):
    i: int
    h: int
    sentence: int
    word: str
    lemma: str
    upos: str
    rel: str
    entity: str | None
    definite: bool
    indefinite: bool
    plural: bool
    coordinated: bool
    modifiers: list[str]
    same_as: int | None  # by syntax


def resolve_coreference(tree: pl.DataFrame) -> pl.Series:
    """Return a cluster id for each row of `tree`, which has the columns of `mark_mentions`."""
    cluster = list(range(len(tree)))

    def find_root(row: int) -> int:
        while cluster[row] != row:
            cluster[row] = cluster[cluster[row]]
            row = cluster[row]
        return row

    for _, rows in _extract_mentions(tree).group_by("doc", maintain_order=True):
        preceding: list[_Mention] = []
        by_head: dict[str, list[_Mention]] = defaultdict(list)
        for mention in map(_Mention._make, rows.select(_Mention._fields).rows()):
            antecedent = _find_antecedent(
                mention, preceding[-_MAX_CANDIDATES:], by_head[mention.lemma]
            )
            for other in (mention.same_as, antecedent and antecedent.i):
                if other is not None:
                    cluster[find_root(mention.i)] = find_root(other)
            preceding.append(mention)
            by_head[mention.lemma].append(mention)
    return pl.Series([find_root(row) for row in range(len(tree))], dtype=pl.Int32)


def _extract_mentions(tree: pl.DataFrame) -> pl.DataFrame:
    modifiers = tree.filter(rel.is_in(["compound", "amod", "flat"]) | (deprel == "nmod:desc"))
    predicative = has_child(rel == "cop") & pl.col("preposition").is_null() & ~pl.col("negated")
    title = (
        (deprel == "compound")
        & (gather_column("entity") == "PERSON")
        & lemma.is_in(list(_TYPE_OF_NOUN))
    )
    same_as = (
        pl.when((rel == "appos") | title)
        .then(h)
        .when(predicative)
        .then(pl.lit(find_first_child(tree, rel == "nsubj")))
    )
    return (
        tree.with_columns(same_as=same_as, word=pl.col("form").str.to_lowercase())
        .filter(pl.col("mention") | (upos == "PROPN"))
        .join(
            modifiers.group_by(i=h).agg(modifiers=lemma), on="i", how="left", maintain_order="left"
        )
        .with_columns(
            pl.col("modifiers").fill_null([]),
            rel=pl.when(deprel == "nmod:poss").then(pl.lit("poss")).otherwise(rel),
        )
    )


def _find_antecedent(
    mention: _Mention, preceding: Sequence[_Mention], same_head: Sequence[_Mention]
) -> _Mention | None:
    if mention.upos == "PRON":
        return _find_pronoun_antecedent(mention, preceding)
    if mention.indefinite:
        return None
    for other in reversed(same_head[-_MAX_CANDIDATES:]):
        modifiers, other_modifiers = set(mention.modifiers), set(other.modifiers)
        if other.plural == mention.plural and (
            modifiers <= other_modifiers or other_modifiers <= modifiers
        ):
            return other
    kind = _TYPE_OF_NOUN.get(mention.lemma)
    if kind and mention.definite and mention.upos == "NOUN" and mention.same_as is None:
        names = (o for o in reversed(preceding) if o.entity == kind and o.rel != "compound")
        return None if mention.plural else next((o for o in names if o.h != mention.h), None)
    return None


def _find_pronoun_antecedent(pronoun: _Mention, preceding: Sequence[_Mention]) -> _Mention | None:
    kind = _PRONOUNS.get(pronoun.word)
    reflexive = pronoun.word.endswith(("self", "selves"))
    candidates = [
        other
        for other in preceding
        if kind is not None
        and pronoun.sentence - other.sentence <= _MAX_PRONOUN_DISTANCE
        and other.rel not in {"compound", "flat"}
        and (reflexive or other.h != pronoun.h)  # in "Lee saw him", he is not Lee
        and _has_agreement(kind, other)
    ]
    return max(candidates, key=lambda o: (o.sentence, o.rel == "nsubj", o.i), default=None)


def _has_agreement(kind: str, other: _Mention) -> bool:
    if other.upos == "PRON":
        return _PRONOUNS.get(other.word) == kind
    if other.upos not in {"NOUN", "PROPN"} or other.entity in {"DATE", "TIME"}:
        return False
    if kind == "plural":
        return other.plural or other.coordinated
    if other.plural and other.entity not in {"GPE", "ORG"}:  # "the United States ... it"
        return False
    person = other.entity == "PERSON" or _TYPE_OF_NOUN.get(other.lemma) == "PERSON"
    if kind == "thing":
        return not person
    genders = {_GENDER[word] for word in (other.lemma, *other.modifiers) if word in _GENDER}
    unknown_name = other.upos == "PROPN" and other.entity is None
    return (person or unknown_name) and genders <= {kind}
