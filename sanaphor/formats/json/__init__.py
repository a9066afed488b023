"""Documents as JSON and JSON Lines."""
