from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sanaphor.cli import options
from sanaphor.cli.output import note, print_text


def score(
    key: Annotated[Path, Argument(metavar="KEY", help="A file or folder with the right clusters.")],
    response: Annotated[Path, Argument(metavar="RESPONSE", help="The same documents, as a system has them.")],
    json: Annotated[bool, Option("--json", help="Write the scores as JSON.")] = False,
    from_: options.From = None,
    encoding: options.Encoding = "utf-8",
) -> None:
    """Score coreference: MUC, B-cubed, CEAF, BLANC, CoNLL."""
    from sanaphor.evaluation.documents import score_documents
    from sanaphor.evaluation.report import score_json, score_report
    from sanaphor.formats.reading import Inputs
    from sanaphor.formats.table import format_of

    def read(path: Path) -> Inputs:
        # Plain text holds no clusters, and the reference scorer's files go by any name.
        entry = format_of(path)
        is_conll = not path.is_dir() and (entry is None or entry.name == "text")
        return Inputs(
            [path],
            format=from_ or ("conll" if is_conll else None),
            encoding=encoding,
            on_bad_span=lambda problem: note(f"warning: {path}: {problem}; it is left out"),
        )

    scores = score_documents(read(key), read(response))
    print_text([score_json(scores) if json else score_report(scores)])
