from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sanaphor.cli import options
from sanaphor.cli.output import note, print_text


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
    """Score clusters (MUC, B-cubed, CEAF, BLANC, CoNLL), and links if the key has any."""
    from sanaphor.evaluation.documents import score_documents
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
        )

    keys, responses = list(read(key)), list(read(response))
    has_clusters = any(len(cluster.mentions) > 1 for document in keys for cluster in document.clusters)
    clusters = score_documents(keys, responses) if has_clusters or not has_links(keys) else None
    links = None
    if has_links(keys) and (has_links(responses) or clusters is None):
        from sanaphor.api import Sanaphor
        from sanaphor.knowledge.kb.identity import canonical_in

        with Sanaphor(kb=kb) as nlp:
            links = score_links(paired_by_text(keys, responses), canonical_in(nlp.store.database))
    print_text([(score_json if json else score_report)(clusters, links)])
