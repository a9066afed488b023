"""Tables: a text in each row on the way in, and a mention in each row on the way out."""
