"""Given clusters with a fixed parse, so that a new model cannot break the test of a rule."""

import re

from sanaphor.analysis.references.persons import with_persons
from tests.parsed import parsed

_WORDS_OF_CATEGORY = {
    "organization": r"Air|Aspen|airline|company|Army|Society|RKS|FedEx|^[Ii]ts?$",
    "place": r"river|Trail|Laiwu|Shandong|city|province|Egypt|Paris|France|country",
    "time": r"\d{4}",
}


def linked(pipeline, source):
    """Take clusters written as "[Ada]1 left", and return the document as the rules meet it."""

    def with_options(mention):
        fitting = (name for name, words in _WORDS_OF_CATEGORY.items() if re.search(words, mention[1]))
        return f"[{mention[1]}|{mention[2]} {next(fitting, 'person')}]"

    return pipeline.linked(with_persons(parsed(re.sub(r"\[([^][]+)\](\d+)", with_options, source))))
