"""Rewrite Markdown, HTML, tables and JSON as plain paragraphs, keeping the original offsets."""

import html
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, pairwise

import numpy as np

from implied.syntax.cleaning import Edit, Piece
from implied.syntax.list_markers import replace_list_markers
from implied.syntax.number_forms import separate_number_forms

_BREAK = "\n\n"
_REASONING = re.compile(r"(?is)\A\s*(?:<(think|thinking|reasoning)>.*?</\1>|[^<]*</think>)")
_TAG = re.compile(
    r"""<(/?)([A-Za-z][\w:-]*)(?:\s+[\w:-]+=(?:"[^"<]*"|'[^'<]*'|[^\s<>]+))*\s*(/?)>"""
)
_UNCLOSED_TAGS = frozenset(["br", "hr", "img", "p", "li", "tr", "td", "th", "meta", "link"])
_INLINE_TAGS = frozenset(
    ["a", "b", "i", "u", "em", "strong", "span", "code", "mark", "small", "sub", "cite", "img"]
)
_HIDDEN_HTML = re.compile(r"(?is)<!--[^<]*?-->|<!doctype[^<>]*>|<(script|style)\b[^<]*</\1>")
_HTML_ROW_SPACE = re.compile(r"(?i)\s+(?=</?(?:t[rdh]|thead|tbody)\b)")
_HTML_ENTITY = re.compile(r"&(?:#\d{1,7}|#x[0-9a-fA-F]{1,6}|[a-zA-Z]{2,8});")
_JSON_START = re.compile(r'\s*(?:```(?:json)?\s*)?(?:\[\s*)?\{\s*"')
_JSON_TOKEN = re.compile(r'"(?:[^"\\\n]|\\.)*"(\s*:)?|\}[\s,\]}]*|[\[\]{]\s*|\s*\n\s*')
_JSON_ESCAPE = re.compile(r"\\u[0-9a-fA-F]{4}|\\.")
_CODE_FENCE = re.compile(r"(?m)^[ \t]*(?:```|~~~)[\w+-]*[ \t\r]*$")
_HORIZONTAL_RULE = re.compile(r"(?m)^[ \t]*([-*_=])(?:[ \t]*\1){2,}[ \t\r]*$")
_HEADING = re.compile(r"(?m)^[ \t]*#{1,6}[ \t]+(.*\S)")
_QUOTATION_MARKER = re.compile(r"(?m)^[ \t]*>+[ \t]+(?=[^\d\s$])")
_EMPHASIS = re.compile(
    r"(?<![\w*])(\*{1,3}|_{1,3}|`)(?=[^\s*_])([^\n]{0,500}?[^\s*_])\1(?![^\W_]|\*)"
)
_LINK = re.compile(r"!?\[([^\[\]\n]{1,300})\]\([^()\s]*\)")
_SOURCE = r"(?:passages?|sources?|doc(?:ument)?s?|context|ref(?:erence)?s?|cite)"
_CITATION = re.compile(
    rf"(?i)[ \t]?(?:\[\^?\d{{1,2}}(?:[-\u2013, ]+\d{{1,2}})*\]|\u3010[^\u3011\n]{{1,40}}\u3011"
    rf"|[(\[] ?(?:see |from )?{_SOURCE}[ :_#]*\d(?:[-\d\s,&;]|and|steps?|{_SOURCE})*[)\]])"
)
_BEFORE_A_VALUE = re.compile(r"(?:\b(?:is|are|was|were|be|of|to|in|range|interval)|[=:])$")
SPEAKER = re.compile(r"[ \t]*[A-Z][\w.'-]*(?: [\w.'-]+){0,3}:(?=\s)")
_LINE = re.compile(r"[^\n]*\n?")
_TABLE_RULE = re.compile(r"[\s|:+-]*")
_CELLS = (  # by separator: bar, tab, comma
    re.compile(r"(?:^\s*\||(?<=\|)|^)[ \t]*([^|\n]*?)[ \t\r]*(?:\||$)"),
    re.compile(r"(?:^|(?<=\t)) *([^\t\n]*?)[ \r]*(?:\t|$)"),
    re.compile(r'(?:^|(?<=,))("[^"\n]*"|[^,\n]*?)\r?(?:,|$)'),
)


def strip_markup(text: str, is_response: bool = False) -> Piece:
    """Return `text` as plain paragraphs. A list item, a table row and a record each become one.

    Each cell of a table follows its column's name. If `is_response`, a leading `<think>` block is
    removed. Inserted characters have an empty span in `text`.
    """
    offsets = np.arange(len(text) + 1, dtype=np.int32)
    piece = Piece(text, offsets[:-1], offsets[1:])
    steps: list[Callable[[str], Iterable[Edit]]] = [
        *([_replace_matches(_REASONING, "")] if is_response else []),
        _edit_json,
        _replace_matches(_HIDDEN_HTML, " "),
        _replace_matches(_HTML_ROW_SPACE, ""),
        _edit_tags,
        lambda text: ((*m.span(), html.unescape(m[0])) for m in _HTML_ENTITY.finditer(text)),
        _edit_citations,
        _keep_group(_LINK, 1),
        _replace_matches(_CODE_FENCE, _BREAK),
        *[_keep_group(_EMPHASIS, 2)] * 2,  # emphasis may be nested
        _edit_tables,
        _replace_matches(_HORIZONTAL_RULE, _BREAK),
        _replace_matches(_QUOTATION_MARKER, ""),
        _keep_group(_HEADING, 1, _BREAK),
        _edit_line_starts,
        _edit_number_forms,
    ]
    for find_edits in steps:
        piece = piece.apply_edits(find_edits(piece.text))
    return Piece(replace_list_markers(piece.text), piece.starts, piece.ends)


def _replace_matches(pattern: re.Pattern[str], text: str) -> Callable[[str], Iterator[Edit]]:
    return lambda source: ((*match.span(), text) for match in pattern.finditer(source))


def _keep_group(
    pattern: re.Pattern[str], group: int, border: str = ""
) -> Callable[[str], Iterator[Edit]]:
    """Return a step that replaces the rest of each match, on both sides, with `border`."""

    def find_edits(text: str) -> Iterator[Edit]:
        for match in pattern.finditer(text):
            yield match.start(), match.start(group), border
            yield match.end(group), match.end(), border

    return find_edits


def _edit_tags(text: str) -> Iterator[Edit]:
    """A name in angle brackets that is never closed, such as a ticker, is content."""
    tags = list(_TAG.finditer(text))
    closed = {tag[2].lower() for tag in tags if tag[1] or tag[3]} | _UNCLOSED_TAGS
    replacements = {"td": "|", "th": "|", "tr": "\n", "sup": "^"}
    for tag in tags:
        name = tag[2].lower()
        if name in ("thead", "tbody") or name in _INLINE_TAGS & closed:
            yield *tag.span(), ""
        elif name in replacements:
            yield *tag.span(), "" if tag[1] else replacements[name]
        elif name in closed:
            yield *tag.span(), _BREAK


def _edit_json(text: str) -> Iterator[Edit]:
    """Write each object as `key: value, key: value`, and end a paragraph where it closes."""
    for token in _JSON_TOKEN.finditer(text) if _JSON_START.match(text) else ():
        start, end = token.span()
        if not token[0].startswith('"'):
            yield start, end, _BREAK if token[0].startswith("}") else " "
            continue
        closing = token.start(1) - 1 if token[1] else end - 1
        yield start, start + 1, ""
        if token[1]:
            yield from ((i, i + 1, " ") for i in range(start, closing) if text[i] == "_")
        else:
            for escape in _JSON_ESCAPE.finditer(text, start, closing):
                character = chr(int(escape[0][2:], 16)) if len(escape[0]) > 2 else escape[0][1]
                yield *escape.span(), " " if escape[0] in (r"\n", r"\r", r"\t") else character
        yield closing, end, ": " if token[1] else ""


def _edit_citations(text: str) -> Iterator[Edit]:
    for mark in _CITATION.finditer(text):
        if not _BEFORE_A_VALUE.search(text, max(0, mark.start() - 9), mark.start()):
            yield *mark.span(), ""


def _edit_tables(text: str) -> Iterator[Edit]:
    """Consecutive lines with the same separator and number of cells are a table."""
    for shape, group in groupby(_LINE.finditer(text), key=lambda line: _get_row_shape(line[0])):
        lines = list(group)
        if shape is None or len(lines) < 2:
            continue
        pattern, column_count = _CELLS[shape[0]], shape[1]
        names = pattern.findall(lines[0][0])[:column_count]
        if any(len(name) > 40 or name.endswith(".") for name in names):
            continue  # prose that happens to have these separators
        yield *lines[0].span(), _BREAK
        for line in lines[1:]:
            done = line.start()
            cells = () if _TABLE_RULE.fullmatch(line[0]) else pattern.finditer(line[0])
            for name, cell in zip(names, cells, strict=False):
                if cell[1]:
                    label = ", " * (done > line.start()) + (f"{name}: " if name else "")
                    yield done, line.start() + cell.start(1), label
                    done = line.start() + cell.end(1)
            yield done, line.end(), _BREAK


def _get_row_shape(line: str) -> tuple[int, int] | None:
    """Return the index in `_CELLS` of the line's separator, and its number of cells."""
    content = line.strip()
    if "|" in content:
        return 0, content.removeprefix("|").removesuffix("|").count("|") + 1
    if "\t" in content:
        return 1, line.count("\t") + 1
    unquoted = re.sub(r'"[^"]*"', "", content)
    return (2, unquoted.count(",") + 1) if "," in unquoted and ", " not in unquoted else None


def _edit_line_starts(text: str) -> Iterator[Edit]:
    """Start a paragraph at each speaker's turn, and at a sentence below a lead-in."""
    for previous, line in pairwise(_LINE.finditer(text)):
        follows_colon = previous[0].rstrip().endswith(":") and line[0][:1].isupper()
        if follows_colon or SPEAKER.match(line[0]):
            yield line.start(), line.start(), _BREAK


def _edit_number_forms(text: str) -> Iterator[Edit]:
    for word in () if text.isascii() else re.finditer(r"\S+", text):
        if (separated := separate_number_forms(word[0])) != word[0]:
            yield *word.span(), separated
