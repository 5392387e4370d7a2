"""Detect events that a text mentions without asserting them."""

from implied.models.propositions.clauses import find_governors, find_negations
from implied.syntax.passages import Passage, Word

HEDGES = [
    *["former", "ex", "potential", "possible", "alleged", "future", "likely", "suspected"],
    *["planned", "proposed"],
]
_NONVERIDICAL_MARKERS = ["without", "from", "instead", "against", "than", "if", "unless", "whether"]
_MODAL_ADVERBS = ["almost", "nearly", "perhaps", "maybe", "possibly", "allegedly", "supposedly"]
_IMPLICATIVE_VERBS = [  # "managed to sell" entails "sold"
    *["manage", "begin", "start", "continue", "keep", "stop", "finish", "resume", "happen", "dare"],
    *["force", "make", "help", "cause", "get", "use", "come", "end", "see", "hear", "able"],
]
_REPORTING_VERBS = [  # any other verb's complement clause is nonveridical
    *["say", "tell", "report", "announce", "add", "state", "note", "confirm", "reveal", "show"],
    *["find", "admit", "know", "learn", "discover", "explain", "write", "mean"],
]


def is_nonveridical(tree: Passage, predicate: Word) -> bool:
    """Return whether the context of `predicate` cancels its entailment, as in "without paying"."""
    clause_head = (
        tree.words[predicate.head] if predicate.rel == "cop" else find_governors(tree, predicate)[0]
    )
    markers = [
        word.lemma
        for m in tree.get_children(clause_head, "mark", "case")
        for word in tree.get_subtree(m)
    ]
    markers += [word.lemma for word in tree.get_children(clause_head, "advmod")]
    if clause_head.upos != "VERB":  # "profits from the sale" presupposes the sale
        markers = [marker for marker in markers if marker not in {"from", "than"}]
    governor = tree.words[clause_head.head]
    is_negated = clause_head.rel in {"obj", "ccomp"} and bool(find_negations(tree, governor))
    is_uncertain = clause_head.rel == "ccomp" and governor.lemma not in _REPORTING_VERBS
    return is_negated or is_uncertain or any(marker in _NONVERIDICAL_MARKERS for marker in markers)


def is_hedged(tree: Passage, predicate: Word) -> bool:
    """Return whether `predicate` is modal, negated, imperative, interrogative or nonveridical."""
    inherits_auxiliary = predicate.rel == "conj" and not tree.get_children(
        predicate, "nsubj", "aux"
    )
    word = tree.words[predicate.head] if inherits_auxiliary else predicate
    markers = tree.get_children(word, "aux", "mark", "advmod", "amod")
    if word.rel == "xcomp":
        governor = tree.words[word.head]
        is_entailed = governor.lemma in _IMPLICATIVE_VERBS and governor < word
        return not is_entailed or bool(find_negations(tree, word)) or is_hedged(tree, governor)
    return (
        (word.xpos == "VB" and word.head == word.token and not tree.get_children(word, "nsubj"))
        or (
            word.rel in {"acl", "csubj"}
            and word.deprel != "acl:relcl"
            and bool(tree.get_children(word, "mark"))
        )
        or any(m.xpos in {"MD", "TO"} or m.form.lower() in HEDGES + _MODAL_ADVERBS for m in markers)
        or bool(find_negations(tree, word))
        or is_nonveridical(tree, word)
        or tree.get_sentence(word)[-1].form == "?"
    )
