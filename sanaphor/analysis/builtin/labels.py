"""The labels that the built-in model tells apart, in the order of its outputs."""

POS = tuple("X ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB".split())
TAGS = tuple(
    """FW $ '' , -LRB- -RRB- . : CC CD DT EX HYPH IN JJ JJR JJS LS MD NN NNP NNPS NNS PDT POS PRP PRP$
    RB RBR RBS RP SYM TO UH VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB ``""".split()
)
RELATIONS = tuple(
    """dep acl acl:relcl advcl advmod amod appos aux case cc ccomp compound conj cop csubj det discourse expl
    fixed flat iobj list mark nmod nmod:desc nmod:poss nsubj nsubj:pass nummod obj obl parataxis punct
    reparandum root vocative xcomp""".split()
)
CATEGORIES = tuple("abstract person place organization event time object animal plant substance".split())
