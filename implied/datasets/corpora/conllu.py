"""Read CoNLL-U documents, delimited by `newdoc` comments, with their basic dependency trees."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, islice

from implied.datasets.corpora.skipping import Skipped, make_malformed_entry
from implied.datasets.documents import Document
from implied.errors import ImpliedError
from implied.files.limits import MAX_WHOLE
from implied.files.members import Member
from implied.files.text import open_text, read_lines
from implied.syntax.parsing.conllu import reconstruct_text

_NEWDOC = re.compile(r"#\s*newdoc\b(?:\s*id\s*=(.*))?")
_WORD_ID = re.compile(r"[0-9]{1,9}([-.][0-9]{1,9})?")
_MAX_LINES = 100_000  # of a sentence


def read_conllu(member: Member, encoding: str) -> Iterator[Document | Skipped]:
    """Yield each document. A file without `newdoc` is one document, whose id is the file name."""
    with open_text(member.stream, member.location, encoding) as text:
        yield from _parse_documents(
            read_lines(text, member.location, encoding), member.name, member.location
        )


def _parse_documents(
    stream: Iterable[str], name: str, location: str
) -> Iterator[Document | Skipped]:
    doc_id, document_count, size = name, 0, 0
    sentences: list[str] = []
    malformed = None
    for lines in _split_sentences(stream, location):
        for _, line in lines:
            if newdoc := _NEWDOC.match(line):
                if sentences:
                    yield malformed or _build_document(doc_id, sentences)
                document_count += 1
                doc_id = (newdoc[1] or "").strip() or f"{name}#{document_count}"
                sentences, malformed, size = [], None, 0
        if words := [
            (line_number, line) for line_number, line in lines if not line.startswith("#")
        ]:
            try:
                _validate_sentence(location, words)
            except ImpliedError as error:
                malformed = malformed or make_malformed_entry(
                    f"{location}, document {doc_id}", error
                )
            sentences.append("\n".join(line for _, line in words))
            if (size := size + len(sentences[-1])) > MAX_WHOLE:
                raise ImpliedError(
                    f"{location}: the document {doc_id} has over {MAX_WHOLE:,} characters. "
                    "Split it with `# newdoc` lines."
                )
    if sentences:
        yield malformed or _build_document(doc_id, sentences)


def _split_sentences(stream: Iterable[str], location: str) -> Iterator[list[tuple[int, str]]]:
    """Yield each sentence's lines, comments included, with their line numbers."""
    numbered_lines = enumerate((line.strip() for line in stream), start=1)
    for is_content, block in groupby(numbered_lines, key=lambda line: bool(line[1])):
        lines = list(islice(block, _MAX_LINES + 1)) if is_content else []
        if len(lines) > _MAX_LINES:
            raise ImpliedError(
                f"{location}, line {lines[0][0]}: a sentence has over {_MAX_LINES:,} lines. "
                "Sentences need a blank line between them."
            )
        yield lines


def _build_document(doc_id: str, sentences: list[str]) -> Document:
    tree = "\n\n".join(sentences)
    return Document(doc_id, reconstruct_text(tree)[0], tree)


def _validate_sentence(location: str, lines: list[tuple[int, str]]) -> None:
    def make_error(line_number: int, message: str) -> ImpliedError:
        return ImpliedError(f"{location}, line {line_number}: {message}")

    words = []
    for line_number, line in lines:
        word = line.split("\t")
        if len(word) != 10 or not _WORD_ID.fullmatch(word[0]):
            raise make_error(
                line_number, "expected 10 tab-separated columns, of which the first is a word ID."
            )
        if word[0].isdecimal():
            words.append((line_number, word))
    for expected, (line_number, word) in enumerate(words, start=1):
        if int(word[0]) != expected:
            raise make_error(
                line_number, f"expected word {expected}. Sentences need a blank line between them."
            )
        if not word[6].isdecimal() or len(word[6]) > 9 or int(word[6]) > len(words):
            raise make_error(
                line_number,
                f"HEAD is '{word[6]}'; expected an integer from 0 to {len(words)}. "
                "The file must contain dependency trees.",
            )
