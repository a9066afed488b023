from sanaphor.cli import options
from sanaphor.cli.output import Destination


def convert(
    inputs: options.Inputs,
    output: options.Output = None,
    to: options.To = None,
    nif: options.Nif = "2.1",
    from_: options.From = None,
    encoding: options.Encoding = "utf-8",
    text_column: options.TextColumn = "text",
    id_column: options.IdColumn = None,
    base: options.Base = None,
) -> None:
    """Write documents in another format, without annotating them."""
    from sanaphor.files.reading import Inputs
    from sanaphor.store.folder import is_store

    documents = Inputs(
        inputs,
        format=from_,
        encoding=encoding,
        base=base,
        text_column=text_column,
        id_column=id_column,
        skip_folder=is_store,
    )
    destination = Destination(output, to, documents.files, nif)
    sizes = None if documents.has_dump else [len(document.text) for document in documents]
    destination.send(documents, "Converting", sizes)
