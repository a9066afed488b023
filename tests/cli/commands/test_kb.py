from pathlib import Path

from sanaphor.store.store import Store
from sanaphor.store.version import kb_version

PAGE = """<page><title>{title}</title><ns>0</ns><id>1</id><revision><id>1</id>
<timestamp>2020-01-01T00:00:00Z</timestamp><text>{text}</text></revision></page>"""


def dump(name, pages):
    body = "".join(PAGE.format(title=title, text=text) for title, text in pages.items())
    site = "<siteinfo><sitename>Wikipedia</sitename></siteinfo>"
    Path(name).write_text(
        f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/">{site}{body}</mediawiki>'
    )


def version():
    with Store.open(Path("db")) as store:
        return kb_version(store.database)


def test_learning_changes_the_links_and_the_version_and_keeps_the_documents(run, stored):
    pages = {
        "Zed Quux": "'''Zed Quux''' is a singer from [[Blorbia]]. He lives there.",
        "Blorbia": "'''Blorbia''' is a country. Its best singer is [[Zed Quux]].",
    }
    dump("wiki.xml", pages)
    assert run("kb", "learn", "wiki.xml", "--store", "db").err.startswith("Learned ")
    assert run("link", "Zed Quux", "--kb", "db", "--linker", "paper").out.split()[1] == "dbr:Zed_Quux"
    assert version().startswith("empty+learned-")
    assert list(stored()) == ["one.txt", "two.txt"]


def test_a_bad_dump_changes_nothing(run):
    for store in ("db", "new"):
        for name in ("a.txt", "missing.xml"):
            run("kb", "learn", name, "--store", store, "--no-starter").fails_with(name)
    assert version() == "empty"
    assert not Path("new").exists()
