"""A damaged file gives an error that names it, or documents that can be annotated, written and read back.

SANAPHOR_FUZZ=5000 tries that many mutations of each file.
"""

from random import Random

import pytest

from sanaphor import read
from sanaphor.analysis.speech.structure import with_speech
from sanaphor.formats.registry import input_format, writer_for
from tests.formats.mutations import ROUNDS, good_files, mutated, saved

FILES = good_files()
# Most damage should hit the parts of an archive that hold the text.
CONTENT_PARTS = ("document.xml", "sheet1.xml")
PYTHONS_OWN_WORDS = ("could not convert", "values to unpack")


def check(document, pipeline):
    for stage in [document, pipeline.annotate(document)] if pipeline else [document]:
        for name in ("turtle", "jsonl"):
            written = "".join(writer_for(None, name)([stage])).encode()
            (again,) = input_format(None, name).parse(written.decode())
            assert again.text == stage.text
            assert [(m.span, m.entity) for m in again.mentions] == [
                (m.span, m.entity) for m in stage.mentions
            ]


@pytest.mark.parametrize("name", FILES)
def test_damage_is_named_or_does_no_harm(name, tmp_path, small_pipeline):
    files, random, seen, checked = FILES[name], Random(name), set(), []
    for round_ in range(ROUNDS):
        victim = random.choice([*files, *[part for part in files if part.endswith(CONTENT_PARTS)] * 5])
        damaged = mutated(files[victim], random)
        for part, content in saved(name, files | {victim: damaged}).items():
            (tmp_path / part).parent.mkdir(exist_ok=True)
            (tmp_path / part).write_bytes(content)
        try:
            documents = list(read(tmp_path / name, strict=True))
        except ValueError as error:
            assert str(error).startswith(str(tmp_path / name)), damaged
            assert not any(words in str(error) for words in PYTHONS_OWN_WORDS), damaged
            continue
        # Much damage changes nothing in what is read.
        for document in (document for document in documents if document not in checked):
            checked.append(document)
            assert all(
                0 <= part.begin <= part.end <= len(document.text) for part in with_speech(document).speech
            )
            # Annotating is slow, so it is for the layouts that are new.
            layout = len(document.text), document.sentences, tuple(m.span for m in document.mentions)
            is_new = layout not in seen and (document.sentences or document.clusters or round_ % 20 == 0)
            seen.add(layout)
            check(document, small_pipeline() if is_new else None)
    assert seen or name in ("a.txt.gz", "a.docx")
