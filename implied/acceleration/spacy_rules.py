"""Run spaCy's attribute ruler and lemmatizer once per distinct input."""

import re
from collections.abc import Callable, Sequence
from typing import Any, cast

import polars as pl
from spacy.language import Language
from spacy.matcher import Matcher
from spacy.tokens import Doc

RULES = ["attribute_ruler", "lemmatizer"]

_RULER_OUTPUTS = ["POS", "MORPH", "LEMMA"]
_PLACEHOLDER = "word"  # replaces words that are in no pattern, and separates unrelated tokens


class MemoizedRules:
    """A callable that replaces the `RULES` components of `nlp`, on a table of token attributes."""

    def __init__(self, nlp: Language) -> None:
        self._vocab = nlp.vocab
        self._ruler, self._lemmatizer = (cast(Any, nlp.get_pipe(name)) for name in RULES)
        # The lemmatiser searches these lists for every new word; sets make that constant-time.
        known_lemmas = self._lemmatizer.lookups.get_table("lemma_index")
        for part_of_speech, lemmas in list(known_lemmas.items()):
            known_lemmas[part_of_speech] = set(lemmas)
        patterns = [pattern for rule in self._ruler.patterns for pattern in rule["patterns"]]
        self._is_pattern_word = _build_word_matcher(patterns)
        self._pair_matcher = Matcher(nlp.vocab)
        self._pair_matcher.add("first", [[pattern[0]] for pattern in patterns if len(pattern) > 1])
        self._placeholder = nlp.vocab.strings.add(_PLACEHOLDER)

    def __call__(self, tokens: pl.DataFrame) -> pl.DataFrame:
        """Set `POS` and `LEMMA` from `piece`, `ORTH`, `TAG` and `DEP`, as spaCy's integers."""
        ruled = self._apply_ruler(tokens).with_columns(tokens["ORTH"])
        cases = ruled.unique()
        lemmas = self._lemmatizer(self._build_doc(cases)).to_array("LEMMA")
        results = ruled.join(
            cases.with_columns(lemma=lemmas), on=cases.columns, maintain_order="left"
        )
        return tokens.with_columns(results["POS"], LEMMA=results["lemma"])

    def _apply_ruler(self, tokens: pl.DataFrame) -> pl.DataFrame:
        """Return `_RULER_OUTPUTS`. Possible matches of a two-token pattern stay adjacent."""
        strings, word = self._vocab.strings, pl.col("ORTH")
        pattern_words = [
            orth for orth in tokens["ORTH"].unique() if self._is_pattern_word(strings[orth].lower())
        ]
        is_pattern_word = word.is_in(pl.Series(pattern_words, dtype=pl.UInt64).implode())
        placeholder = pl.lit(self._placeholder, pl.UInt64)
        keys = tokens.select(
            pl.when(is_pattern_word).then(word).otherwise(placeholder), "TAG", "DEP"
        )
        distinct_keys = keys.unique()
        pair_starts = distinct_keys[
            [start for _, start, _ in self._pair_matcher(self._build_doc(distinct_keys))]
        ]
        opens = keys.join(
            pair_starts.unique().with_columns(opens=True),
            distinct_keys.columns,
            "left",
            maintain_order="left",
        )["opens"].fill_null(False) & tokens["piece"].eq_missing(tokens["piece"].shift(-1))
        pair_index = pl.when(opens | opens.shift(fill_value=False)).then(pl.int_range(pl.len()))
        keys = keys.with_columns(opens, pair_index=pair_index.otherwise(-1))
        cases = keys.unique(maintain_order=True)
        width = 2 - cases["opens"].cast(pl.Int64)
        starts = width.cum_sum() - width
        spaced = pl.DataFrame(
            pl.repeat(gap, int(width.sum()), dtype=pl.UInt64, eager=True)
            .scatter(starts, cases[name])
            .alias(name)
            for name, gap in zip(distinct_keys.columns, (self._placeholder, 0, 0), strict=True)
        )
        values = self._ruler(self._build_doc(spaced)).to_array(_RULER_OUTPUTS)[starts.to_numpy()]
        outputs = cases.hstack(pl.DataFrame(values, schema=_RULER_OUTPUTS, orient="row"))
        return keys.join(outputs, on=cases.columns, maintain_order="left").select(_RULER_OUTPUTS)

    def _build_doc(self, table: pl.DataFrame) -> Doc:
        doc = Doc(self._vocab, words=[self._vocab.strings[orth] for orth in table["ORTH"]])
        values = table.drop("ORTH")
        return doc.from_array(cast(Any, values.columns), cast(Any, values.to_numpy(order="c")))


def _build_word_matcher(patterns: Sequence[Sequence[dict[str, Any]]]) -> Callable[[str], object]:
    """Return a predicate for lowercase words that are white space or occur in `patterns`."""
    words, expressions = set(), [r"^\s+$"]
    for pattern in patterns:
        for token in pattern:
            if len(pattern) > 2 or token.keys() - {"TAG", "DEP", "LOWER", "IS_SPACE"}:
                raise NotImplementedError(f"The attribute ruler has the pattern {pattern}.")
            match token.get("LOWER", {"IN": []}):
                case {"REGEX": expression}:
                    expressions.append(expression)
                case {"IN": listed}:
                    words.update(listed)
                case word:
                    words.add(word)
    search = re.compile("|".join(expressions)).search
    return lambda word: word in words or search(word)
