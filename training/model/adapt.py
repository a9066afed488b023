"""Go on training with news, mail and transcripts, with their people renamed and their layout changed.

`python -m training.model.adapt` runs this stage alone, from an exported model. That model also reads each
text before the changes, and stands in for the labels that the text lacks.
"""

import argparse
import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch

from sanaphor.analysis.builtin.graphs import Graphs
from sanaphor.analysis.builtin.parse import joined, parse_window
from sanaphor.analysis.builtin.segments import Segments
from sanaphor.analysis.builtin.windows import Flags, Window, Windower
from sanaphor.models import BUILTIN_MODEL
from training.model import corpora, everyday_examples
from training.model.changes import NameChanger, with_other_capitals, with_they
from training.model.command import start_run
from training.model.description import CATEGORIES, DESCRIPTION, TAGS, WINDOW_PIECES
from training.model.encoders import new_student
from training.model.example import Example
from training.model.export import export
from training.model.fit import Course, Schedule, fit, masked_if_gold
from training.model.gum import as_typed_transcript
from training.model.network import WIDTH, Network
from training.model.reading import Sample
from training.model.restore import restore, restore_heads
from training.people import people

SCHEDULE = Schedule(
    1700,
    {
        "news": 11,
        "news of people": 19,
        "spliced": 9,
        "gum": 17,
        "transcripts": 4,
        "gap": 11,
        "litbank": 8,
        "gicoref": 5,
        "mail": 2,
        "docred": 4,
        "unlabelled": 7,
        "winobias": 1,
        "ewt": 2,
    },
    6e-5,
    2.5e-4,
)
_FROZEN_LAYERS = 3
_GOLD_WEIGHTS = {
    "gap": 4.0,
    "spliced": 2.0,
    "news of people": 1.5,
    "gicoref": 1.5,
    "winobias": 0.5,
    "mail": 0.5,
}
_RENAMED, _SINGULAR_THEY, _WRAPPED = 0.55, 0.06, 0.08
"""The share of the samples that gets each change."""
_WORDS_ON_A_LINE = 12


class Changer:
    def __init__(self, folder: Path) -> None:
        self._graphs, self._names = Graphs(folder), NameChanger(people())

    def __call__(self, sample: Sample, network: Network, chance: random.Random) -> Sample:
        example, segments, cut = sample.example, sample.example.segments, sample.words
        known = segments.sentence_starts if example.has_sentences else segments.paragraph_starts
        parse = joined(
            [
                parse_window(
                    w,
                    self._graphs.score_words(w),
                    known[w.start : w.stop],
                    example.has_sentences,
                    DESCRIPTION,
                )
                for w in _same_windows(sample, self._graphs.windower, segments, segments.paragraph_starts)
            ]
        )
        tags = [TAGS[tag] for tag in parse.tags]
        names = [(a, b) for a, b in (parse.names - cut.start).tolist()]
        of_people = [(a, b) for a, b in names if CATEGORIES[parse.categories[a]] == "person"]
        words = segments.words[cut]
        if chance.random() < _RENAMED:
            clusters = example.excerpt(cut.start, cut.stop).clusters
            words = self._names.changed(words, tags, of_people, clusters, chance)
        if chance.random() < _SINGULAR_THEY and example.syntax is None:
            words = with_they(words, tags)
        words = [
            *segments.words[: cut.start],
            *with_other_capitals(words, names, chance),
            *segments.words[cut.stop :],
        ]
        starts = segments.sentence_starts.copy()
        starts[cut] = parse.sentence_starts
        example = replace(example, segments=replace(segments, words=words, sentence_starts=starts))
        if example.syntax is None:
            vectors = torch.empty(cut.stop, WIDTH)
            vectors[cut] = torch.from_numpy(parse.vectors)
            example = replace(example, teacher_vectors=vectors)
        # A line break inside a sentence can pass for the end of a paragraph, and must do no harm.
        wraps = np.random.default_rng(chance.getrandbits(32)).random(len(words)) < 1 / _WORDS_ON_A_LINE
        breaks = segments.paragraph_starts | (wraps & (chance.random() < _WRAPPED))
        windows = _same_windows(sample, network.windower, example.segments, breaks)
        return masked_if_gold(Sample(example, windows), network, chance)


def _same_windows(sample: Sample, windower: Windower, segments: Segments, breaks: Flags) -> list[Window]:
    """Return windows at the places of the sample's, for other words or another network's pieces."""
    windows = []
    for old in sample.windows:
        part = slice(old.start, old.stop)
        cuts = segments.sentence_starts[part]
        # The words may now take more pieces, and the window must still hold them all.
        for new in windower.windows(segments.words[part], breaks[part], cuts, WINDOW_PIECES + 128):
            windows.append(replace(new, start=old.start + new.start, stop=old.start + new.stop))
    return windows


def examples() -> dict[str, list[Example]]:
    chance, everyone = random.Random(0), list(people())
    found = corpora.load() | everyday_examples.load()
    talks = [example for example in found["gum"] if example.segments.speaker_of.max() > 1]
    found["transcripts"] = [as_typed_transcript(talk, everyone, chance) for talk in talks * 4]
    found["spliced"] = [everyday_examples.spliced(found["openings"], chance) for _ in range(4000)]
    return {
        name: [replace(example, weight=_GOLD_WEIGHTS.get(name, 1.0)) for example in found[name]]
        for name in SCHEDULE.shares
    }


def adapt(start: Path, run: Path, output: Path) -> None:
    student = restore(new_student(run / "tokenizer.json"), start)
    teacher, texts = restore_heads(new_student(run / "tokenizer.json"), start), examples()
    encoder = student.encoder
    for frozen in (encoder.embeddings, encoder.shapes, encoder.layers[:_FROZEN_LAYERS]):
        frozen.requires_grad_(False)
    fit(student, Course(texts, SCHEDULE, teacher, Changer(start)), run / "adapted.pt")
    export(student, run / "tokenizer.json", output, texts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--start", type=Path, default=BUILTIN_MODEL, help="folder of the model to start from")
    parser.add_argument("--output", type=Path, required=True, help="folder for the new model")
    arguments = start_run(parser, "model")
    adapt(arguments.start, arguments.run, arguments.output)


if __name__ == "__main__":
    main()
