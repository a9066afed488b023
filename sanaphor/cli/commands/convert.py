from sanaphor.cli import options
from sanaphor.cli.output import Destination


@options.with_groups()
def convert(inputs: options.Inputs, writing: options.Writing, reading: options.Reading) -> None:
    """Write documents in another format, without annotating them."""
    from sanaphor.batch.worklist import Worklist
    from sanaphor.cli.inputs import exit_if_partly_done, filled
    from sanaphor.files.reading import Inputs

    documents = Inputs(inputs, **vars(reading), strict=False)
    destination = Destination(writing, documents.files)
    if documents.has_dump:
        destination.send(documents, "Converting", None)
    else:
        with filled(Worklist(documents), documents) as worklist:
            destination.send(worklist, "Converting", worklist.sizes)
    exit_if_partly_done(documents)
