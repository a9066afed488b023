"""What a load works out from the stated triples: classes, identities and link counts."""
