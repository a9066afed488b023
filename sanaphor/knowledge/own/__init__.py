"""A user's own vocabulary: how its labels are matched, and which of its entities a phrase means."""
