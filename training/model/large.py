"""Train the large model and export it: `python -m training.model.large --output DIR`.

It starts with the default model's heads. That model also stands in for the labels that a text lacks,
so every step teaches every head. Training resumes where it stopped.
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

SCHEDULE = Schedule(
    2000,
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--start", type=Path, default=BUILTIN_MODEL, help="folder of the default model")
    parser.add_argument("--output", type=Path, required=True, help="folder for the large model")
    arguments = start_run(parser, "large")
    run = arguments.run
    corpora = examples()
    default = restore(new_student(run / "default-tokenizer.json"), arguments.start)
    large = new_teacher(run / "tokenizer.json")
    if not (run / "large.pt").exists():
        texts = [*corpora["gum"][::6], *corpora["news"][::200], *corpora["gap"][::25]]
        lend_heads(default, large, [example.segments for example in texts])
    fit(large, Course(corpora, SCHEDULE, default, Changer(arguments.start)), run / "large.pt")
    export(large, run / "tokenizer.json", arguments.output, corpora, "large")


if __name__ == "__main__":
    main()
