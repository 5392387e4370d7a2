"""Distinguish list markers from numbers and minus signs at the start of a wrapped line."""

import re
from collections import Counter

_CANDIDATE = re.compile(
    r"(?m)^[ \t]*(?:(?P<bullet>[-*+\u2022\u2013])|(?P<number>\d{1,2})[.)])[ \t]"
    r"(?=(?P<amount>[ \t]*[$\xa3\u20ac.]?\d)?)"
)
_SENTENCE_END = re.compile(r"[.!?:][\"')\]*\u201d\u2019]*\Z")


def replace_list_markers(text: str) -> str:
    """Replace each list marker with a paragraph break of equal length, preserving offsets."""
    candidates = list(_CANDIDATE.finditer(text))
    last_offsets = {int(match["number"]): match.start() for match in candidates if match["number"]}
    bullets = [match for match in candidates if match["bullet"]]
    expected_numbers: Counter[int] = Counter()  # the next number of each open list
    # A dash before an amount may be a minus sign, so it needs other evidence of a list.
    has_bullet_list = len(bullets) > 1 and any(
        not match["amount"] or _follows_sentence_end(match) for match in bullets
    )

    def is_marker(match: re.Match[str]) -> bool:
        if match["bullet"]:
            is_first_item = not match["amount"] and _follows_sentence_end(match)
            return match["bullet"] == "\u2022" or has_bullet_list or is_first_item
        number = int(match["number"])
        has_successor = last_offsets.get(number + 1, 0) > match.start()
        evidence = [number == 1 or match.start() == 0, has_successor, _follows_sentence_end(match)]
        if expected_numbers[number]:
            expected_numbers[number] -= 1
        elif sum(evidence) < 2:
            return False
        expected_numbers.update([1, 2] if number == 1 else [number + 1])  # Markdown may repeat 1.
        return True

    return _CANDIDATE.sub(lambda m: "\n".ljust(len(m[0])) if is_marker(m) else m[0], text)


def _follows_sentence_end(match: re.Match[str]) -> bool:
    """Return whether the preceding text is blank or ends with a sentence terminator or colon."""
    preceding = match.string[max(0, match.start() - 100) : match.start()].rstrip()
    return not preceding or bool(_SENTENCE_END.search(preceding))
