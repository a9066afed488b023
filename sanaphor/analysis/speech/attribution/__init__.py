"""Tie speech to the mentions of those who speak and those who are addressed. It needs a parse."""
