from sanaphor.knowledge.kb.user_agent import user_agent


def test_the_header_has_the_users_contact_and_stays_one_line(monkeypatch):
    monkeypatch.setenv("SANAPHOR_CONTACT", "ada@example.org\r\nX: é")
    assert user_agent().startswith("Sanaphor/") and "; ada@example.org" in user_agent()
    assert user_agent().isascii() and user_agent().isprintable()
