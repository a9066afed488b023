"""Make a faster network: prune the default one, and let its unpruned self teach what is left.

`python -m training.model.distil --output DIR` runs it, and it resumes where it stopped.
"""

import argparse
import random
from itertools import islice
from pathlib import Path

import torch

from sanaphor.models import BUILTIN_MODEL
from training import wikipedia
from training.data import DATA
from training.everyday_corpora import passages
from training.model.adapt import Changer, examples
from training.model.command import start_run
from training.model.encoders import new_student
from training.model.example import Example, segments_of
from training.model.export import export
from training.model.fit import Course, Schedule, fit
from training.model.lessons import wikipedia_passages
from training.model.pruning import prune
from training.model.restore import restore, restore_heads
from training.overlap import ReportOnly

SCHEDULE = Schedule(
    900,
    {
        "openings": 15,
        "pronouns": 18,
        "unlabelled": 12,
        "news of people": 13,
        "news": 5,
        "spliced": 6,
        "gum": 11,
        "transcripts": 2,
        "gap": 6,
        "litbank": 5,
        "gicoref": 3,
        "mail": 1,
        "docred": 1,
        "winobias": 1,
        "ewt": 1,
    },
    5e-5,
    1e-4,
)
_KEPT_SHARE = 0.5
_BATCHES_FOR_PRUNING = 60
_PASSAGES_OF_EACH_KIND = 800


def unlabelled_examples() -> dict[str, list[Example]]:
    texts, report_only = wikipedia_passages(wikipedia.articles(for_the_linker=False)), ReportOnly(DATA)
    everyday = (d for d in passages(_PASSAGES_OF_EACH_KIND) if not report_only.shares_sentence(d.text))
    texts["unlabelled"] = list(map(segments_of, everyday))
    return {name: [Example(text, has_sentences=False) for text in of] for name, of in texts.items()}


def distil(start: Path, run: Path, output: Path, share: float = _KEPT_SHARE) -> None:
    tokenizer, pruned, unlabelled = run / "tokenizer.json", run / "pruned.pt", run / "unlabelled.pt"
    if not unlabelled.exists():
        torch.save(unlabelled_examples(), unlabelled)
    corpora = examples() | torch.load(unlabelled, weights_only=False)
    course = Course(corpora, SCHEDULE, restore_heads(new_student(tokenizer), start), Changer(start))
    student = restore(new_student(tokenizer), start)
    if not pruned.exists():
        passes = islice(course.backward_passes(student, random.Random(0)), _BATCHES_FOR_PRUNING)
        prune(student.encoder, share, passes)
        torch.save(student.encoder, pruned)
    student.encoder = torch.load(pruned, weights_only=False)
    student.zero_grad()
    fit(student, course, run / "distilled.pt")
    export(student, tokenizer, output, corpora)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--start", type=Path, default=BUILTIN_MODEL, help="folder of the model to prune")
    parser.add_argument("--output", type=Path, required=True, help="folder for the new model")
    parser.add_argument("--share", type=float, default=_KEPT_SHARE, help="of the encoder's time, to keep")
    arguments = start_run(parser, "distil")
    distil(arguments.start, arguments.run, arguments.output, arguments.share)


if __name__ == "__main__":
    main()
