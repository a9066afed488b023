"""The labels, windows and thresholds of the models trained here. Each model's folder records them."""

from sanaphor.analysis.builtin.spans import POS
from sanaphor.models import ModelDescription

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
WINDOW_PIECES = 384
LONGEST_SPAN = 50

DESCRIPTION = ModelDescription(
    version="",
    labels={"pos": POS, "tags": TAGS, "relations": RELATIONS, "categories": CATEGORIES},
    windows={
        "pieces": WINDOW_PIECES,
        "longest_span": LONGEST_SPAN,
        "near_antecedents": 56,
        "far_antecedents": 16,
    },
    thresholds={
        # A doubtful span still competes for an antecedent, which may prove it a mention.
        "mention_score": -2.5,
        "name_score": -0.5,
        "candidates_per_word": 0.6,
        # Of a name that the model found, but did not take for a mention.
        "added_likelihood": 0.6,
    },
)
