"""Characters, tokens, sentences and word forms."""
