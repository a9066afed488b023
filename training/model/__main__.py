"""Train the built-in model: `python -m training.model`.

Each stage resumes where it stopped.
"""

import argparse
from pathlib import Path

import torch

from sanaphor.models import BUILTIN_MODEL
from training import wikipedia
from training.model import corpora
from training.model.adapt import adapt
from training.model.command import start_run
from training.model.encoders import lend_heads, new_student, new_teacher
from training.model.example import Example
from training.model.export import export
from training.model.fit import Course, Schedule, fit
from training.model.lessons import taught, wikipedia_passages, with_singular_they
from training.model.network import Network

_WEIGHTS = {"litbank": 0.7, "gap": 3.0, "winobias": 0.5}
STUDENT_ALONE = Schedule(
    5400, {"gum": 47, "litbank": 14, "docred": 16, "gap": 13, "ewt": 8, "winobias": 2}, 1.2e-4, 8e-4, _WEIGHTS
)
TEACHER = Schedule(
    1900, {"gum": 53, "litbank": 14, "docred": 11, "gap": 19, "ewt": 2, "winobias": 1}, 5e-5, 3e-4, _WEIGHTS
)
STUDENT_TAUGHT = Schedule(
    6600,
    {
        "openings": 26,
        "pronouns": 31,
        "they": 1.5,
        "fiction": 10,
        "web": 9,
        "gum": 13,
        "gap": 5,
        "docred": 4,
        "winobias": 1,
    },
    1.2e-4,
    4e-4,
    _WEIGHTS,
)


def lessons(teacher: Network, gold: dict[str, list[Example]], file: Path) -> dict[str, list[Example]]:
    if not file.exists():
        texts = wikipedia_passages(wikipedia.articles(for_the_linker=False))
        texts["fiction"], texts["web"] = ([e.segments for e in gold[name]] for name in ("litbank", "ewt"))
        torch.save({name: list(taught(teacher, of)) for name, of in texts.items()}, file.with_suffix(".part"))
        file.with_suffix(".part").replace(file)
    examples = torch.load(file, weights_only=False)
    return examples | {"they": list(with_singular_they(teacher, examples["pronouns"][::2]))}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default=BUILTIN_MODEL, help="folder for the ONNX model")
    arguments = start_run(parser, "model")
    run = arguments.run
    gold = corpora.load()
    student, teacher = new_student(run / "tokenizer.json"), new_teacher(run / "teacher-tokenizer.json")
    fit(student, Course(gold, STUDENT_ALONE), run / "student-alone.pt")
    lend_heads(student, teacher, [example.segments for example in gold["gum"][::4]])
    fit(teacher, Course(gold, TEACHER), run / "teacher.pt")
    with_lessons = gold | lessons(teacher, gold, run / "lessons.pt")
    fit(student, Course(with_lessons, STUDENT_TAUGHT, teacher), run / "student.pt")
    export(student, run / "tokenizer.json", run / "taught", gold)
    adapt(run / "taught", run, arguments.output)


if __name__ == "__main__":
    main()
