from __future__ import annotations

import sys
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, confirm

from sanaphor.cli import options
from sanaphor.cli.output import counted, note, print_text

if TYPE_CHECKING:
    from sanaphor.ingest.load.report import Report
    from sanaphor.store.store import Store

_MOST_REASONS = 5


def load(
    paths: Annotated[list[Path], Argument(metavar="PATH", help="RDF, CSV or Excel files, or folders.")],
    store: options.Store,
    no_starter: options.NoStarter = False,
    everything: Annotated[
        bool, Option("--everything", help="Keep all of a dump: every language and predicate.")
    ] = False,
    source: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="Overrule what the content suggests: dbpedia, yago3, yago45, freebase, wikidata, own.",
        ),
    ] = None,
    classify: Annotated[
        bool, Option("--classify", help="Classify your own files' defined classes with HermiT. Needs Java.")
    ] = False,
    encoding: Annotated[
        str, Option(metavar="NAME", help="The encoding of a CSV list, such as cp1252.")
    ] = "utf-8",
) -> None:
    """Load DBpedia, YAGO, Freebase, Wikidata, or your own list of names, RDFS, SKOS or OWL.

    A dump is cut to English and to what the linker and joins need. Your own file loads whole, and replaces
    its earlier version. A list has a column "name", and any of id, aliases, type, gender and description.
    If a load is interrupted, run it again: it goes on where it stopped.
    """
    from sanaphor.ingest.load import files
    from sanaphor.ingest.load.syntax.unpacking import rdf_files
    from sanaphor.views.progress import stages

    found = rdf_files(paths)
    opened = writable_store(store, no_starter)
    with opened, opened.undo_on_error(), stages() as report:
        reports = files.load(
            opened,
            found,
            source=source,
            everything=everything,
            classify=classify,
            encoding=encoding,
            progress=report,
            on_file=_print_report,
        )
    hint = " --everything keeps what was left out." if any(report.left_out for report in reports) else ""
    note(f"Loaded {counted(sum(report.kept for report in reports), 'triple')} into {store}.{hint}")


def download(
    source: Annotated[
        str,
        Argument(metavar="SOURCE", help="dbpedia, yago3, yago45, freebase, wikidata, or a manifest's file."),
    ],
    into: Annotated[
        Path | None, Option(metavar="DIR", help="The folder for the files; by default the source's name.")
    ] = None,
    store: Annotated[Path | None, Option(metavar="DIR", help="Then load them into this store.")] = None,
    no_starter: options.NoStarter = False,
    mirror: Annotated[
        str | None, Option(metavar="URL", help="Fetch from here, not from the publisher.")
    ] = None,
    yes: Annotated[bool, Option("--yes", "-y", help="In a terminal, do not ask before starting.")] = False,
) -> None:
    """Download a source's dumps. The size is said first, and an interrupted download resumes."""
    from rich.filesize import decimal

    from sanaphor.ingest.download import Download
    from sanaphor.views.progress import stages

    plan = Download(source, into, mirror=mirror)
    if store:
        # If the folder cannot be a store, say so now and not after hours of downloading.
        writable_store(store, no_starter).close()
    unknown = "" if all(file.size is not None for file in plan.files) else "more than "
    note(
        f"{counted(len(plan.files), 'file')}: {unknown}{decimal(plan.remaining)} to fetch into {plan.folder}."
    )
    if plan.remaining and sys.stdin.isatty() and not (yes or confirm("Go on?", err=True)):
        return
    with stages() as report:
        paths = plan.fetch(report)
    if store:
        load(paths, store)
    else:
        note(f"Downloaded. Load them with: sanaphor kb load {plan.folder} --store DIR")


def remove(
    file: Annotated[Path, Argument(metavar="FILE", help="Its path, or the end of that. It need not exist.")],
    store: options.Store,
) -> None:
    """Take one of your own files out of the KB. To be rid of a dump, start a new store."""
    from sanaphor.ingest.load import files
    from sanaphor.store.store import Store
    from sanaphor.views.progress import stages

    with Store.open(store, write=True) as opened, stages() as report:
        removed = files.remove(opened, file, progress=report)
    note(f"Removed {removed.path} from {store}.")


def info(
    store: Annotated[Path | None, Option(metavar="DIR", help="By default, the starter KB.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON.")] = False,
) -> None:
    """Show the KB's version, its size, and the files that it was loaded from."""
    import json
    from dataclasses import asdict

    from sanaphor.ingest.starter import open_starter
    from sanaphor.store.store import Store
    from sanaphor.store.summary import summarize_kb

    with Store.open(store) if store else Store(open_starter()) as opened:
        summary = summarize_kb(opened)
    if as_json:
        print_text([json.dumps(asdict(summary), indent=2, ensure_ascii=False) + "\n"])
        return
    lines = [f"Version: {summary.version}"]
    lines += (f"{name.capitalize()}: {number:,}" for name, number in summary.counts.items())
    for file in summary.files:
        state = (
            f"{_source_titles(file.sources)}, {counted(file.triples, 'triple')}"
            if file.complete
            else "unfinished"
        )
        lines.append(f"File: {file.path} ({state})")
    if summary.unfinished:
        lines.append("A load was cut short; run it again.")
    print_text(f"{line}\n" for line in lines)


def learn(
    dumps: Annotated[list[Path], Argument(metavar="DUMP", help="MediaWiki XML dumps.")],
    store: options.Store,
    no_starter: options.NoStarter = False,
    replace: Annotated[
        bool, Option("--replace", help="First remove what was learned before, the starter KB's entities too.")
    ] = False,
) -> None:
    """Learn names, counts, types and genders from Wikipedia.

    They are added to what the store knows. Give the parts of one dump together, so that their counts add up.
    """
    from sanaphor.ingest.learn import learn_into
    from sanaphor.ingest.load.files import refresh
    from sanaphor.ingest.load.scratch import naming_disk_faults
    from sanaphor.store.version import fingerprint, kb_version, set_kb_version, with_learned_layer
    from sanaphor.views.progress import progress, stages

    with progress("Checking the dumps"):
        content = fingerprint(dumps)
    opened = writable_store(store, no_starter)
    with opened, opened.undo_on_error(), stages() as report, naming_disk_faults():
        triples = learn_into(opened.database, dumps, progress=report, replace=replace)
        version = kb_version(opened.database)
        earlier = "" if replace else version.partition("+learned-")[2]
        if earlier not in ("", content):
            content = sha256(f"{earlier} {content}".encode()).hexdigest()[:12]
        set_kb_version(opened.database, with_learned_layer(version, content))
        refresh(opened, progress=report)
    note(f"Learned {counted(triples, 'triple')} into {store}.")


COMMANDS = {"load": load, "download": download, "learn": learn, "remove": remove, "info": info}


def writable_store(path: Path, no_starter: bool) -> Store:
    from sanaphor.ingest.starter import unpacked_starter
    from sanaphor.store.store import Store

    return Store.open_or_create(path, None if no_starter else unpacked_starter)


def _source_titles(sources: Iterable[str]) -> str:
    from sanaphor.knowledge.kb.manifests import manifest_named

    return " and ".join(manifest_named(source).title for source in sources)


def _print_report(report: Report) -> None:
    if report.was_loaded:
        note(f"{report.path}: loaded already.")
        return
    resumed = " (resumed)" * report.resumed
    note(f"{report.path}: {_source_titles(report.sources)}, {counted(report.kept, 'triple')}{resumed}.")
    for line in report.notes:
        note(line)
    if report.left_out:
        reasons = [f"{number:,} {reason}" for reason, number in report.left_out.most_common(_MOST_REASONS)]
        more = ", ..." * (len(report.left_out) > _MOST_REASONS)
        note(f"Left out {report.left_out.total():,}: {', '.join(reasons)}{more}")
    if report.bad_lines:
        note(f"warning: skipped {counted(report.bad_lines, 'bad line')}; the first:")
        for place in report.bad_places:
            note(place)
