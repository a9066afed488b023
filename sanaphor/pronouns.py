"""The personal pronouns of English."""

from typing import NamedTuple


class Pronoun(NamedTuple):
    subject: str
    """The form that it takes as a subject: "she" for "herself"."""
    person: int


PRONOUNS = {
    form: Pronoun(forms.split()[0], person)
    for forms, person in (
        ("i me my mine myself", 1),
        ("we us our ours ourselves", 1),
        ("you your yours yourself yourselves", 2),
        ("he him his himself", 3),
        ("she her hers herself", 3),
        ("it its itself", 3),
        ("they them their theirs themselves themself", 3),
    )
    for form in forms.split()
}
