"""Read a story of RCV1."""

from implied.datasets.documents import Document
from implied.errors import ImpliedError
from implied.files.limits import MAX_CHARACTERS, read_whole
from implied.files.members import Member
from implied.files.xml import get_element_text, parse_xml


def read_story(member: Member) -> Document:
    """Return the headline and paragraphs. The title (a duplicate) and the byline are omitted."""
    content = read_whole(member.stream, member.location, "Split it.", MAX_CHARACTERS)
    story = parse_xml(content, member.location)
    if story.tag != "newsitem":
        raise ImpliedError(f"{member.location} is not an RCV1 story: its root is not <newsitem>.")
    paragraphs = map(get_element_text, [story.find("headline"), *story.iterfind("text/p")])
    return Document(story.get("itemid") or member.name, "\n\n".join(filter(None, paragraphs)))
