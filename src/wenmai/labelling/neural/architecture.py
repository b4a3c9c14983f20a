"""The layers of each method. A layer maps a row x[t] for each token to a new row y[t].

convolution   y[t] = max(0, bias + sum over k of x[t + (k - 1) * step] @ weights[k]), and x[t] is added
              to that if it is as wide; outside the sequence x is zero
lstm          y[t] joins the states of two LSTMs, one reading each way; in direction k,
              gates = bias[k] + (x[t] joined to the state before) @ weights[k]
linear        y[t] = bias + x[t] @ weights[0]
"""

from typing import NamedTuple

from wenmai.algorithms.layers import LANES
from wenmai.core.errors import require

KINDS = ("convolution", "lstm", "linear")
STEPS = (1, 2, 4)  # of successive convolutions, which then start again (Strubell and others, 2017)
MOST_LAYERS = 12
WIDEST = 4096


class Layer(NamedTuple):
    """`inputs` and `outputs` are the widths of x and y."""

    kind: str
    inputs: int
    outputs: int
    step: int = 0

    @property
    def shapes(self) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The shapes of its weights and of its bias."""
        if self.kind == "lstm":
            return (2, self.inputs + self.outputs // 2, 2 * self.outputs), (2, 2 * self.outputs)
        return (3 if self.kind == "convolution" else 1, self.inputs, self.outputs), (self.outputs,)


def architecture(method: str, dimension: int, hidden: int, depth: int, labels: int) -> list[Layer]:
    """The layers from embeddings to the labels' scores, which are padded for the vector unit."""
    require(method in ("cnn", "rnn", "lstm-crf"), f"unknown neural method {method!r}")
    require(0 < depth <= MOST_LAYERS, f"layers must be from 1 to {MOST_LAYERS}, not {depth}")
    for name, width in (("dimension", dimension), ("hidden", hidden)):
        fits = 0 < width <= WIDEST and width % LANES == 0
        require(fits, f"{name} must be a multiple of {LANES}, up to {WIDEST:,}, not {width}")
    layers, width = [], dimension
    for k in range(depth):
        if method == "cnn":
            layers.append(Layer("convolution", width, hidden, STEPS[k % len(STEPS)]))
        else:
            layers.append(Layer("lstm", width, 2 * hidden))
        width = layers[-1].outputs
    return [*layers, Layer("linear", width, labels + -labels % LANES)]
