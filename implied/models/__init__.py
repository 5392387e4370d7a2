"""The estimators, and the pretrained encoder that they share."""
