"""Tell everyday English words from names and rare terms."""

from sanaphor.document import Document
from sanaphor.knowledge.linkers.features.topics import topics_of_model

# The topics have the 30,000 commonest words, less these, which are too common to belong to any topic.
_COMMONEST = frozenset(
    """about according addition after again against age all almost along also although among and another
    any are area around away back based became because become been before began being best between born
    both built but called came can career century children city close company considered continued
    coronavirus could country created day days death described despite development did died different down
    due during each early end even every family far father few final first five followed following for
    form former found four from full further gave general given good government great group had half has
    have having head held her high him himself his history home house how however important include
    included including instead international into its just known large last late later led left less life
    like line list little local long lost made main major make making man many may member members men
    million months more most moved much name named national near never new next non north not notes now
    number off official often old once one only order original other others out over own part people
    period place played point popular position power present produced public published rather received
    released result return returned right role said same school second see seen series served service set
    seven several she short should show side similar since single six small some soon south started state
    states still such support system take taken than that the their them then there these they third this
    those though three through time times together too took top total two under until upon use used using
    various very war was way well went were what when where which while who will with within without won
    work world would written wrote year years young
    """.split()
)


def is_everyday_word(document: Document, word: str) -> bool:
    """Say whether a word in lower case is among the commonest of English. Famous names are among them too."""
    return word in _COMMONEST or topics_of_model(document.model_folder).has_word(word)
