"""Small MediaWiki exports, written for a test."""

from xml.sax.saxutils import escape


def export(pages):
    """Return the XML of pages given as title and wikitext. A title with "Talk:" is in that namespace."""
    elements = (
        f"<page><title>{escape(title)}</title><ns>{int(title.startswith('Talk:'))}</ns><id>{number}</id>"
        f"<revision><id>{number}</id><text>{escape(wikitext)}</text></revision></page>"
        for number, (title, wikitext) in enumerate(pages.items(), 1)
    )
    return f"<mediawiki><siteinfo></siteinfo>{''.join(elements)}</mediawiki>".encode()
