"""The arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

Inputs = Annotated[list[Path], Argument(metavar="INPUT", help="Files, folders, or - for standard input.")]
Output = Annotated[
    Path | None,
    Option("--output", "-o", metavar="FILE", help="Write here, in the format of the extension."),
]
To = Annotated[
    str | None,
    Option(
        "--to",
        metavar="FORMAT",
        help="Write turtle, ntriples, nquads, trig, jsonld, rdfxml, conll, conllu, jsonl, json, csv, html, "
        "brat, resolved text, or articles' main concepts.",
    ),
]
Nif = Annotated[Literal["2.0", "2.1"], Option("--nif", help="The version of NIF to write.")]
Words = Annotated[bool, Option("--words", help="In NIF and JSON, also write each word with its syntax.")]
From = Annotated[
    str | None,
    Option(
        "--from",
        metavar="FORMAT",
        help="Read text, turtle, ntriples, nquads, trig, jsonld, rdfxml, conll, conllu, jsonl, json, csv, "
        "tsv, html, corenlp, brat, mmax2, wikitext, or a mediawiki dump.",
    ),
]
TextColumn = Annotated[str, Option("--text-column", metavar="NAME", help="A table's column of texts.")]
IdColumn = Annotated[
    str | None,
    Option(
        "--id-column", metavar="NAME", help="A table's column of ids; by default 'id', or the row's number."
    ),
]
Encoding = Annotated[str, Option("--encoding", metavar="NAME", help="The encoding of the input.")]
Base = Annotated[
    str | None,
    Option(
        "--base", metavar="IRI", help="What the IRIs of documents start with, in place of urn:sanaphor:doc:"
    ),
]
Title = Annotated[
    str | None, Option("--title", metavar="TITLE", help="The text is the Wikipedia article of this title.")
]

Store = Annotated[Path, Option("--store", metavar="DIR", help="The store's folder.")]
Replace = Annotated[bool, Option("--replace", help="Overwrite stored documents that differ.")]
NoStarter = Annotated[bool, Option("--no-starter", help="Start a new store empty, without the starter KB.")]

Kb = Annotated[
    Path | None,
    Option("--kb", metavar="DIR", help="Use this store's KB in place of the starter KB, and store nothing."),
]
Rules = Annotated[
    str, Option("--rules", metavar="NAME", help="The rules on clusters: default, paper or none.")
]
AddRules = Annotated[
    Path | None, Option("--add-rules", metavar="DIR", help="Also run the rules in this folder.")
]
Linker = Annotated[
    str | None,
    Option("--linker", metavar="NAME", help="The linker, in place of the one that goes with the rules."),
]
Recluster = Annotated[bool, Option("--recluster", help="Drop the input's clusters and resolve afresh.")]
Model = Annotated[Path | None, Option("--model", metavar="DIR", help="A model in place of the built-in one.")]
Frontend = Annotated[str, Option(metavar="NAME", help="What reads the text: builtin or stanza.")]
Endpoint = Annotated[
    str | None,
    Option(metavar="URL", help="Link against this SPARQL endpoint. Names and IRIs go to it."),
]
