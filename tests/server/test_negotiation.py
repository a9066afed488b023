import pytest

from sanaphor.server.negotiation import preferred


@pytest.mark.parametrize(
    ("accept", "chosen"),
    [
        ("", "text/turtle"),
        ("*/*", "text/turtle"),
        ("application/*", "application/json"),
        ("Text/HTML;charset=utf-8, text/turtle", "text/html"),
        ("text/html;q=0.4, application/json;q=0.5", "application/json"),
        ("text/turtle;q=0, */*;q=.2", "text/html"),
        ("image/png", None),
        ("text/html;q=0", None),
    ],
)
def test_the_most_wanted_offer_wins(accept, chosen):
    assert preferred(accept, ["text/turtle", "text/html", "application/json"]) == chosen
