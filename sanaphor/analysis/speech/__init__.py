"""Who says what: the turns of transcripts, letters, and quotations.

`structure.with_speech` finds them before the model reads the text. `speakers.with_speakers` then ties them to
the model's mentions, and says whom each "I" and "you" means.
"""
