def test_a_known_name(run):
    lines = [line.split() for line in run("link", "Canada").out.splitlines()]
    assert lines[0] == ["entity", "dbr:Canada"]
    assert ["candidates", "dbr:Canada"] in [line[:2] for line in lines]


def test_a_name_that_the_kb_lacks_is_no_error(run):
    outcome = run("link", "Canada", "--kb", "db")
    assert (outcome.status, outcome.out.split()[:2]) == (0, ["entity", "none"])


def test_the_context_and_the_front_end_are_passed_on(run):
    run("link", "Canada", "--context", "Canada \udce9").fails_with("lone surrogate at offset 7")
    run("link", "Canada", "--frontend", "bogus").fails_with("no front end")
