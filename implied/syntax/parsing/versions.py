"""The versions of the parsers' output, and which parses of release 0.1.0 are still valid."""

# Increment a parser's version when its token table changes for any text. Stored parses of other
# versions are then not used. test_golden_outputs.py records each version's output.
OUTPUT_VERSIONS = frozendict(spacy=1, stanza=1)

# Release 0.1.0 keyed its stores on a digest of its syntax trees, which differs between Python
# 3.11, 3.12, 3.13 (as 3.14) and 3.15. These are the digests, by the equivalent output version.
RELEASED_CODE_DIGESTS = frozendict(
    {
        ("spacy", 1): (
            "75b6ce5839ad8510",
            "555c678e1a44e522",
            "d54b369334adefdd",
            "3aa94b1307bc9cc4",
        ),
        ("stanza", 1): (
            "b5109a78dc316e23",
            "ca0dc220c1b90962",
            "a5e6e5005bb4de70",
            "f66e8400f1e289b3",
        ),
    }
)
