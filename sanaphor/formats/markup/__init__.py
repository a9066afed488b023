"""Text files with marks of their own between the words: Markdown and subtitles."""
