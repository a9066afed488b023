"""Find the turns of transcripts, chat logs and scripts."""
