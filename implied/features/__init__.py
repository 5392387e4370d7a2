"""Stern and Dagan's algorithm: instances, corpus counts, and the features of Table 2."""
