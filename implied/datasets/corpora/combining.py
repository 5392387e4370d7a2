"""Read several corpora as one."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from os.path import commonpath
from pathlib import Path

from implied.datasets.corpora.reading import FORMATS, read_corpus
from implied.datasets.corpora.reuters import read_reuters
from implied.datasets.corpora.skipping import SkipLog
from implied.datasets.documents import Document
from implied.errors import ImpliedError
from implied.files.text import UTF_8


def make_id_prefixes(sources: Collection[str]) -> dict[str, str]:
    """Map each source's short name to its document id prefix, which is empty for one source."""
    names = [Path(source).name for source in sources]
    paths = [source for source in sources if Path(source).is_absolute()]
    root = commonpath([Path(path).parent for path in paths]).rstrip("/") + "/" if paths else ""
    distinct = (
        name if names.count(name) == 1 else source.removeprefix(root)
        for source, name in zip(sources, names, strict=True)
    )
    return {name: f"{name}:" if len(sources) > 1 else "" for name in distinct}


def read_corpora(
    sources: dict[str, Path], counts: Counter[str], encodings: Mapping[str, str], skips: SkipLog
) -> Iterator[Document]:
    """Yield the documents of all `sources`, with prefixed ids. An empty corpus is an error."""
    for (source, path), prefix in zip(
        sources.items(), make_id_prefixes(sources).values(), strict=True
    ):
        if source == "reuters21578":
            documents = read_reuters(path, counts)
        else:
            documents = read_corpus(path, counts, encodings.get(source, UTF_8), skips)
        has_text = False
        for document in documents:
            has_text = has_text or bool(document.text.strip())
            yield document._replace(doc_id=prefix + document.doc_id)
        if not has_text:
            raise ImpliedError(f"The corpus {source} holds no text. {FORMATS}")
