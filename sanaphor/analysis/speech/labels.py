"""Tell a speaker's name or role from a heading, and find the labels that mean one speaker."""

import re
from collections import defaultdict
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise

from sanaphor.names.first_names import folded, is_first_name
from sanaphor.names.person import TITLES, may_be_same_person, parse_name


class LabelKind(Enum):
    ROLE = auto()
    """What someone does in the talk: "INTERVIEWER", "THE COURT", "Speaker 2"."""
    PERSON = auto()
    """A name with a title or a known first name."""
    CAPITALISED = auto()
    """Other words with capitals. They may be a surname, a term of a glossary or a heading."""
    HANDLE = auto()
    """Anything else that a chat may call its user: "dev_42", an address, a telephone number."""


_ROLES = frozenset(
    """interviewer interviewee respondent participant moderator facilitator host cohost guest presenter anchor
    reporter journalist correspondent narrator announcer speaker panelist panellist operator caller agent
    customer client advisor adviser representative rep assistant user patient doctor nurse therapist
    counsellor counselor teacher student pupil tutor instructor lecturer researcher candidate recruiter
    court witness defendant plaintiff claimant prosecutor counsel juror clerk bailiff interpreter deponent
    examiner videographer dispatcher suspect chairperson analyst member man woman male female boy girl child
    mother mum mom dad voice person waiter waitress receptionist manager driver me q a qn ans question
    answer""".split()
)
_HEADINGS = frozenset(
    """note notes nb ps pps subject re fw fwd from to cc bcc sent date time when where what who why how place
    location venue attendees attendee attending present absent apologies participants speakers guests members
    agenda item items action actions decision decisions resolved motion vote minutes summary abstract
    introduction background purpose objective objectives goal goals aim scope method methods result results
    conclusion conclusions discussion recommendation recommendations findings overview update updates status
    example examples tip tips hint warning caution error info debug important notice disclaimer reminder
    source sources photo image video audio caption credit credits figure fig table chart chapter section part
    article step steps phase stage day week month year page appendix exhibit schedule act scene title author
    by name address email mail phone tel telephone fax mobile cell web website url contact contacts ref
    reference references attachment attachments enclosure enclosures encl attn attention importance priority
    topic topics tags keywords category type description definition definitions problem solution issue cause
    reason fix pros cons verdict rating review price cost total amount ingredients directions instructions
    edit related read watch see also more breaking exclusive opinion analysis correction poll report fact
    myth claim next first second third finally however yes no ok okay so and but or if then now here there
    this that it i we you he she they my our your one two three please thanks dear hi hello today yesterday
    tomorrow monday tuesday wednesday thursday friday saturday sunday january february march july september
    october november december morning afternoon evening night deadline due duration owner version comment
    comments feedback input output option options rule transcript meeting recording setting int ext cut fade
    whereas signature signed dated its for of in on at with about all everyone everybody team folks guys
    colleagues friends sirs staff department office committee council board company group services service
    support sales ltd limited inc llc plc corp corporation university bank association""".split()
)
_PARTICLES = frozenset("van von der den de del della di da dos du la le al el bin ibn ter".split())
_NAME_WORD = re.compile(r"[^\W\d_](?:[^\W\d_]|['’.\u0300-\u036f-])*,?")
_NUMBER = re.compile(r"[ _#]*\d{1,3}$| [A-Z]$")
_HANDLE = re.compile(r"[@~]? ?[^\W\d][\w.@|^`'’-]*(?: [^\w\s]+)?|\+?\d[\d ()-]{7,20}")
_MOST_WORDS = 6
_MOST_NAMESAKES = 20


@lru_cache(maxsize=4096)
def label_kind(label: str) -> LabelKind | None:
    """Return what kind of speaker these words can stand for, or None if they are a heading or prose.

    >>> [label_kind(label) for label in ("THE COURT", "Ms Okafor", "Attendees")]
    [<LabelKind.ROLE: 1>, <LabelKind.PERSON: 2>, None]
    """
    words = _NUMBER.sub("", label).split()
    keys = [folded(word) for word in words]
    if not 0 < len(words) <= _MOST_WORDS:
        return LabelKind.HANDLE if _HANDLE.fullmatch(label) else None
    are_capitalised = all(
        _NAME_WORD.fullmatch(word) and (not word[0].islower() or word.partition("-")[0] in _PARTICLES)
        for word in words
    )
    has_number = any(map(str.isdigit, label))
    if len(keys) == 1 and keys[0] in _HEADINGS and label != "I":
        return None
    may_be_name = len(keys) > 1 and not has_number and keys[0] != "the"
    is_named = may_be_name and (keys[0] in TITLES or is_first_name(keys[0]))
    is_office = keys[-1] in TITLES and (keys[0] == "the" or not parse_name(label).words)
    if (is_office or (keys[-1] in _ROLES and not is_named)) and (are_capitalised or len(words) <= 2):
        return LabelKind.ROLE if _HEADINGS.isdisjoint(keys) else None
    if len(keys) > 1 and (keys[0] == "the" or keys[0] in _HEADINGS):
        return None
    # "Doris Day" is a person, and "Grace Period" is not known to be none.
    if not _HEADINGS.isdisjoint(key for key in keys if len(key) > 1 and not (is_named and key in _SURNAMES)):
        return None
    if are_capitalised and not has_number:
        first = (*parse_name(label).words, "")[0]
        return LabelKind.PERSON if is_named or is_first_name(first) else LabelKind.CAPITALISED
    if label.islower() and len(keys) <= 2 and not has_number and is_first_name(keys[0]):
        return LabelKind.PERSON if len(keys) == 1 else LabelKind.HANDLE
    return LabelKind.HANDLE if _HANDLE.fullmatch(label) else None


_SURNAMES = frozenset("day page price read march friday so he week street place more".split())


def initials(name: str) -> str:
    """Return "ar" for "Dr Anna Reid"."""
    return "".join(word[0] for word in parse_name(name).words)


def is_initials(label: str) -> bool:
    return label.isupper() and 2 <= len(folded(label)) <= 3 and all(len(w) <= 3 for w in label.split())


def are_one_name(a: str, b: str) -> bool:
    """Whether two labels can name one person, by their words, their initials or an address."""
    for short, long in ((a, b), (b, a)):
        if is_initials(short) and folded(short) == initials(long):
            return True
        if "@" in short and any(
            len(w) > 2 and w in folded(short.partition("@")[0]) for w in parse_name(long).words
        ):
            return True
    return may_be_same_person(parse_name(a), parse_name(b))


def voices(labels: Sequence[str]) -> list[str]:
    """Return a key for each label of a conversation. "REID" and "AR" get the key of "Anna Reid".

    A short label stays a voice of its own if it fits several people, or if it answers the fuller one.
    """
    keys = [folded(label) or label for label in labels]
    label_of = dict(zip(keys, labels, strict=True))
    neighbours = set(map(frozenset, pairwise(keys)))
    bearers: dict[str, list[str]] = defaultdict(list)
    voice_of = {}
    for key in sorted(label_of, key=lambda key: (-len(parse_name(label_of[key]).words), -len(key))):
        label, voice_of[key] = label_of[key], key
        if label_kind(label) not in (LabelKind.PERSON, LabelKind.CAPITALISED):
            continue
        words = parse_name(label).words
        near = {other for word in (*words, key) for other in bearers[word][:_MOST_NAMESAKES]}
        fitting = [o for o in near if are_one_name(label, label_of[o]) and {key, o} not in neighbours]
        if len(fitting) == 1:
            voice_of[key] = fitting[0]
        else:
            for word in (*words, initials(label)):
                bearers[word].append(key)
    return [voice_of[key] for key in keys]
