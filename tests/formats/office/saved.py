"""Writes small Word and Excel files."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook

_FORMATS = "http://schemas.openxmlformats.org"
_W = f'xmlns:w="{_FORMATS}/wordprocessingml/2006/main" xmlns:mc="{_FORMATS}/markup-compatibility/2006"'
_MAIN = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"


def zipped(parts):
    with ZipFile(content := BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return content.getvalue()


def _links(*links):
    kinds = f"{_FORMATS}/officeDocument/2006/relationships"
    each = "".join(f'<Relationship Id="{kind}" Type="{kinds}/{kind}" {target}/>' for kind, target in links)
    return f'<Relationships xmlns="{_FORMATS}/package/2006/relationships">{each}</Relationships>'


def docx(body, notes="", start="", outside="urn:none"):
    types = (
        '<Default Extension="xml" ContentType="application/xml"/>'
        f'<Override PartName="/word/document.xml" ContentType="{_MAIN}"/>'
    )
    return zipped(
        {
            "[Content_Types].xml": f'<Types xmlns="{_FORMATS}/package/2006/content-types">{types}</Types>',
            "_rels/.rels": _links(("officeDocument", 'Target="word/document.xml"')),
            "word/_rels/document.xml.rels": _links(
                ("footnotes", 'Target="footnotes.xml"'),
                ("endnotes", f'Target="{outside}" TargetMode="External"'),
            ),
            "word/document.xml": f"{start}<w:document {_W}><w:body>{body}</w:body></w:document>",
            "word/footnotes.xml": f"<w:footnotes {_W}>{notes}</w:footnotes>",
        }
    )


def run(text, before=""):
    return f'<w:r>{before}<w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*parts):
    return f"<w:p>{''.join(part if part.startswith('<') else run(part) for part in parts)}</w:p>"


def xlsx(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(content := BytesIO())
    return content.getvalue()
