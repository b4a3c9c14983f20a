"""A network while it learns: the layers of `architecture` in PyTorch, with their optimisers.

The layers learn by Adam. The embeddings learn by AdaGrad with one rate a row, so that a step costs only
the rows that it meets. All chance comes from one NumPy generator, and none from PyTorch's global one.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from wenmai.algorithms.chain import padded
from wenmai.core.errors import InputError
from wenmai.core.memory import Array
from wenmai.labelling.neural.architecture import Layer
from wenmai.labelling.neural.batches import Batch

EMBEDDING_RATE = 4  # times the layers' rate
EMBEDDING_SCALE = 0.5  # of a token's first embeddings, summed
TRANSITION_SCALE = 3  # so that transitions move faster than the layers' weights
DECAY = 0.05  # of the layers' weights


def device_named(name: str | None) -> torch.device:
    """The named device or, by default, the GPU if there is one."""
    try:
        device = torch.device(name or torch.accelerator.current_accelerator(check_available=True) or "cpu")
        torch.zeros(1, device=device).cpu()
    except (RuntimeError, AssertionError, TypeError, ImportError) as error:  # PyTorch raises all of these
        raise InputError(f"PyTorch cannot use the device {name!r}; try 'cpu', or leave it out") from error
    return device


@contextmanager
def torch_threads(count: int) -> Iterator[None]:
    """Work on so many threads, with gradients on, and then put PyTorch's settings back."""
    before = torch.get_num_threads()
    torch.set_num_threads(count)
    try:
        with torch.inference_mode(False), torch.enable_grad():
            yield
    finally:
        torch.set_num_threads(before)


class Student:
    """Call `forward` on a batch, and then `learn` with the gradient of its scores.

    There are `rows` embeddings, of which `summed` make up each token.
    """

    def __init__(
        self,
        layers: Sequence[Layer],
        rows: int,
        summed: int,
        vectors: Array,
        labels: int,
        device: torch.device,
        random: np.random.Generator,
    ) -> None:
        self.layers, self.device, self.random = layers, device, random
        dimension = layers[0].inputs
        # The last row of each table is zero, and serves as row -1.
        self.vectors = self._tensor(np.pad(vectors, ((0, 1), (0, 0))))
        self.embeddings = self._uniform(EMBEDDING_SCALE / summed**0.5, rows + 1, dimension)
        self.embeddings[-1] = 0
        self.squares = self._tensor(np.zeros((rows + 1, 1), np.float32))
        self.projection = self._uniform(0.5 / max(vectors.shape[1], 1) ** 0.5, vectors.shape[1], dimension)
        self.moves = self._uniform(0, labels, padded(labels))
        self.weights = [self._uniform(shape[1] ** -0.5, *shape) for shape, _ in (x.shapes for x in layers)]
        self.biases = [self._tensor(_first_bias(layer)) for layer in layers]
        tensors = self.projection, self.moves, *self.weights, *self.biases
        learnt = [tensor.requires_grad_() for tensor in tensors if tensor.numel()]
        fused = device.type in ("cpu", "cuda")
        self.adam = torch.optim.AdamW(learnt, betas=(0.9, 0.98), weight_decay=DECAY, fused=fused)

    def forward(self, batch: Batch, dropout: float = 0) -> tuple[Array, Array]:
        """The scores of the labels at each token, and of each pair of labels, padded as the chain's are."""
        used, local = np.unique(batch.rows % len(self.embeddings), return_inverse=True)
        self._used = self._tensor(used)
        self._rows = self.embeddings[self._used].requires_grad_()
        bags = self._tensor(local.reshape(batch.labels.size, -1))
        x = functional.embedding_bag(bags, self._rows, mode="sum").view(*batch.labels.shape, -1)
        if len(self.projection):
            x = x + self.vectors[self._tensor(batch.vectors)] @ self.projection
        for layer, weights, bias in zip(self.layers, self.weights, self.biases, strict=True):
            hidden = self._dropped(x, dropout)
            if layer.kind == "convolution":
                y = self._convolve(hidden, batch.lengths, weights, bias, layer.step)
                x = y + x if layer.inputs == layer.outputs else y
            elif layer.kind == "lstm":
                x = self._recur(hidden, batch.lengths, weights, bias)
            else:
                x = hidden @ weights[0] + bias
        self._scores = x[..., : self.moves.shape[1]], TRANSITION_SCALE * self.moves
        return _array(self._scores[0]), _array(self._scores[1])

    def learn(self, by_states: Array, by_edges: Array, rate: float) -> None:
        """Take one step, given the loss's derivatives by the scores that `forward` last gave."""
        torch.autograd.backward(self._scores, [self._tensor(by_states), self._tensor(by_edges)])
        self.adam.param_groups[0]["lr"] = rate
        self.adam.step()
        self.adam.zero_grad()
        gradient = self._rows.grad
        assert gradient is not None
        squares = self.squares[self._used] + gradient.square().mean(1, keepdim=True)
        self.squares[self._used] = squares
        steps = EMBEDDING_RATE * rate * (squares + 1e-10).rsqrt()
        self.embeddings[self._used] = torch.addcmul(self._rows.detach(), steps, gradient, value=-1)
        self.embeddings[-1] = 0

    def arrays(self) -> tuple[Array, Array, list[Array], list[Array], Array]:
        """Copies of the embeddings, the vectors' projection, the weights, the biases and the transitions."""
        weights, biases = [*map(_array, self.weights)], [*map(_array, self.biases)]
        transitions = _array(TRANSITION_SCALE * self.moves[:, : len(self.moves)])
        return _array(self.embeddings[:-1]), _array(self.projection), weights, biases, transitions

    def _convolve(self, x: Tensor, lengths: Array, weights: Tensor, bias: Tensor, step: int) -> Tensor:
        longest = x.shape[1]
        real = self._tensor(np.arange(longest)[:, None] < lengths[:, None, None])
        x = functional.pad(x * real, (0, 0, step, step))
        taps = torch.cat([x[:, k * step : k * step + longest] for k in range(len(weights))], 2)
        return functional.relu(taps @ weights.flatten(0, 1) + bias)

    def _recur(self, x: Tensor, lengths: Array, weights: Tensor, bias: Tensor) -> Tensor:
        """Each sequence is reversed within its own length, so both LSTMs meet the padding last.

        Packed sequences would do the same, but keep PyTorch from its fused CPU kernel.
        """
        count, longest, _ = x.shape
        places = (lengths[:, None] - 1 - np.arange(longest)) % longest + longest * np.arange(count)[:, None]
        order = self._tensor(places.ravel())

        def reverse(rows: Tensor) -> Tensor:
            return rows.flatten(0, 1).index_select(0, order).view(count, longest, -1)

        return torch.cat([_lstm(x, weights[0], bias[0]), reverse(_lstm(reverse(x), weights[1], bias[1]))], 2)

    def _dropped(self, x: Tensor, dropout: float) -> Tensor:
        if not dropout:
            return x
        bar = round(256 * dropout)  # random bytes are several times cheaper than random floats
        kept = np.frombuffer(self.random.bytes(x.numel()), np.uint8).reshape(x.shape) >= bar
        return x * self._tensor(kept * np.float32(256 / (256 - bar)))

    def _uniform(self, bound: float, *shape: int) -> Tensor:
        return self._tensor((2 * self.random.random(shape, np.float32) - 1) * np.float32(bound))

    def _tensor(self, array: Array) -> Tensor:
        return torch.from_numpy(array).to(self.device)


def _first_bias(layer: Layer) -> Array:
    """Zeros, except that an LSTM starts out inclined to remember (Gers and others, 2000)."""
    bias = np.zeros(layer.shapes[1], np.float32)
    if layer.kind == "lstm":
        bias[:, layer.outputs // 2 : layer.outputs] = 1
    return bias


def _lstm(x: Tensor, weights: Tensor, bias: Tensor) -> Tensor:
    """One direction. The weights lie end to end in one buffer, where a GPU's library expects them."""
    inputs, width = x.shape[2], len(bias) // 4
    parts = [weights[:inputs].T, weights[inputs:].T, bias, torch.zeros_like(bias)]
    buffer = torch.split(torch.cat([part.flatten() for part in parts]), [part.numel() for part in parts])
    parts = [flat.view(part.shape) for flat, part in zip(buffer, parts, strict=True)]
    start = (x.new_zeros(1, len(x), width),) * 2
    return torch.lstm(
        x, start, parts, True, num_layers=1, dropout=0.0, train=True, bidirectional=False, batch_first=True
    )[0]


def _array(tensor: Tensor) -> Array:
    return tensor.detach().cpu().numpy().copy()
