from sanaphor.cli import options
from sanaphor.cli.output import Destination


@options.with_groups()
def convert(inputs: options.Inputs, writing: options.Writing, reading: options.Reading) -> None:
    """Write documents in another format, without annotating them."""
    from sanaphor.files.reading import Inputs

    documents = Inputs(inputs, **vars(reading))
    destination = Destination(writing, documents.files)
    sizes = None if documents.has_dump else [len(document.text) for document in documents]
    destination.send(documents, "Converting", sizes)
