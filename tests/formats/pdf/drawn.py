"""Writes small PDF files, with each line at a given place."""

import zlib

PICTURE = b"q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID \x80 EI Q\n"


def line(text, y, x=72, size=10, matrix="1 0 0 1"):
    """In Courier, whose letters are 0.6 of the size wide. `y` counts from the top."""
    shown = text.encode("cp1252").hex()
    return f"BT /F {size} Tf {matrix} {x} {792 - y} Tm <{shown}> Tj ET\n".encode()


def lines(text, y=100, step=12, **place):
    return b"".join(line(row, y + step * n, **place) for n, row in enumerate(text.split("\n")) if row)


def pdf(*pages, trailer=b"", catalog=b"", page_keys=b"", extra=()):
    """Each page is its content, or its content compressed already. `extra` objects are numbered from 4."""
    first = 4 + len(extra)
    kids = b" ".join(b"%d 0 R" % (first + 2 * n) for n in range(len(pages)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R %s>>" % catalog,
        b"<</Type/Pages/Count %d/Kids[%s]/MediaBox[0 0 612 792]>>" % (len(pages), kids),
        b"<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>",
        *extra,
    ]
    for content in pages:
        packed = content if content.startswith(b"x") else zlib.compress(content)
        keys = b"/Resources<</Font<</F 3 0 R>>>>/Contents %d 0 R %s" % (len(objects) + 2, page_keys)
        objects.append(b"<</Type/Page/Parent 2 0 R%s>>" % keys)
        objects.append(b"<</Length %d/Filter/FlateDecode>>stream\n%s\nendstream" % (len(packed), packed))
    file, table = bytearray(b"%PDF-1.4\n"), bytearray(b"0000000000 65535 f \n")
    for number, content in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(file)
        file += b"%d 0 obj\n%s\nendobj\n" % (number, content)
    size = len(objects) + 1
    end = b"trailer<</Size %d/Root 1 0 R %s>>\nstartxref\n%d\n%%%%EOF\n" % (size, trailer, len(file))
    return bytes(file + b"xref\n0 %d\n" % size + table + end)
