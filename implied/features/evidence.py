"""The inputs of a feature function."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import polars as pl

from implied.features.coreference import resolve_coreference
from implied.features.counts.statistics import CorpusStatistics
from implied.features.mentions import mark_mentions
from implied.syntax.relations.extraction import find_predicates
from implied.syntax.relations.trees import annotate_tree


@dataclass
class Evidence:
    """Instances with their parsed texts and the corpus. It holds no label."""

    instances: pl.DataFrame  # rows of the alignment table
    tokens: pl.DataFrame  # of the Texts and the Hypotheses
    relations: pl.DataFrame  # their explicit relations
    lexicon: pl.DataFrame
    corpus: CorpusStatistics

    def with_instances(self, instances: pl.DataFrame) -> Self:
        """Return a copy for other `instances` in the same Texts, reusing the cached analysis."""
        other = replace(self, instances=instances)
        other.text, other.predicates, other.clusters = self.text, self.predicates, self.clusters
        return other

    @cached_property
    def text(self) -> pl.DataFrame:
        """The tokens of the Texts, with the columns of `annotate_tree` and `mark_mentions`."""
        used = pl.col("doc").is_in(self.instances["doc"].implode())
        return mark_mentions(annotate_tree(self.tokens.filter(used)))

    @cached_property
    def predicate(self) -> pl.DataFrame:
        """Each instance's candidate predicate: a row of `text`."""
        return self._look_up_tokens(self.text, "doc", "predicate_token")

    @cached_property
    def argument(self) -> pl.DataFrame:
        """Each instance's candidate argument: a row of `text`."""
        return self._look_up_tokens(self.text, "doc", "argument_token")

    @cached_property
    def argument_mention(self) -> pl.DataFrame:
        """Like `argument`, but the head of the name that holds it: "Smith" for "John"."""
        return self.text[self.argument["mention_head"]]

    @cached_property
    def hypothesis_argument(self) -> pl.DataFrame:
        """Each instance's argument in the Hypothesis: a row of `tokens`; nulls if there is none."""
        return self._look_up_tokens(self.tokens, "hypothesis_doc", "hypothesis_argument")

    @cached_property
    def predicates(self) -> pl.DataFrame:
        """Every verb and nominalization of the Texts."""
        return find_predicates(self.text, self.lexicon)

    @cached_property
    def clusters(self) -> pl.DataFrame:
        """The coreference `cluster` of each `doc` and `token`, row for row with `text`."""
        return self.text.select("doc", "token", cluster=resolve_coreference(self.text))

    def per_instance(self, values: pl.DataFrame, default: float | None = None) -> pl.Series:
        """Return the `value` column of `values`, keyed by `instance`, in the instances' order."""
        joined = self.instances.select("instance").join(
            values, on="instance", how="left", maintain_order="left", validate="1:1"
        )
        value = joined["value"].cast(pl.Float64)
        return value if default is None else value.fill_null(default)

    def match_instances(self, matches: pl.DataFrame) -> pl.Series:
        """Return whether each instance occurs in the `instance` column of `matches`."""
        return self.instances["instance"].is_in(matches["instance"].implode())

    def _look_up_tokens(self, table: pl.DataFrame, doc: str, token: str) -> pl.DataFrame:
        keys = self.instances.select("instance", doc=doc, token=token)
        return keys.join(table, on=["doc", "token"], how="left", maintain_order="left")
