import sys

import pytest

from sanaphor.analysis.frontend import front_end_named


def test_an_unknown_front_end_is_told_from_the_known_ones():
    with pytest.raises(ValueError, match="builtin or stanza"):
        front_end_named("bogus", None)


def test_without_stanza_the_error_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "stanza", None)
    with pytest.raises(ValueError, match=r"pip install 'sanaphor\[stanza\]'"):
        front_end_named("stanza", None)
