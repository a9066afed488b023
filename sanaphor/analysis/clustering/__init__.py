"""From mentions and their likely antecedents to clusters, with a confidence for each mention."""
