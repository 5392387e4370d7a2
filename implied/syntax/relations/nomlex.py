"""Read NOMLEX or NOMLEX-PLUS into a table of nominalizations."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import polars as pl

from implied.errors import ImpliedError
from implied.files.limits import MAX_LINE
from implied.files.text import UTF_8, read_text

LEXICON = pl.Schema(
    {
        "noun": pl.String(),
        "verb": pl.String(),
        "participant": pl.String(),  # the role that the noun names ("buyer"); null for events
        "subject_positions": pl.List(pl.String),  # "'s" for a possessor, or a preposition
        "object_positions": pl.List(pl.String),
    }
)
POSSESSOR = "'s"

_ATOM = re.compile(r'"(?:[^"\\]|\\.)*"|;[^\n]*|[()]|[^\s()"]+')
_ENTRY_TYPES = ("NOM", "NOMING")  # other entry types are not derived from their verb
_PARTICIPANTS = {
    "SUBJECT": "subject",
    "OBJECT": "object",
    "IND-OBJ": "indirect_object",
    "P-OBJ": "oblique",
}

SExpression = list[Any]


def read_nomlex(path: Path, encoding: str = UTF_8) -> pl.DataFrame:
    """Return a `LEXICON` row per noun and verb. Homographs ("deduction1") keep all their verbs."""
    rows = []
    for entry in _parse_entries(path, encoding):
        noun, verb = _get_property(entry, ":ORTH"), _get_property(entry, ":VERB")
        if entry and entry[0] in _ENTRY_TYPES and isinstance(noun, str) and isinstance(verb, str):
            try:
                rows.append((_normalize_word(noun), _normalize_word(verb), *_extract_roles(entry)))
            except (AttributeError, LookupError, RecursionError, TypeError) as error:
                raise ImpliedError(
                    f"{path}: the entry for {_normalize_word(noun)} is not in NOMLEX's format. "
                    "Check its brackets."
                ) from error
    if not rows:
        raise ImpliedError(f'{path} has no entry like (NOM :ORTH "sale" :VERB "sell" ...).')
    lexicon = pl.DataFrame(rows, schema=LEXICON, orient="row")
    # Where a noun is listed both as an event and as a participant, the event wins.
    return lexicon.sort("noun", "verb", "participant", maintain_order=True).unique(
        ["noun", "verb"], keep="first", maintain_order=True
    )


def _extract_roles(entry: SExpression) -> tuple[str | None, list[str], list[str]]:
    """Return the role that the noun denotes, and its subject's and object's positions."""
    frames = [entry, *(f for f in _get_property(entry, ":VERB-SUBC") or [] if isinstance(f, list))]
    nominalization_type = (_get_property(entry, ":NOM-TYPE") or [[""]])[0][0]
    oblique = {
        _normalize_word(word) for frame in frames for word in _get_property(frame, ":PVAL") or []
    }
    oblique -= {"of", "by"}
    subject = _collect_positions(frames, ":VERB-SUBJ") | _collect_positions(frames, ":SUBJECT")
    participant = _PARTICIPANTS.get(nominalization_type.removesuffix("-PART"))
    return (
        participant,
        sorted(subject - oblique),
        sorted(_collect_positions(frames, ":OBJECT") - oblique),
    )


def _parse_entries(path: Path, encoding: str) -> Iterator[SExpression]:
    stack: list[SExpression] = [[]]
    for atom in _ATOM.findall(read_text(path, encoding, MAX_LINE)):
        if atom.startswith('"') and "\n(" in atom:
            raise ImpliedError(f"{path}: a quotation mark is not closed, at {atom[:40]}.")
        if atom == "(":
            stack.append([])
        elif atom == ")" and len(stack) > 1:
            closed = stack.pop()
            stack[-1].append(closed)
        elif not atom.startswith(";"):
            stack[-1].append(atom.upper())
    if len(stack) > 1:
        raise ImpliedError(f"{path} ends inside an entry: a closing bracket is missing.")
    return (entry for entry in stack[0] if isinstance(entry, list))


def _get_property(entry: SExpression, key: str) -> Any:
    return entry[entry.index(key) + 1] if key in entry[:-1] else None


def _collect_positions(frames: list[SExpression], key: str) -> set[str]:
    slots = [slot for frame in frames for slot in _get_property(frame, key) or [] if slot]
    prepositions = {
        _normalize_word(word)
        for slot in slots
        if slot[0] == "PP"
        for word in _get_property(slot, ":PVAL") or []
    }
    slot_positions = {"DET-POSS": POSSESSOR, "PP-OF": "of"}
    return prepositions | {position for name, position in slot_positions.items() if [name] in slots}


def _normalize_word(atom: Any) -> str:
    return str(atom).strip('"').rstrip("0123456789").lower()
