"""Find letters and the messages of mail threads."""
