"""PDF: from the words that a page draws, by way of lines and blocks, to prose."""
