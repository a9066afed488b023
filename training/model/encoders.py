"""The two networks: the small one that ships, and the larger one that teaches it."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from sanaphor.analysis.builtin.segments import Segments
from sanaphor.analysis.builtin.windows import Windower
from training.model.description import WINDOW_PIECES
from training.model.network import Network, fast_precision

STUDENT, TEACHER = "sentence-transformers/all-MiniLM-L12-v2", "FacebookAI/roberta-base"
# The top layers serve the guessing of masked words, and the bottom ones hardly change; both cost time.
_TEACHER_LAYERS, _FROZEN_LAYERS = 10, 3
_RIDGE = 0.01


def new_student(tokenizer_file: Path) -> Network:
    mask_piece = _save_tokenizer(STUDENT, tokenizer_file)
    return Network(AutoModel.from_pretrained(STUDENT), Windower(tokenizer_file), mask_piece)


def new_teacher(tokenizer_file: Path) -> Network:
    mask_piece = _save_tokenizer(TEACHER, tokenizer_file)
    bert = AutoModel.from_pretrained(TEACHER, num_hidden_layers=_TEACHER_LAYERS, add_pooling_layer=False)
    teacher = Network(bert, Windower(tokenizer_file), mask_piece)
    encoder = teacher.encoder
    for frozen in (encoder.embeddings, encoder.shapes, encoder.layers[:_FROZEN_LAYERS]):
        frozen.requires_grad_(False)
    return teacher


def lend_heads(student: Network, teacher: Network, texts: Sequence[Segments]) -> None:
    """Start the teacher with trained heads, and with the projection that best gives them what they expect."""
    narrow, teacher.encoder.narrow = teacher.encoder.narrow, nn.Identity()
    wide, wanted = (torch.cat([word_vectors(n, text) for text in texts]).float() for n in (teacher, student))
    centred = wide - wide.mean(dim=0)
    covariance = centred.T @ centred / len(wide) + _RIDGE * torch.eye(wide.shape[1])
    weight = torch.linalg.solve(covariance, centred.T @ wanted / len(wide))
    narrow.load_state_dict({"weight": weight.T, "bias": wanted.mean(dim=0) - wide.mean(dim=0) @ weight})
    teacher.encoder.narrow = narrow
    teacher.words.load_state_dict(student.words.state_dict())
    teacher.antecedents.load_state_dict(student.antecedents.state_dict())


@torch.no_grad()
def word_vectors(network: Network, text: Segments) -> Tensor:
    windows = network.windower.windows(text.words, text.paragraph_starts, text.sentence_starts, WINDOW_PIECES)
    with fast_precision():
        return network.eval().encoder(list(windows))


def _save_tokenizer(name: str, file: Path) -> int:
    """Return the piece that masks a word."""
    tokenizer = AutoTokenizer.from_pretrained(name)
    tokenizer.backend_tokenizer.save(str(file), pretty=False)
    return tokenizer.mask_token_id
