"""Front ends: from text to sentences, tokens, mentions and antecedents."""
