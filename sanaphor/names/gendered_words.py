"""The nouns and titles that say whether a person is a man or a woman."""

from sanaphor.document import Gender

COUNTERPARTS = tuple(
    (male, female)
    for male, _, female in (
        pair.partition("/")
        for pair in """mr/ms mr/mrs mr/miss mister/miss sir/dame sir/madam lord/lady monsieur/madame herr/frau
        senor/senora king/queen prince/princess duke/duchess earl/countess baron/baroness emperor/empress
        man/woman boy/girl gentleman/lady guy/gal lad/lass husband/wife widower/widow father/mother dad/mum
        dad/mom daddy/mummy papa/mama son/daughter brother/sister uncle/aunt nephew/niece
        grandfather/grandmother grandpa/grandma grandson/granddaughter stepfather/stepmother
        stepson/stepdaughter boyfriend/girlfriend fiance/fiancee groom/bride monk/nun schoolboy/schoolgirl
        spokesman/spokeswoman chairman/chairwoman congressman/congresswoman councilman/councilwoman
        businessman/businesswoman policeman/policewoman salesman/saleswoman headmaster/headmistress
        actor/actress waiter/waitress hero/heroine host/hostess heir/heiress landlord/landlady""".split()
    )
)
"""Pairs of a word for a man and the matching word for a woman, in lower case."""

_SAID_OF_WOMEN_TOO = frozenset("actor waiter hero host heir landlord chairman".split())

GENDER_OF_WORD = {male: Gender.MALE for male, _ in COUNTERPARTS if male not in _SAID_OF_WOMEN_TOO} | {
    female: Gender.FEMALE for _, female in COUNTERPARTS
}
