"""Wikipedia's dumps, wikitext and titles."""
