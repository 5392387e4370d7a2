"""Read a user's corpus: a file, a directory or an archive, with any mix of `FORMATS`."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from implied.datasets.corpora.conllu import read_conllu
from implied.datasets.corpora.rcv1 import read_story
from implied.datasets.corpora.skipping import OTHER_KIND, SkipLog, Skipped, make_malformed_entry
from implied.datasets.documents import Document
from implied.errors import ImpliedError
from implied.files.columns import Columns
from implied.files.limits import MAX_CHARACTERS
from implied.files.listing import list_files
from implied.files.members import (
    ARCHIVE_KINDS,
    DAMAGE_ERRORS,
    Member,
    read_file_members,
    report_read_errors,
)
from implied.files.rows import TABLE_KINDS, read_member_records
from implied.files.text import UTF_8, make_length_error, read_stream_text, replace_surrogates

FORMATS = (
    "A corpus holds text files (.txt or no extension), RCV1 stories, CoNLL-U (.conllu), or tables "
    "with a `text` column (.jsonl, .json, .csv, .tsv, .xlsx, .parquet); they may be compressed or "
    "in archives."
)
_PLAIN_KINDS = ("", ".txt")
_MULTI_DOCUMENT_KINDS = {*TABLE_KINDS, *ARCHIVE_KINDS, ".conllu"}
_COLUMNS = Columns(("text",), ("id", "doc_id"))
_STORY = re.compile(r"newsml\.xml$", re.IGNORECASE)
_RCV1_METADATA = re.compile(r"(^|/)(codes/[^/]*|(readme|md5sums|licen[cs]e)[^/]*)$", re.IGNORECASE)

type Entry = Document | Skipped


def read_corpus(
    path: Path, counts: Counter[str], encoding: str = UTF_8, skips: SkipLog | None = None
) -> Iterator[Document]:
    """Yield the documents under `path`. Without `skips`, a malformed document is an error.

    `counts` receives the number of ignored files of each kind.
    """
    skips, valid_count = skips or SkipLog(), 0
    for entry in _read_entries(path, counts, encoding):
        if isinstance(entry, Document):
            valid_count += 1
            yield entry
        else:
            skips.add(entry, valid_count)
    skips.end_corpus(valid_count)


def _read_entries(path: Path, counts: Counter[str], encoding: str) -> Iterator[Entry]:
    """A truncated table raises an error, since the number of lost documents is unknown."""

    def read_plain(member: Member) -> Document:
        return Document(member.name, read_stream_text(member.stream, member.location, encoding))

    story_count = 0
    possible_metadata: list[Entry] = []  # documents, unless the corpus is RCV1
    for member in _open_members(path):
        if isinstance(member, Skipped):
            yield member
            continue
        with report_read_errors(member):
            if _STORY.search(member.name):
                story_count += 1
                yield _read_or_skip(read_story, member)
            elif (kind := member.kind) in _PLAIN_KINDS:
                if _RCV1_METADATA.search(member.name):
                    possible_metadata.append(_read_or_skip(read_plain, member))
                else:
                    yield _read_or_skip(read_plain, member)
            elif kind == ".conllu":
                yield from read_conllu(member, encoding)
            elif kind in TABLE_KINDS:
                yield from _read_table(member, encoding)
            else:
                counts[f"{replace_surrogates(kind)} files left out"] += 1
                yield Skipped(member.location, OTHER_KIND, f"{kind} files are not read.")
    if story_count:
        counts["notes beside RCV1 left out"] += len(possible_metadata)
    else:
        yield from possible_metadata


def _open_members(path: Path) -> Iterator[Member | Skipped]:
    """Skip a file that cannot be opened, unless it may hold many documents."""
    for name, file in list_files(path):
        is_readable = file.is_file() and os.access(file, os.R_OK)
        if is_readable or _MULTI_DOCUMENT_KINDS.intersection(map(str.lower, file.suffixes)):
            yield from read_file_members(name, file, named=file == path)
        else:
            yield make_malformed_entry(
                str(file), f"{file} is a broken link, or is not a readable file."
            )


def _read_or_skip(read: Callable[[Member], Document], member: Member) -> Entry:
    # A decompression error inside an archive may affect its other members, so it propagates.
    try:
        with report_read_errors(member):
            return read(member)
    except ImpliedError as error:
        if isinstance(error.__cause__, DAMAGE_ERRORS) and not Path(member.location).is_file():
            raise
        return make_malformed_entry(member.location, error)


def _read_table(member: Member, encoding: str) -> Iterator[Entry]:
    for row_index, (location, row, error_message) in enumerate(
        read_member_records(member, _COLUMNS, encoding), start=1
    ):
        text = "" if error_message or row["text"] is None else row["text"]
        if error_message or not isinstance(text, str):
            yield make_malformed_entry(
                location, f"{location}: {error_message or '`text` must be one string.'}"
            )
        elif len(text) > MAX_CHARACTERS:
            yield make_malformed_entry(location, make_length_error(location))
        else:
            row_id = row.get("doc_id", row.get("id"))
            doc_id = f"{member.name}#{row_index}" if row_id in (None, "") else str(row_id)
            yield Document(replace_surrogates(doc_id), replace_surrogates(text))
