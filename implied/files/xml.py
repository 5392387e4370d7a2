"""Read XML. Expat loads no external entity, and limits how far internal ones may expand."""

from pathlib import Path
from xml.etree import ElementTree

from implied.errors import ImpliedError


def read_xml(path: Path) -> ElementTree.Element:
    """Return the root element of the file at `path`, decoded as its XML declaration says."""
    return parse_xml(path.read_bytes(), path)


def parse_xml(content: bytes, location: object) -> ElementTree.Element:
    """Return the root element of `content`. Invalid XML raises `ImpliedError` with `location`."""
    try:
        return ElementTree.fromstring(content)
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        hint = (
            " Write & as &amp; and < as &lt;. If it is not UTF-8, its first line must say so, as "
            'in <?xml version="1.0" encoding="cp1252"?>.'
        )
        raise ImpliedError(
            f"{location} cannot be read as XML: {error}.{hint * ('invalid token' in str(error))}"
        ) from error


def get_element_text(element: ElementTree.Element | None) -> str:
    """Return all text inside `element` with white space collapsed, or "" for None."""
    return "" if element is None else " ".join("".join(element.itertext()).split())
