"""From text to candidate phrases: clean, fold, tokenize, filter, stem, tag, and match the POS pattern."""
