"""The directory of a trained model. No file in it can hold code."""
