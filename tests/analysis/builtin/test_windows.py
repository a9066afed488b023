import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from sanaphor.analysis.builtin.windows import Windower
from sanaphor.models import BUILTIN_MODEL

WINDOWER = Windower(BUILTIN_MODEL / "tokenizer.json")


@given(st.lists(st.tuples(st.text(min_size=1, max_size=120), st.booleans()), min_size=1, max_size=60))
def test_windows_cover_each_word_once_within_their_size(marked_words):
    words, cuts = zip(*marked_words, strict=True)
    windows = list(WINDOWER.windows(words, np.zeros(len(words), bool), np.array(cuts), size=24))
    assert [word for w in windows for word in range(w.start, w.stop)] == list(range(len(words)))
    assert all(
        len(w.pieces) == len(w.shapes) <= 24 and (w.first_pieces <= w.last_pieces).all() for w in windows
    )


def test_a_window_ends_at_the_last_sentence_that_fits():
    words = "it rained . we left . they sang all night .".split()
    starts = np.array([index in (0, 3, 6) for index in range(len(words))])
    assert [w.start for w in WINDOWER.windows(words, starts, starts, size=10)] == [0, 6]


def test_a_heading_is_read_as_if_it_had_a_full_stop_which_is_no_word():
    breaks = np.array([True, False, True, False])
    (heading,) = WINDOWER.windows(["With", "Maria", "Tom", "left"], breaks, breaks, size=24)
    none = np.zeros(5, bool)
    (sentences,) = WINDOWER.windows(["With", "Maria", ".", "Tom", "left"], none, none, size=24)
    assert (heading.pieces == sentences.pieces).all() and (heading.shapes == sentences.shapes).all()
    assert heading.last_pieces.tolist() == np.delete(sentences.last_pieces, 2).tolist()
