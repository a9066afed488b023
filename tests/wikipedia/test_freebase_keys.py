import pytest

from sanaphor.wikipedia.freebase_keys import key_title, title_key


@pytest.mark.parametrize(("title", "key"), [("Denton, Texas", "Denton$002C_Texas"), ("🎻", "$D83C$DFBB")])
def test_freebase_keys_go_both_ways(title, key):
    assert (title_key(title), key_title(key)) == (key, title)
