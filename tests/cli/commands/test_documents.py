def test_list(run):
    assert run("documents", "list", "--store", "db", "--to", "csv").out.splitlines() == [
        "document,characters,mentions,clusters,entities",
        "urn:sanaphor:doc:one.txt,43,4,3,2",
        "urn:sanaphor:doc:two.txt,43,4,3,2",
    ]


def test_remove_takes_all_that_are_named_or_none(run, stored):
    run("documents", "remove", "one.txt", "three.txt", "--store", "db").fails_with("three.txt")
    assert list(stored()) == ["one.txt", "two.txt"]
    outcome = run("documents", "remove", "one.txt", "urn:sanaphor:doc:one.txt", "--store", "db")
    assert outcome.err == "Removed 1 document from db.\n"
    assert list(stored()) == ["two.txt"]
