"""The alignment of Hypothesis relations with the Text (section 3 of the paper)."""
