"""Find the mentions of what an article is about (Ghaddar 2016, chapter 4)."""
