from rich.console import Console

from sanaphor.document import Document
from sanaphor.views.terminal import document_view
from tests.samples import conversation, mention, mubarak


def shown(document, **options):
    console = Console(width=100, **options)
    with console.capture() as captured:
        console.print(document_view(document))
    return captured.get()


def test_clusters_can_be_told_without_colour():
    view = shown(mubarak(), force_terminal=False)
    assert "[Hosni Mubarak]₁ left [Egypt]₂. [He]₁ met [Zed Quux]₃." in view
    assert "1 Hosni Mubarak 2 dbr:Hosni_Mubarak politician, person" in " ".join(view.split())


def test_the_mentions_of_a_cluster_share_a_colour():
    view = shown(mubarak(), force_terminal=True, color_system="256", no_color=False)
    assert "\x1b[38;5;33mHosni Mubarak\x1b" in view and "\x1b[38;5;33mHe\x1b" in view


def test_quotations_are_listed_with_their_speakers_and_plurals_with_their_members():
    view = " ".join(shown(conversation(), force_terminal=False).split())
    assert "3 They (1 and 2) 1" in view
    assert view.endswith('Speaker Quotation 2 Tom Blake "We won."')


def test_nested_mentions_nest():
    text = "Ada lost her key, the spare."
    groups = [[mention(text, p) for p in phrases] for phrases in (("Ada", "her"), ("her key", "the spare"))]
    assert "[Ada]₁ lost [[her]₁ key]₂, [the spare]₂." in shown(Document(text).grouped(groups))


def test_escapes_and_markup_in_the_text_are_harmless():
    text = "[bold]A\x1b[2J\x9b\r\nB"
    document = Document(text).grouped([[mention(text, "[bold]A\x1b"), mention(text, "B")]])
    view = shown(document, force_terminal=False)
    assert view.count("[bold]A") == 2
    assert not {"\x1b", "\x9b", "\r"} & set(view)
