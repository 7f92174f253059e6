"""Trains the convolutional network that `agent_recall_rules.capture.model` runs."""

import random
from collections import Counter

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from agent_recall_rules.capture.lexicon import WORD_CLASS
from agent_recall_rules.capture.model import DIMENSIONS, END, FILTERS, HIDDEN, START, UNKNOWN, WINDOW
from corpus import Example

_EPOCHS = 12
_BATCH = 48
_LEARNING_RATE = 4e-3
_DROPOUT = 0.25
_WORD_DROPOUT = 0.05
_FREQUENT = 3
_ONEOFF_WEIGHT = 0.3


class Network(nn.Module):
    """Embeds a word as the sum of its pretrained vector, its class and, if frequent, a vector of its own."""

    def __init__(self, vectors: dict[str, np.ndarray], counts: Counter[str]) -> None:
        super().__init__()
        markers = [UNKNOWN, START, END, *sorted(word for word in counts if word not in vectors)]
        self.rows = {word: row for row, word in enumerate([*markers, *vectors])}
        pretrained = torch.tensor(np.stack(list(vectors.values())))
        self.pretrained = functional.pad(pretrained, (0, 0, len(markers), 0))
        classes = ["", *sorted(set(WORD_CLASS.values()))]
        self.class_of = torch.tensor([classes.index(WORD_CLASS.get(word, "")) for word in self.rows])
        frequent = torch.tensor([word not in vectors or counts[word] >= _FREQUENT for word in self.rows])
        self.own_row = frequent.cumsum(0) * frequent

        self.projection = nn.Linear(pretrained.shape[1], DIMENSIONS)
        self.own = nn.Embedding(int(frequent.sum()) + 1, DIMENSIONS)
        self.kind = nn.Embedding(len(classes), DIMENSIONS)
        nn.init.normal_(self.own.weight, std=0.05)
        nn.init.normal_(self.kind.weight, std=0.3)
        self.dropout = nn.Dropout(_DROPOUT)
        self.convolution = nn.Linear(WINDOW * DIMENSIONS, FILTERS)
        self.hidden = nn.Linear(2 * FILTERS, HIDDEN)
        self.rule = nn.Linear(HIDDEN, 1)
        # Not shipped: learning to spot one-off corrections helps the layers below to tell them apart.
        self.oneoff = nn.Linear(HIDDEN, 1)

    def embed(self, rows: Tensor) -> Tensor:
        own = self.own(self.own_row[rows])
        return self.projection(self.pretrained[rows]) + own + self.kind(self.class_of[rows])

    def forward(self, passages: list[list[str]]) -> tuple[Tensor, Tensor]:
        """Each passage's log-odds of being a rule, and of being a one-off correction."""
        rows = torch.tensor([self.rows[word] for words in passages for word in (START, *words, END)])
        is_word = rows > self.rows[END]
        forgotten = is_word & (self.class_of[rows] == 0) & (torch.rand(len(rows)) < _WORD_DROPOUT)
        embedded = self.dropout(self.embed(rows.masked_fill(forgotten, self.rows[UNKNOWN])))
        windows = torch.cat([embedded[:-2], embedded[1:-1], embedded[2:]], 1)[is_word[1:-1]]
        responses = self.convolution(windows).relu()
        owner = torch.repeat_interleave(torch.tensor([len(words) for words in passages]))
        pooled = [
            torch.zeros(len(passages), FILTERS).scatter_reduce(
                0, owner[:, None].expand_as(responses), responses, how, include_self=False
            )
            for how in ("amax", "mean")
        ]
        hidden = self.hidden(self.dropout(torch.cat(pooled, 1))).relu()
        return self.rule(hidden)[:, 0], self.oneoff(hidden)[:, 0]


def fit(examples: list[Example], vectors: dict[str, np.ndarray], counts: Counter[str], seed: int) -> Network:
    torch.manual_seed(seed)
    shuffler = random.Random(seed)
    network = Network(vectors, counts)
    starts = range(0, len(examples), _BATCH)
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, _LEARNING_RATE, total_steps=_EPOCHS * len(starts), pct_start=0.15
    )
    for _ in range(_EPOCHS):
        shuffled = shuffler.sample(examples, len(examples))
        for start in starts:
            optimizer.zero_grad()
            _loss(network, shuffled[start : start + _BATCH]).backward()
            optimizer.step()
            schedule.step()
    return network


def _loss(network: Network, batch: list[Example]) -> Tensor:
    """A label holds for some passage of a span or prompt, so the passages are pooled before comparing."""
    rule, oneoff = network([passage for example in batch for passage in example.passages])
    in_rule = torch.tensor([flag for example in batch for flag in example.in_rule])
    owner = torch.repeat_interleave(torch.tensor([len(example.passages) for example in batch]))
    belongs = owner == torch.arange(len(batch))[:, None]
    is_rule = torch.tensor([example.label == "rule" for example in batch])
    is_oneoff = torch.tensor([example.label == "oneoff" for example in batch])
    spans = torch.where(belongs & in_rule, rule, -1e4).logsumexp(1)[is_rule]
    prompts = torch.where(belongs, oneoff, -1e4).amax(1)
    # The targets stop short of 0 and 1, since some labels are wrong.
    total = _cross_entropy(spans, 0.98) + _cross_entropy(rule[~in_rule], 0.005)
    return (total + _ONEOFF_WEIGHT * _cross_entropy(prompts, is_oneoff)) / _BATCH


def _cross_entropy(logits: Tensor, target: Tensor | float) -> Tensor:
    targets = torch.zeros_like(logits) + target
    return functional.binary_cross_entropy_with_logits(logits, targets, reduction="sum")
