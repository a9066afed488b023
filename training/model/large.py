"""Train the large model and export it: `python -m training.model.large --output DIR`.

It starts with the default model's heads. That model also stands in for the labels that a text lacks,
so every step teaches every head. The second stage learns antecedents from the labels alone, so that it
does not copy the default model's mistakes. Training resumes where it stopped.
"""

import argparse
from pathlib import Path

from sanaphor.models import BUILTIN_MODEL
from training.model.adapt import Changer, examples
from training.model.command import start_run
from training.model.encoders import lend_heads, new_student, new_teacher
from training.model.export import export
from training.model.fit import Course, Schedule, fit
from training.model.restore import restore

WITH_THE_DEFAULT = Schedule(
    500,
    {
        "gum": 29,
        "transcripts": 3,
        "gap": 19,
        "news of people": 18,
        "news": 4,
        "spliced": 6,
        "litbank": 8,
        "gicoref": 4,
        "docred": 5,
        "mail": 1.5,
        "winobias": 2.5,
    },
    5e-5,
    2.5e-4,
)
FROM_LABELS = Schedule(
    2600,
    {
        "gum": 27,
        "transcripts": 2,
        "gap": 21,
        "news of people": 22,
        "news": 5,
        "spliced": 5,
        "litbank": 9,
        "gicoref": 4,
        "docred": 2,
        "mail": 1,
        "winobias": 2,
    },
    5e-5,
    2.5e-4,
    beside_gold=0.0,
)


def train_large(start: Path, run: Path, output: Path) -> None:
    corpora, tokenizer = examples(), run / "large-tokenizer.json"
    default, large = restore(new_student(run / "tokenizer.json"), start), new_teacher(tokenizer)
    if not (run / "large.pt").exists():
        texts = [*corpora["gum"][::6], *corpora["news"][::200], *corpora["gap"][::25]]
        lend_heads(default, large, [example.segments for example in texts])
    changer = Changer(start)
    fit(large, Course(corpora, WITH_THE_DEFAULT, default, changer), run / "large.pt")
    fit(large, Course(corpora, FROM_LABELS, default, changer), run / "large-from-labels.pt")
    export(large, tokenizer, output, corpora, "large")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--start", type=Path, default=BUILTIN_MODEL, help="folder of the default model")
    parser.add_argument("--output", type=Path, required=True, help="folder for the large model")
    arguments = start_run(parser, "large")
    train_large(arguments.start, arguments.run, arguments.output)


if __name__ == "__main__":
    main()
