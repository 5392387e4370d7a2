"""Correct a relation's probability by what is known of its whole event."""

import polars as pl

_EVENT = ["doc", "hypothesis_doc", "hypothesis_predicate"]
_CLEAR_LOG_ODDS = 2  # log-odds
_CERTAIN_LOG_ODDS = 4.5  # models give up to about 4 to "agreed to sell" as support for "sold"


def adjust_relation_probability(probability: pl.Expr) -> pl.Expr:
    """The probability, halved, and so under one half, where:

    - the Text only mentions the event that the Hypothesis asserts ("may sell" against "sold"), or
      states it with the opposite role or polarity, and entailment is less than certain; or
    - the event is clearly not entailed, and none of its arguments is to blame. "Acme bought a mill.
      Zeta bought a mine" says that Acme bought something, and that a mine was bought. In "Acme
      bought a mine" one of the two is still wrong, and nothing tells which. One event with an
      implied argument is exempt, since entailment models often miss those.

    Its doubt is halved instead where the relation, its event and its sentence are all certain and
    no name or number is missing. That is a paraphrase, whose new words count for little.
    """
    event, status = pl.col("event_entailment"), pl.col("status")
    weaker = (pl.col("hedged") | (status == "opposed")) & (event < _CERTAIN_LOG_ODDS)
    holds = (pl.col("relation_entailment") > 0) | (probability >= 0.5)
    exempt = (status == "instance").any() & (pl.col("predicate_token").n_unique() == 1)
    apart = (holds.all() & ~exempt).over(_EVENT) & (event < -_CLEAR_LOG_ODDS)
    certain = pl.min_horizontal("^(relation|event|sentence)_entailment$") > _CERTAIN_LOG_ODDS
    return (
        pl.when(weaker | apart)
        .then(probability / 2)
        .when(certain & (pl.col("missing_name") == 0))
        .then((1 + probability) / 2)
        .otherwise(probability)
    )
