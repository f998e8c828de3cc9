"""Evidence for and against each candidate, as arrays for a batch of documents."""
