"""The checker: an adapter on an NLI model that scores whole Hypotheses, words and relations."""
