"""Knowledge bases: what the pipeline asks of one, and the local and remote ones that answer."""
