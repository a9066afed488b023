"""Text with marks of its own between the words: web pages, wikitext, Markdown and subtitles."""
