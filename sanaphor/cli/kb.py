from pathlib import Path
from typing import Annotated

from typer import Argument

from sanaphor.cli import options
from sanaphor.cli.output import counted, note


def learn(
    dumps: Annotated[list[Path], Argument(metavar="DUMP", help="MediaWiki XML dumps.")],
    store: options.Store,
    no_starter: options.NoStarter = False,
) -> None:
    """Learn names, counts, types and genders from Wikipedia.

    They replace what the store had learned before, and the starter KB's too: give all the dumps at once.
    """
    from sanaphor.ingest.learn import learn_into
    from sanaphor.ingest.starter import unpacked_starter
    from sanaphor.store.store import Store
    from sanaphor.store.version import fingerprint, kb_version, set_kb_version, with_learned_layer
    from sanaphor.views.progress import progress, stages

    with progress("Checking the dumps"):
        content = fingerprint(dumps)
    opened = Store.open_or_create(store, None if no_starter else unpacked_starter)
    with opened, opened.undo_on_error(), stages() as report:
        triples = learn_into(opened.database, dumps, progress=report)
        set_kb_version(opened.database, with_learned_layer(kb_version(opened.database), content))
    note(f"Learned {counted(triples, 'triple')} into {store}.")
