"""The two ONNX graphs of the built-in model."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from sanaphor.analysis.builtin.windows import Floats, Ints, Window, Windower
from sanaphor.models import load_model


class WordScores(NamedTuple):
    """A row for each word of a window. The last three have a column for each word too."""

    vectors: Floats
    pos: Floats
    tags: Floats
    relations: Floats
    categories: Floats
    sentence_starts: Floats
    governors: Floats
    mentions: Floats
    names: Floats


class Graphs:
    """Runs a model's network: one graph scores the words of a window, and one the pairs of spans."""

    def __init__(self, folder: Path | None) -> None:
        self.model = load_model(folder)
        folder = self.model.folder
        self.windower = Windower(folder / "tokenizer.json")
        # The words' graph is written fused, so optimizing it would only slow the start.
        self._words = _session(folder / "words.onnx", optimize=False)
        self._antecedents = _session(folder / "antecedents.onnx", optimize=True)

    def score_words(self, window: Window) -> WordScores:
        """One window at a time: int8 scales come from the whole input, so a batch would mix results."""
        inputs = {name: getattr(window, name) for name in ("pieces", "shapes", "first_pieces", "last_pieces")}
        return WordScores(*self._words.run(list(WordScores._fields), inputs))

    def score_antecedents(self, **inputs: Floats | Ints | NDArray[np.uint8]) -> Floats:
        scores: Floats = self._antecedents.run(None, inputs)[0]
        return scores


def _session(file: Path, *, optimize: bool) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    # Whole windows on separate threads use the cores better than one window on all of them.
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False
    options.log_severity_level = 3
    if not optimize:
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    try:
        return onnxruntime.InferenceSession(file, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # onnxruntime's errors share no narrower base
        raise ValueError(f"{file} is damaged, or is no ONNX model; export or install it again") from error
