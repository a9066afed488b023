from __future__ import annotations

from collections.abc import Callable
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from sanaphor.cli import options
from sanaphor.cli.output import counted, note, print_text

if TYPE_CHECKING:
    from sanaphor.document import Document


@options.with_groups(without="base text_column id_column")
def score(
    key: Annotated[Path, Argument(metavar="KEY", help="A file or folder with the right answers.")],
    response: Annotated[Path, Argument(metavar="RESPONSE", help="The same documents, as a system has them.")],
    json: Annotated[bool, Option("--json", help="Write the scores as JSON.")] = False,
    *,
    reading: options.Reading,
    kb: Annotated[
        Path | None,
        Option(metavar="DIR", help="Follow this store's redirects, in place of the starter KB's."),
    ] = None,
) -> None:
    """Score clusters (MUC, B-cubed, CEAF, BLANC, CoNLL), and links if the key has any.

    A bad file in a folder is named and left out, with its documents on the other side. The exit status is
    then 3.
    """
    from sanaphor.cli.inputs import exit_if_partly_done
    from sanaphor.evaluation.documents import name_of, score_documents
    from sanaphor.evaluation.links import has_links, paired_by_text, score_links
    from sanaphor.evaluation.report import score_json, score_report
    from sanaphor.files.reading import Inputs
    from sanaphor.formats.registry import format_of

    def read(path: Path) -> Inputs:
        # Plain text holds no clusters, and the reference scorer's files go by any name.
        entry = format_of(path)
        is_conll = not path.is_dir() and (entry is None or entry.name == "text")
        return Inputs(
            [path],
            format=reading.format or ("conll" if is_conll else None),
            encoding=reading.encoding,
            on_bad_span=lambda problem: note(f"warning: {path}: {problem}; it is left out"),
            strict=not path.is_dir(),
        )

    key_files, response_files = read(key), read(response)
    keys, responses = list(key_files), list(response_files)
    has_clusters = any(len(cluster.mentions) > 1 for document in keys for cluster in document.clusters)
    scores_clusters = has_clusters or not has_links(keys)
    pairing = name_of if scores_clusters else attrgetter("text")
    if response_files.left_out:
        keys = _with_partners(keys, responses, pairing, "key")
    if key_files.left_out:
        responses = _with_partners(responses, keys, pairing, "response")
    clusters = score_documents(keys, responses) if scores_clusters else None
    links = None
    if has_links(keys) and (has_links(responses) or clusters is None):
        from sanaphor.api import Sanaphor
        from sanaphor.knowledge.kb.identity import canonical_in

        with Sanaphor(kb=kb) as nlp:
            links = score_links(paired_by_text(keys, responses), canonical_in(nlp.store.database))
    print_text([(score_json if json else score_report)(clusters, links)])
    exit_if_partly_done(key_files, response_files)


def _with_partners(
    documents: list[Document], others: list[Document], pairing: Callable[[Document], str], side: str
) -> list[Document]:
    """Return the documents of one side that the other has too, now that a file of the other is left out."""
    known = set(map(pairing, others))
    if not (paired := [document for document in documents if pairing(document) in known]):
        raise ValueError("no document could be read on both sides; mend the files that are named above")
    if lost := len(documents) - len(paired):
        note(
            f"warning: the scores leave out {counted(lost, 'document')} of the {side}, for lack of a partner"
        )
    return paired
