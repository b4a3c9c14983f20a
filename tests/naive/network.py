"""A network's scores by PyTorch's own modules, one sequence at a time."""

import numpy as np
import torch
from torch import nn
from torch.nn import functional


def scores(network, keys):
    """The score of each label at each token, given the tokens' features."""
    known = dict(zip(network.keys.tolist(), network.embeddings, strict=True))
    nothing = np.zeros(network.embeddings.shape[1])
    x = torch.tensor(
        np.array([sum((known.get(key, nothing) for key in row), nothing) for row in keys.tolist()])
    )
    for layer, weights, bias in zip(network.layers, network.weights, network.biases, strict=True):
        weights, bias = torch.tensor(weights).double(), torch.tensor(bias).double()
        if layer.kind == "convolution":
            y = functional.conv1d(x.T, weights.permute(2, 1, 0), bias, 1, layer.step, layer.step).T.relu()
            x = x + y if x.shape == y.shape else y
        elif layer.kind == "lstm":
            lstm, state = nn.LSTM(layer.inputs, layer.outputs // 2, bidirectional=True).double(), {}
            for k, end in enumerate(["_l0", "_l0_reverse"]):
                state |= {f"weight_ih{end}": weights[k, : layer.inputs].T, f"bias_ih{end}": bias[k]}
                state |= {f"weight_hh{end}": weights[k, layer.inputs :].T, f"bias_hh{end}": 0 * bias[k]}
            lstm.load_state_dict(state)
            x = lstm(x)[0]
        else:
            x = x @ weights[0] + bias
    return x.detach().numpy()[:, : len(network.labels)]
