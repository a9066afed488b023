"""A few nouns in the layout of WordNet's files. Those that our ontology names have their real offsets."""

# Offset, lexicographer file, lemmas, then the pointer to the parent.
SYNSETS = [
    ("00001740", 3, "entity", ""),
    ("00007846", 3, "person individual", "@ 00001740"),
    ("10599806", 18, "singer vocalist", "@ 00007846"),
    ("10000001", 18, "president", "@ 00007846"),
    ("08544813", 15, "country land", "@ 00001740"),
    ("02000001", 5, "weevil", "@ 00001740"),
    ("02000002", 5, "singer", "@ 00001740"),
    ("09000001", 15, "United_States USA", "@i 08544813"),
    ("09000002", 15, "Canada", "@i 08544813"),
]


def write_wordnet(folder):
    data, senses = ["  1 The licence."], {}
    for offset, file, lemmas, parent in SYNSETS:
        words = " ".join(f"{lemma} 0" for lemma in lemmas.split())
        pointers = f"001 {parent} n 0000" if parent else "000"
        data.append(f"{offset} {file:02} n {len(lemmas.split()):02x} {words} {pointers} | a gloss")
        for lemma in lemmas.lower().split():
            senses.setdefault(lemma, []).append(offset)
    index = [f"{lemma} n {len(s)} 1 @ {len(s)} 0 {' '.join(s)}" for lemma, s in senses.items()]
    (folder / "data.noun").write_text("\n".join(data))
    (folder / "index.noun").write_text("\n".join(index))
    return folder
