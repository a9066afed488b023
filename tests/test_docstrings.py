"""Runs the example in the docstring of each public call, in an empty folder, with `nlp` on an empty store."""

import doctest

import pytest

import sanaphor

PUBLIC = {name: getattr(sanaphor, name) for name in sanaphor.__all__} | {
    f"Sanaphor.{name}": getattr(sanaphor.Sanaphor, name) for name in dir(sanaphor.Sanaphor) if name[0] != "_"
}


@pytest.fixture(scope="module")
def nlp(tmp_path_factory):
    with sanaphor.Sanaphor(tmp_path_factory.mktemp("store")) as nlp:
        yield nlp


@pytest.mark.parametrize("name", PUBLIC)
def test_the_example_gives_what_it_shows(name, nlp, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for iri in nlp.documents():
        nlp.remove(iri)
    names = {"sanaphor": sanaphor, "Sanaphor": sanaphor.Sanaphor, "nlp": nlp}
    example = doctest.DocTestParser().get_doctest(PUBLIC[name].__doc__ or "", names, name, None, None)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(example)
    assert attempted, "it has no example"
    assert not failed
