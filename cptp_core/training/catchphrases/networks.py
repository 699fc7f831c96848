"""The paper's classifier, and the ranker that the product uses."""

import warnings
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from cptp_core.precedents.catchphrases.candidates import Floats


class Standardise(nn.Module):
    mean: Tensor
    deviation: Tensor

    def __init__(self, rows: Floats) -> None:
        super().__init__()
        self.register_buffer("mean", torch.from_numpy(rows.mean(axis=0)))
        self.register_buffer("deviation", torch.from_numpy(rows.std(axis=0) + 1e-3))

    def forward(self, rows: Tensor) -> Tensor:
        return (rows - self.mean) / self.deviation


class PaperNetwork(nn.Module):
    """Two sigmoid layers of 28 and a softmax over two classes; gives the log-odds of "catchphrase"."""

    def __init__(self, rows: Floats) -> None:
        super().__init__()
        hidden = (nn.Linear(rows.shape[1], 28), nn.Sigmoid(), nn.Linear(28, 28), nn.Sigmoid())
        self.layers = nn.Sequential(Standardise(rows), *hidden, nn.Linear(28, 2))

    def forward(self, rows: Tensor) -> Tensor:
        logits = self.layers(rows)
        return logits[:, 1] - logits[:, 0]


class Ranker(nn.Module):
    """Gives the log-odds that an editor would list the phrase."""

    def __init__(self, rows: Floats, width: int = 64) -> None:
        super().__init__()
        hidden = (
            nn.Linear(rows.shape[1], width),
            nn.ReLU(),
            nn.Dropout(0.25),
            nn.Linear(width, 32),
            nn.ReLU(),
        )
        output = nn.Linear(32, 1)
        nn.init.constant_(output.bias, -5)  # about one candidate in 150 is listed
        self.layers = nn.Sequential(Standardise(rows), *hidden, output)

    def forward(self, rows: Tensor) -> Tensor:
        return self.layers(rows)[:, 0]


class Committee(nn.Module):
    """The mean of several rankers, which is steadier than any one on so few documents."""

    def __init__(self, members: Sequence[Ranker]) -> None:
        super().__init__()
        self.members = nn.ModuleList(members)

    def forward(self, rows: Tensor) -> Tensor:
        return torch.stack([member(rows) for member in self.members]).mean(dim=0)


def paper_labels(rows: Floats) -> np.ndarray:
    """Valid if it is a training phrase, or has TF-IDF, a known part of speech and a known word."""
    tf_idf, _, shape, exact, _, known_words = rows.T
    return (exact > 0) | (tf_idf > 0) & (shape > 0) & (known_words > 0)


def fit_paper(rows: Floats, epochs: int = 200) -> PaperNetwork:
    torch.manual_seed(0)
    network = PaperNetwork(rows)
    optimiser = torch.optim.SGD(network.parameters(), lr=0.5)
    inputs, labels = torch.from_numpy(rows), torch.from_numpy(paper_labels(rows)).long()
    for _ in range(epochs):
        for batch in torch.randperm(len(rows)).split(4096):
            optimiser.zero_grad()
            nn.functional.cross_entropy(network.layers(inputs[batch]), labels[batch]).backward()
            optimiser.step()
    return network.eval()


def fit_ranker(documents: Sequence[tuple[Floats, Floats]], epochs: int, seed: int) -> Ranker:
    """Learns to order each document's candidates, and to put a probability on each."""
    torch.manual_seed(seed)
    network = Ranker(np.concatenate([rows for rows, _ in documents]))
    pairs = [(torch.from_numpy(rows), torch.from_numpy(labels)) for rows, labels in documents if labels.any()]
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 2e-3, total_steps=epochs * len(pairs))
    for _ in range(epochs):
        for index in torch.randperm(len(pairs)).tolist():
            rows, labels = pairs[index]
            logits = network(rows)
            order = -(logits.log_softmax(0) @ labels) / labels.sum().sqrt()
            odds = nn.functional.binary_cross_entropy_with_logits(logits, labels, reduction="sum")
            optimiser.zero_grad()
            (order + 0.02 * odds).backward()
            optimiser.step()
            schedule.step()
    return network.eval()


def export(network: nn.Module, sample: Floats, path: Path) -> None:
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        torch.onnx.export(
            network,
            (torch.from_numpy(sample),),
            path,
            input_names=["features"],
            output_names=["scores"],
            dynamic_axes={"features": {0: "rows"}, "scores": {0: "rows"}},
            dynamo=False,
        )
