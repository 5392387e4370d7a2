"""Prepare text for a pretrained tokenizer that applies NFKC normalization."""

import re
import unicodedata

_SUPERSCRIPTS = "\xb2\xb3\xb9\u2070-\u207f"
_SUBSCRIPTS = "\u2080-\u209c"
_FRACTIONS_AND_CIRCLED = "\xbc-\xbe\u2150-\u215f\u2189\u2460-\u249b\u24ea"
_NUMBER_FORM = re.compile(
    f"[{_SUPERSCRIPTS}]+\u2044[{_SUBSCRIPTS}]+|[{_FRACTIONS_AND_CIRCLED}]"
    f"|(?P<superscript>[{_SUPERSCRIPTS}]+)|(?P<subscript>[{_SUBSCRIPTS}]+)"
)
_PREFIXES: dict[str | None, str] = {"superscript": "^", "subscript": "_", None: " "}


def separate_number_forms(text: str) -> str:
    """Rewrite superscripts, subscripts and fractions that NFKC would merge with adjacent digits.

    "10⁶" becomes "10^6" instead of "106", and "1½" becomes "1 1/2" instead of "11/2".
    """

    def rewrite_match(match: re.Match[str]) -> str:
        start, end = match.span()
        prefix = _PREFIXES[match.lastgroup] if text[start - 1 : start].isdecimal() else ""
        suffix = " " if text[end : end + 1].isdecimal() else ""
        if not prefix and not suffix:
            return match[0]
        normalized = unicodedata.normalize("NFKC", match[0])
        return prefix + normalized.replace("\u2044", "/").replace("\u2212", "-") + suffix

    return text if text.isascii() else _NUMBER_FORM.sub(rewrite_match, text)
