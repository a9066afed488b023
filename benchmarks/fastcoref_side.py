"""The baseline's side of `benchmarks.speed`. It runs in an environment of its own, with fastcoref 2.1.6.

FCoref's weights are not needed: its time is that of its forward pass, so the same encoder
with an untrained head stands in. Each line of input is a JSON list of texts, and the answer is in seconds.
"""

import json
import sys
import tempfile
import time

import spacy
import torch
from fastcoref import FCoref
from fastcoref.coref_models.modeling_fcoref import FCorefModel
from transformers import AutoConfig, AutoTokenizer

ENCODER = "distilbert/distilroberta-base"
HEAD = {
    "max_segment_len": 512,
    "max_span_length": 30,
    "top_lambda": 0.25,
    "ffnn_size": 1024,
    "dropout_prob": 0.3,
    "max_doc_len": None,
}


def main() -> None:
    torch.manual_seed(0)
    torch.set_num_threads(int(sys.argv[1]))
    config = AutoConfig.from_pretrained(ENCODER)
    config.coref_head = HEAD
    with tempfile.TemporaryDirectory() as folder:
        FCorefModel.from_pretrained(ENCODER, config=config).save_pretrained(folder)
        AutoTokenizer.from_pretrained(ENCODER).save_pretrained(folder)
        model = FCoref(folder, device="cpu", nlp=spacy.blank("en"), enable_progress_bar=False)
        for line in sys.stdin:
            texts = json.loads(line)
            started = time.perf_counter()
            model.predict(texts, max_tokens_in_batch=1000)
            print(time.perf_counter() - started, flush=True)


if __name__ == "__main__":
    main()
