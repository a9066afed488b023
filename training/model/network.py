"""The model in torch: a BERT encoder, heads that read each word, and a scorer of antecedents."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import PreTrainedModel

from sanaphor.analysis.builtin.pairs import FEATURES
from sanaphor.analysis.builtin.windows import SHAPES, Window, Windower
from training.model.description import CATEGORIES, LONGEST_SPAN, POS, RELATIONS, TAGS, WINDOW_PIECES

WIDTH = 384
"""Of a word's vector. The teacher's is narrowed to it, so that the same heads fit both encoders."""
HAS_BF16 = torch.cpu._is_avx512_bf16_supported()
# The CPU's kernels are compiled anew for each shape, so windows are padded to few lengths.
_LENGTH_STEP = 16


class Dropout(nn.Module):
    """Slices its mask from a pool: on a CPU, drawing a fresh one costs as much as a matrix product."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self.pool = ((torch.rand(1 << 23) > rate) / (1 - rate)).bfloat16()

    def forward(self, x: Tensor) -> Tensor:
        if not self.training:
            return x
        start = int(torch.randint(len(self.pool) - x.numel(), ()))
        return x * self.pool[start : start + x.numel()].view(x.shape)


class Encoder(nn.Module):
    """Runs the windows end to end; only attention sees them apart."""

    def __init__(self, bert: PreTrainedModel) -> None:
        super().__init__()
        self.width = bert.config.hidden_size
        self.head_width = self.width // bert.config.num_attention_heads
        self.embeddings, self.layers = bert.embeddings, bert.encoder.layer
        self.embeddings.word_embeddings.requires_grad_(False)
        self.shapes = nn.Embedding(SHAPES, self.width)
        nn.init.zeros_(self.shapes.weight)
        self.dropout = Dropout(0.1)
        self.narrow = nn.Identity() if self.width == WIDTH else nn.Linear(self.width, WIDTH)
        # RoBERTa counts positions from just after its padding's index.
        self.first_position = getattr(self.embeddings, "padding_idx", -1) + 1

    def forward(self, windows: Sequence[Window]) -> Tensor:
        """Return a vector for each word of the windows."""
        lengths = [-(-len(window.pieces) // _LENGTH_STEP) * _LENGTH_STEP for window in windows]
        offsets = np.cumsum([0, *lengths[:-1]])

        def joined(arrays: Sequence[np.ndarray]) -> Tensor:
            return torch.from_numpy(np.concatenate(arrays))

        def padded(arrays: Sequence[np.ndarray]) -> Tensor:
            return joined(
                [np.pad(a, (0, length - len(a))) for a, length in zip(arrays, lengths, strict=True)]
            )

        pieces = padded([window.pieces for window in windows])
        positions = joined([np.arange(length) for length in lengths]) + self.first_position
        x = self.embeddings.LayerNorm(
            self.embeddings.word_embeddings(pieces)
            + self.embeddings.position_embeddings(positions)
            + self.embeddings.token_type_embeddings.weight[0]
            + self.shapes(padded([window.shapes for window in windows]))
        )
        x = self.dropout(x.bfloat16() if torch.is_autocast_enabled("cpu") else x)
        is_padding = padded([np.ones_like(window.pieces) for window in windows]) == 0
        masks = (-1e4 * is_padding).to(x.dtype).split(lengths)
        for layer in self.layers:
            attention = layer.attention
            attended = self._attend(attention.self, x, masks)
            x = attention.output.LayerNorm(x + self.dropout(attention.output.dense(attended)))
            inner = functional.gelu(layer.intermediate.dense(x))
            x = layer.output.LayerNorm(x + self.dropout(layer.output.dense(inner)))
        firsts = joined([w.first_pieces + offset for w, offset in zip(windows, offsets, strict=True)])
        lasts = joined([w.last_pieces + offset for w, offset in zip(windows, offsets, strict=True)])
        return self.narrow(x.index_select(0, firsts) + x.index_select(0, lasts))

    def _attend(self, weights: nn.Module, x: Tensor, masks: Sequence[Tensor]) -> Tensor:
        # Plain products: torch's fused attention is three times as slow in bf16 on a CPU.
        projections = (
            [
                part.transpose(0, 1)
                for part in y.view(len(x), -1, self.head_width).split(list(map(len, masks)))
            ]
            for y in (weights.query(x) * self.head_width**-0.5, weights.key(x), weights.value(x))
        )
        attended = [
            (query.contiguous() @ key.mT.contiguous()).add_(mask).softmax(dim=2) @ value.contiguous()
            for query, key, value, mask in zip(*projections, masks, strict=True)
        ]
        return torch.cat([part.transpose(0, 1) for part in attended]).flatten(1)


class WordPairs(nn.Module):
    """Scores every pair of words in a window. Rotating the vectors by position lets it see their distance."""

    def __init__(self, width: int, bias: float = 0.0) -> None:
        super().__init__()
        self.width = width
        self.bias = nn.Parameter(torch.tensor(bias))
        # The slowest rotations hardly turn in a window, and so carry what does not depend on distance.
        angles = torch.arange(WINDOW_PIECES)[:, None] * 10_000 ** -torch.linspace(0, 1, width // 2)
        self.register_buffer("cos", angles.cos(), persistent=False)
        self.register_buffer("sin", angles.sin(), persistent=False)

    def forward(self, x: Tensor) -> Tensor:
        cos, sin = self.cos[: x.shape[0]], self.sin[: x.shape[0]]
        a, b, c, d = x.float().split(self.width // 2, dim=1)
        rows = torch.cat((a * cos - b * sin, a * sin + b * cos), dim=1)
        columns = torch.cat((c * cos - d * sin, c * sin + d * cos), dim=1)
        return (rows * self.width**-0.5) @ columns.T + self.bias


class WordScores(NamedTuple):
    pos: Tensor
    tags: Tensor
    relations: Tensor
    categories: Tensor
    sentence_starts: Tensor
    governors: Tensor
    mentions: Tensor
    names: Tensor


class WordHeads(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.governors, self.mentions, self.names = WordPairs(96), WordPairs(128, -3.0), WordPairs(48, -5.0)
        self.sizes = [len(POS), len(TAGS), len(RELATIONS), len(CATEGORIES), 1]
        self.sizes += [2 * pairs.width for pairs in (self.governors, self.mentions, self.names)]
        self.project = nn.Sequential(nn.Linear(width, 768), nn.GELU(), nn.Linear(768, sum(self.sizes)))

    def forward(self, vectors: Tensor) -> WordScores:
        return self.score(self.project(vectors))

    def score(self, projected: Tensor) -> WordScores:
        *labels, governors, mentions, names = projected.float().split(self.sizes, dim=1)
        return WordScores(*labels, self.governors(governors), self.mentions(mentions), self.names(names))


class AntecedentScorer(nn.Module):
    """Scores pairs of spans against 0, which stands for no antecedent."""

    def __init__(self, width: int, hidden: int = 128) -> None:
        super().__init__()
        self.hidden = hidden
        self.dropout = Dropout(0.2)
        self.span = nn.Linear(3 * width, width)
        self.length = nn.Embedding(LONGEST_SPAN, width)
        nn.init.zeros_(self.length.weight)
        self.likelihood = nn.Linear(1, width, bias=False)
        self.roles = nn.Linear(width, 4 * hidden + 2)
        self.product = nn.Linear(hidden, hidden, bias=False)
        self.features = nn.Linear(FEATURES, hidden)
        nn.init.normal_(self.features.weight, std=0.4)
        self.output = nn.Linear(hidden, 1)

    def forward(
        self,
        words: Tensor,
        lengths: Tensor,
        likelihoods: Tensor,
        anaphors: Tensor,
        antecedents: Tensor,
        features: Tensor,
    ) -> Tensor:
        """`words` has a row for each span: the vectors of its first, last and head words, side by side."""
        likelihoods = likelihoods[:, None]
        spans = self.span(self.dropout(words)) + self.length(lengths) + self.likelihood(likelihoods.sigmoid())
        roles = self.roles(self.dropout(functional.gelu(spans)))
        sum_i, sum_j, product_i, product_j, bias_i, bias_j = roles.split([self.hidden] * 4 + [1, 1], dim=1)
        doubt = -functional.softplus(-likelihoods)

        def mine(x: Tensor) -> Tensor:
            return x.index_select(0, anaphors)[:, None]

        def theirs(x: Tensor) -> Tensor:
            return functional.embedding(antecedents, x)

        product = mine(product_i) * theirs(product_j)
        pair = mine(sum_i) + theirs(sum_j) + self.product(product) + self.features(features.to(roles.dtype))
        scores = self.output(pair.relu()) + product.sum(dim=2, keepdim=True) * self.hidden**-0.5
        return (scores + mine(bias_i + doubt) + theirs(bias_j + doubt) - 3)[:, :, 0]


class Network(nn.Module):
    def __init__(self, bert: PreTrainedModel, windower: Windower, mask_piece: int) -> None:
        super().__init__()
        self.windower, self.mask_piece = windower, mask_piece
        self.encoder = Encoder(bert)
        self.words = WordHeads(WIDTH)
        self.antecedents = AntecedentScorer(WIDTH)


def set_weights(layer: nn.Linear, weight: Tensor, bias: Tensor) -> None:
    """Give a layer these weights, whatever their shape: pruning leaves each layer a width of its own."""
    layer.out_features, layer.in_features = weight.shape
    layer.weight, layer.bias = nn.Parameter(weight.contiguous()), nn.Parameter(bias.clone())


def fast_precision() -> torch.autocast:
    """bf16 where the processor has instructions for it; without them it is far slower than fp32."""
    return torch.autocast("cpu", torch.bfloat16, enabled=HAS_BF16)
