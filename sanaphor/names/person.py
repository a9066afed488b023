"""The parts of a person's name, and whether two names can be one person's."""

import re
from dataclasses import dataclass
from functools import lru_cache

from sanaphor.document import Gender
from sanaphor.names.first_names import female_log_odds, folded, is_first_name
from sanaphor.names.gendered_words import GENDER_OF_WORD
from sanaphor.names.nicknames import is_common_english_name, is_nickname

TITLES = frozenset(
    """mr mrs ms miss mx mister dr doctor prof professor sir dame lord lady madam madame monsieur herr frau
    baron baroness earl count countess duke duchess king queen prince princess emperor empress sheikh
    rev reverend revd father fr sister brother pastor rabbi imam bishop archbishop cardinal pope saint
    uncle aunt auntie grandma grandpa president pres vice premier minister chancellor secretary senator sen
    representative rep congressman congresswoman governor gov mayor councillor councilor cllr councilman
    councilwoman alderman speaker ambassador commissioner chair chairman chairwoman leader director
    judge justice hon honourable honorable attorney sheriff officer constable pc detective det inspector
    superintendent chief deputy agent general gen admiral adm colonel col major maj captain capt commander
    cmdr lieutenant lt sergeant sgt corporal cpl private pvt coach nurse principal ceo executive
    clerk treasurer manager auditor spokesman spokeswoman spokesperson editor solicitor barrister
    counsel trustee registrar headteacher coroner prosecutor assistant""".split()
)
_TITLES_OF_SURNAMES = frozenset("mr mrs ms mx mister".split())
_GENERATIONS = {"jr": "jr", "jnr": "jr", "junior": "jr", "sr": "sr", "snr": "sr", "senior": "sr"} | {
    numeral: numeral for numeral in "ii iii iv vi vii viii ix xi xii xiii xiv xv xvi".split()
}
_HONOURS = frozenset("mp mep msp qc kc obe mbe cbe kbe phd md esq frs cpa".split())
PARTICLES = frozenset("van von der den de del della di da dos du la le al el bin ibn ter".split())
_WORD = re.compile(r"[^\W\d_](?:[^\W\d_]|['’\u0300-\u036f])*")
_SURNAME_FIRST = re.compile(r"([^,]+),\s*([^,]+)")
_MOST_WORDS = 12
_SURE_LOG_ODDS = 3
_SHORTEST_WITH_TYPO = 6


@dataclass(frozen=True, slots=True)
class PersonName:
    """A name in folded words.

    >>> parse_name("Cllr M. Ellery Jr.")
    PersonName(words=('m', 'ellery'), generation='jr', title='cllr', titled_gender=None)
    """

    words: tuple[str, ...]
    """With no titles, honours or particles such as "van". An initial is a word of one letter."""
    generation: str = ""
    """"jr", "sr", or a Roman numeral."""
    title: str = ""
    """The last title before the name."""
    titled_gender: Gender | None = None

    @property
    def is_full(self) -> bool:
        """Whether it has more than a first name alone or a surname alone."""
        return len(self.words) > 1

    @property
    def female_log_odds(self) -> float:
        """What the first name suggests: above 0 for a woman, and below for a man."""
        first = self.words[0] if self.words else ""
        may_be_first_name = self.is_full or (not self.title and is_first_name(first))
        return female_log_odds(first) if len(first) > 1 and may_be_first_name else 0.0


def first_name_first(name: str) -> str:
    """Return "Ann Lee" for "Lee, Ann", and any other name as it is."""
    turned = _SURNAME_FIRST.fullmatch(name)
    return f"{turned[2]} {turned[1]}" if turned and _is_given_part(turned[2]) else name


@lru_cache(maxsize=4096)
def parse_name(name: str) -> PersonName:
    """Take a name apart. One that is only an office, such as "Prime Minister", has no words."""
    name = first_name_first(name)
    written = [word.removesuffix("'s").removesuffix("’s") for word in _WORD.findall(name)[:_MOST_WORDS]]
    words, generation = list(map(folded, written)), ""
    # "Mr Xi" ends in a name, and "Pius XI" in a numeral.
    ends_in_name = written[-1:] in (["Xi"], ["Vi"])
    while len(words) > 1 and (words[-1] in _GENERATIONS or words[-1] in _HONOURS) and not ends_in_name:
        generation = _GENERATIONS.get(words.pop(), generation)
    # "King" is a title in "King Charles", and a surname in "Ada King" and in "Mr King".
    start = 0
    for index, word in enumerate(words[:-1]):
        if word in TITLES and (index == start or not is_first_name(words[index - 1])):
            start = index + 1
    titles, words = words[:start], words[start:]
    gender = next(filter(None, map(GENDER_OF_WORD.get, titles)), None)
    if words and (words[0] == "of" or _is_office(titles, words)):
        words = []
    kept = [word for index, word in enumerate(words) if word not in PARTICLES or index in (0, len(words) - 1)]
    # "De la Cruz" is a surname, while "Al" and "Della" are first names too.
    if len(kept) > 1 and kept[0] in PARTICLES and (kept[0] not in ("al", "della") or "al-" in name.lower()):
        del kept[0]
    return PersonName(tuple(kept), generation, titles[-1] if titles else "", gender)


_SURNAMES_TOO = frozenset(
    "king prince lord duke earl pope bishop major judge justice baron queen sheriff".split()
)


def _is_office(titles: list[str], words: list[str]) -> bool:
    if words[-1] not in TITLES or (words[-1] in _SURNAMES_TOO and titles[-1:] != ["chief"]):
        return False
    return len(words) == 1 or not is_first_name(words[0])


def _is_given_part(after_comma: str) -> bool:
    first = folded(after_comma.split()[0]) if after_comma.strip() else ""
    return bool(first) and first not in _GENERATIONS and first not in _HONOURS


def may_be_same_person(a: PersonName, b: PersonName) -> bool:
    """Whether one name can be a form of the other.

    >>> may_be_same_person(parse_name("Bob Lindqvist"), parse_name("Dr Robert J. Lindqvist"))
    True
    >>> may_be_same_person(parse_name("Mrs Lindqvist"), parse_name("Robert Lindqvist"))
    False
    """
    short, long = sorted((a, b), key=lambda name: len(name.words))
    if (
        not short.words
        or _genders_clash(a, b)
        or (a.generation and b.generation and a.generation != b.generation)
    ):
        return False
    if short.is_full:
        return _full_names_match(short.words, long.words)
    (word,) = short.words
    # "Mr James" is not James Orde, though "Mr Xi" is Xi Jinping.
    if short.title in _TITLES_OF_SURNAMES and long.is_full and is_common_english_name(word):
        return word in long.words[1:]
    return word in long.words or (not short.title and _are_familiar_forms(word, long.words[0]))


def _genders_clash(a: PersonName, b: PersonName) -> bool:
    if a.titled_gender and b.titled_gender:
        return a.titled_gender is not b.titled_gender
    titled, other = (a, b) if a.titled_gender else (b, a)
    if not titled.titled_gender or not other.is_full or titled.words == other.words:
        return False
    odds = other.female_log_odds
    return (odds if titled.titled_gender is Gender.MALE else -odds) >= _SURE_LOG_ODDS


def _full_names_match(short: tuple[str, ...], long: tuple[str, ...]) -> bool:
    remaining = iter(long)
    # "Hillary Rodham" and "Scott Fitzgerald" each leave out words of a longer name.
    if all(word in remaining for word in short):
        return True
    # Some write "Orbán Viktor" for "Viktor Orbán", but "Simon Paul" is not "Paul Simon".
    if sorted(short) == sorted(long):
        return not all(map(is_first_name, short))
    if not _first_names_match(short[0], long[0]):
        return False
    if len(short[-1]) == 1 or len(long[-1]) == 1:
        return short[-1][0] == long[-1][0] and short[0] == long[0]
    middle_names_fit = len(short) == 2 or short[1][0] == long[1][0]
    return middle_names_fit and _are_spelled_alike(short[-1], long[-1])


def _first_names_match(a: str, b: str) -> bool:
    if len(a) == 1 or len(b) == 1:
        return a[0] == b[0]
    # One letter turns "Daniel" into "Daniela", who is someone else.
    is_misspelled = _are_spelled_alike(a, b) and female_log_odds(a) * female_log_odds(b) >= 0
    return is_misspelled or _are_familiar_forms(a, b)


def _are_familiar_forms(a: str, b: str) -> bool:
    return is_nickname(a, b) or is_nickname(b, a)


def _are_spelled_alike(a: str, b: str) -> bool:
    """Whether two words are equal, or are long and differ in one letter after the first."""
    if a == b or max(len(a), len(b)) < _SHORTEST_WITH_TYPO or a[0] != b[0]:
        return a == b
    from rapidfuzz.distance import OSA

    return bool(OSA.distance(a, b) == 1)
