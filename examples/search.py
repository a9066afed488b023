"""Search the paragraphs of a folder, one to a line, and find those that say only "he" or "she" too.

python search.py FOLDER WORD...
"""

import sqlite3
import sys
from contextlib import closing

import sanaphor

folder, *words = sys.argv[1:]

with closing(sqlite3.connect(":memory:")) as index, sanaphor.Sanaphor() as nlp:
    # The resolved text is searched, and the original is shown.
    index.execute("CREATE VIRTUAL TABLE paragraphs USING fts5(original UNINDEXED, resolved)")
    for document in nlp.annotate_many(sanaphor.read(folder)):
        originals = document.text.splitlines()
        resolved = sanaphor.resolved_text(document).splitlines()
        index.executemany("INSERT INTO paragraphs VALUES (?, ?)", zip(originals, resolved, strict=True))

    every_word = " ".join('"' + word.replace('"', '""') + '"' for word in words)
    for (paragraph,) in index.execute("SELECT original FROM paragraphs(?) ORDER BY rank", [every_word]):
        print(paragraph)
