"""Convert spaCy's English trees (ClearNLP labels) to Universal Dependencies.

One difference is kept on purpose: a person's name stays headed by its last word, as `compound`,
because the surname is what later mentions repeat. UD heads it by the first word, as `flat`.
"""

import polars as pl

from implied.syntax.tokens import find_first_child, follow_pointers, gather_column, has_child

_UD_LABELS = {
    "ROOT": "root",
    "acomp": "xcomp",
    "attr": "xcomp",
    "auxpass": "aux:pass",
    "csubjpass": "csubj:pass",
    "dative": "iobj",
    "dobj": "obj",
    "intj": "discourse",
    "meta": "dep",
    "neg": "advmod",
    "nmod": "compound",
    "nsubjpass": "nsubj:pass",
    "oprd": "xcomp",
    "pcomp": "fixed",
    "pobj": "obl",
    "poss": "nmod:poss",
    "preconj": "cc:preconj",
    "predet": "det:predet",
    "prt": "compound:prt",
    "quantmod": "advmod",
    "relcl": "acl:relcl",
}
_NOMINAL = ["NOUN", "PROPN", "PRON", "NUM", "SYM", "DET"]
_BARE_COMPLEMENT_VERBS = [
    "let", "make", "help", "have", "get", "see", "hear", "watch", "keep", "find",
]  # fmt: skip
# "The plan is to sell" does not make the plan a seller, as "Acme is to sell" does Acme.
_SPECIFICATIONAL_NOUNS = [
    "aim", "goal", "idea", "job", "mission", "objective", "plan", "purpose", "task",
]  # fmt: skip
# UD makes the person addressed an indirect object, even where there is no other object.
_ADDRESSEE_VERBS = [
    "advise", "ask", "assure", "inform", "notify", "remind", "teach", "tell", "warn",
]  # fmt: skip
_MONTH = (
    r"^(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sept?(ember)?"
    r"|oct(ober)?|nov(ember)?|dec(ember)?)\.?$"
)
_DAY = r"^([012]?\d|3[01])(st|nd|rd|th)?$"

i, h, label, lemma, upos, xpos = map(pl.col, ["i", "h", "label", "lemma", "upos", "xpos"])


def convert_to_ud(tokens: pl.DataFrame) -> pl.DataFrame:
    """Convert `h`, `label` and `upos` of rows indexed by `i` to UD's `h`, `deprel` and `upos`."""
    steps = (_lift_ranges, _promote_content_words, _split_small_clauses, _convert_coordination)
    for step in steps:
        tokens = step(tokens)
    main_verb = (upos == "AUX") & ~label.is_in(["aux", "auxpass", "cop"]) & (xpos != "MD")
    return tokens.with_columns(
        deprel=_compute_ud_label(),
        upos=pl.when(main_verb & (lemma != "be")).then(pl.lit("VERB")).otherwise(upos),
    )


def _lift_ranges(tokens: pl.DataFrame) -> pl.DataFrame:
    """In "rose from 3 to 5" spaCy attaches "to" to "from"; in UD both phrases modify the verb."""
    tokens = tokens.with_columns(has_object=has_child(label == "pobj"))
    is_range_end = (
        (label == "prep") & (gather_column("label") == "prep") & gather_column("has_object")
    )
    head = pl.when(is_range_end).then(gather_column("h")).otherwise(h)
    return tokens.with_columns(h=head).drop("has_object")


def _promote_content_words(tokens: pl.DataFrame) -> pl.DataFrame:
    """Head phrases by a preposition's object, a copula's predicate, a currency sign, a date's day.

    `content` is the word that stands in for a token. It takes over the token's dependents and, from
    the highest token that it stands in for, its head and its label.
    """
    is_day = (label == "nummod") & lemma.str.contains(_DAY)
    tokens = tokens.with_columns(
        object=pl.coalesce(
            find_first_child(tokens, label == "pobj"),
            find_first_child(tokens, label == "pcomp"),
            find_first_child(tokens, (label == "prep") & (gather_column("label") == "prep")),
        ),
        sign=find_first_child(tokens, (xpos == "$") & (gather_column("upos") == "NUM") & (i < h)),
        day=find_first_child(
            tokens, is_day & gather_column("lemma").str.contains(_MONTH) & ((i - h).abs() == 1)
        ),
        existential=has_child(label == "expl"),
    )
    predicate = pl.coalesce(
        find_first_child(tokens, label.is_in(["attr", "acomp"]) & (i > h)),
        find_first_child(tokens, label.is_in(["attr", "acomp"])),
        find_first_child(tokens, (label == "prep") & (i > h) & pl.col("object").is_not_null()),
    )
    copula = (lemma == "be") & ~pl.col("existential")
    tokens = tokens.with_columns(predicate=pl.when(copula).then(predicate))
    tokens = tokens.with_columns(
        content=follow_pointers(tokens, pl.coalesce("object", "predicate", "sign", "day", "i")),
    )
    content = pl.col("content")
    tokens = tokens.with_columns(
        top=follow_pointers(
            tokens, pl.when(gather_column("content") == content).then(h).otherwise(i)
        ),
        clausal=has_child(label == "pcomp")
        & ~has_child(label == "pobj")
        & (
            ~gather_column("upos", content).is_in(_NOMINAL)
            | has_child((label == "pcomp") & (lemma == "be"))
        ),
    )
    tokens = tokens.with_columns(label=_compute_phrase_label())
    demoted = (
        pl.when(pl.col("clausal"))
        .then(pl.lit("mark"))
        .when(pl.col("object").is_not_null())
        .then(pl.lit("case"))
        .when(pl.col("predicate").is_not_null())
        .then(pl.lit("cop"))
        .when(pl.col("sign").is_not_null())
        .then(pl.lit("nummod"))
        .otherwise(pl.lit("nmod:unmarked"))
    )
    return tokens.with_columns(
        h=pl.when(content != i)
        .then(content)
        .otherwise(gather_column("content", gather_column("h", "top"))),
        label=pl.when(content != i).then(demoted).otherwise(gather_column("label", "top")),
    ).drop("object", "sign", "day", "existential", "predicate", "content", "top", "clausal")


def _compute_phrase_label() -> pl.Expr:
    """Labels that depend on the head as spaCy has it: under "is", a phrase modifies a clause."""
    under_noun = gather_column("upos").is_in(_NOMINAL)
    has_object = pl.col("object").is_not_null()
    prepositional = (label == "prep") | (label.is_in(["agent", "dative", "advmod"]) & has_object)
    return (
        pl.when(prepositional & pl.col("clausal"))
        .then(pl.when(under_noun).then(pl.lit("acl")).otherwise(pl.lit("advcl")))
        .when(prepositional & under_noun)
        .then(pl.lit("nmod:case"))
        .when(prepositional & (label == "agent") & (lemma == "by"))
        .then(pl.lit("obl:agent"))
        .when(prepositional | (label == "agent"))
        .then(pl.lit("obl"))
        .when(label == "npadvmod")
        .then(pl.when(under_noun).then(pl.lit("nmod:unmarked")).otherwise(pl.lit("obl:unmarked")))
        .when((label == "attr") & gather_column("existential"))
        .then(pl.lit("nsubj"))
        .otherwise(label)
    )


def _split_small_clauses(tokens: pl.DataFrame) -> pl.DataFrame:
    """In "wants him to go" and "makes it easy", UD has an object and an open complement."""
    auxiliary = label.is_in(["aux", "auxpass", "cop"])
    finite = has_child(auxiliary & xpos.is_in(["MD", "VBD", "VBP", "VBZ"]))
    bare = xpos.is_in(["VB", "VBG", "VBN"]) & gather_column("lemma").is_in(_BARE_COMPLEMENT_VERBS)
    verbless = upos.is_in(["ADJ", "NOUN", "PROPN"])
    subject = label.is_in(["nsubj", "nsubjpass"])
    tokens = tokens.with_columns(
        is_small_clause=(label == "ccomp")
        & (i > h)
        & (gather_column("upos") == "VERB")
        & ~finite
        & ~has_child(label == "mark")
        & (has_child(auxiliary & (xpos == "TO")) | bare | verbless),
        has_object=has_child(label == "dobj"),
    )
    tokens = tokens.with_columns(
        is_small_clause=pl.col("is_small_clause")
        & ~(gather_column("has_object") & has_child(subject))
    )
    raised = subject & gather_column("is_small_clause")
    return tokens.with_columns(
        h=pl.when(raised).then(gather_column("h")).otherwise(h),
        label=pl.when(raised)
        .then(pl.lit("dobj"))
        .when("is_small_clause")
        .then(pl.lit("xcomp"))
        .otherwise(label),
    ).drop("is_small_clause", "has_object")


def _convert_coordination(tokens: pl.DataFrame) -> pl.DataFrame:
    """spaCy chains conjuncts; UD attaches them and their shared dependents to the first."""
    tokens = tokens.with_columns(
        first=follow_pointers(tokens, pl.when(label == "conj").then(h).otherwise(i)),
        next=find_first_child(tokens, label == "conj"),
        has_complement=has_child(label.is_in(["dobj", "ccomp", "xcomp"])),
    )
    # "bought and sold shares": two verbs with nothing but the conjunction between them.
    tokens = tokens.with_columns(
        shares_complements=(label == "conj")
        & (upos == "VERB")
        & (xpos == gather_column("xpos"))
        & (i == h + 2)
        & ~gather_column("has_complement")
        & (gather_column("label", (i - 1).clip(0)) == "cc")
    )
    head = (
        pl.when(label == "conj")
        .then("first")
        .when((label == "cc") & (i > h) & (gather_column("next") > i))
        .then(gather_column("next"))
        .when(
            label.is_in(["dobj", "obl", "obl:agent", "obl:unmarked"])
            & (i > h)
            & gather_column("shares_complements")
        )
        .then(gather_column("h"))
        .otherwise(h)
    )
    return tokens.with_columns(h=head).drop("first", "next", "has_complement", "shares_complements")


def _compute_ud_label() -> pl.Expr:
    infinitive = has_child((label == "aux") & (xpos == "TO"))
    names_clause = (lemma == "be") & has_child(
        (label == "nsubj") & lemma.is_in(_SPECIFICATIONAL_NOUNS)
    )
    clause_follows = has_child(label.is_in(["ccomp", "xcomp"])).gather(h)
    addressed = gather_column("lemma").is_in(_ADDRESSEE_VERBS) & (
        clause_follows | upos.is_in(["PRON", "PROPN"])
    )
    first_of_two = pl.when(label == "dobj").then(i).max().over(h) > i
    return (
        pl.when((label == "dobj") & (i > h) & (addressed | first_of_two))
        .then(pl.lit("iobj"))
        .when((label == "aux") & (xpos == "TO"))
        .then(pl.lit("mark"))
        .when((label == "relcl") & infinitive)
        .then(pl.lit("acl"))
        .when((label == "xcomp") & names_clause.gather(h))
        .then(pl.lit("ccomp"))
        .otherwise(label.replace(_UD_LABELS | {"nmod:case": "nmod"}))
    )
