"""Quantises the trained models into the bytes that `agent_recall_rules.capture.model` reads."""

import numpy as np
import torch

from agent_recall_rules.capture.model import HEADER, VALUE_BITS, WEIGHT_BITS, word_key
from network import Network


@torch.no_grad()
def weights_file(coefficients: np.ndarray, intercept: float, network: Network) -> bytes:
    linear, linear_step = _int8(coefficients)
    rows = {word_key(word): row for word, row in network.rows.items()}
    keys = sorted(rows)
    vectors, vector_step = _int8(network.embed(torch.tensor([rows[key] for key in keys])).numpy())
    sections = [
        linear,
        np.array(keys, "<u4").tobytes(),
        vectors,
        _layer(network.convolution, input_step=vector_step),
        _layer(network.hidden),
        _layer(network.rule),
    ]
    return HEADER.pack(linear_step, intercept, *map(len, sections)) + b"".join(sections)


def _int8(values: np.ndarray) -> tuple[bytes, float]:
    step = float(np.abs(values).max()) / 127
    return np.round(values / step).astype(np.int8).tobytes(), step


def _layer(layer: torch.nn.Linear, input_step: float = 2**-VALUE_BITS) -> bytes:
    rows = np.vstack([layer.weight.numpy().T * input_step, layer.bias.numpy()])
    return np.round(rows * 2 ** (VALUE_BITS + WEIGHT_BITS)).astype("<i4").tobytes()
