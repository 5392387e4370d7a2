"""From text to the token table, and from that to explicit relations."""
