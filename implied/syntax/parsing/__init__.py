"""The parsers, which all write the token table, and the store of their parses."""
