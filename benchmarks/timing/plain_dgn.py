"""The baseline: the paper's network in plain torch with jieba, as a researcher would serve it.

    python benchmarks/timing/plain_dgn.py make TRAIN.jsonl.gz MODEL.pt
    python benchmarks/timing/plain_dgn.py predict CASES.jsonl MODEL.pt

The weights are untrained, which changes no timing. Of the product it imports only the network's class.
"""

import gzip
import json
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import islice

import jieba
import torch
from torch import Tensor, nn

from cptp_core.training.gating import DeepGatingNetwork

WIDTH, BLOCKS, FILTERS = 128, 3, 256
VOCABULARY = 20_000
BATCH_WORDS = 4096


class PlainNetwork(nn.Module):
    def __init__(self, words: int, charges: int) -> None:
        super().__init__()
        self.words = nn.Embedding(words + 2, WIDTH)  # 0 is padding, and 1 an unknown word
        self.charges = nn.Embedding(charges + 2, WIDTH)
        self.encoder = DeepGatingNetwork(WIDTH, BLOCKS, FILTERS, residual=False)
        self.output = nn.Linear(self.encoder.size, 1)

    def forward(self, ids: Tensor, charges: Tensor) -> Tensor:
        return self.output(self.encoder(self.words(ids), self.charges(charges), ids > 0))[:, 0].relu()


def make(train: str, model: str) -> None:
    cases = list(islice(_read(train), 600))
    counts = Counter(word for case in cases for word in jieba.cut(case["facts"]))
    words = [word for word, _ in counts.most_common(VOCABULARY)]
    charges = sorted({charge["name"] for case in cases for charge in case["charges"]})
    weights = PlainNetwork(len(words), len(charges)).state_dict()
    torch.save({"words": words, "charges": charges, "weights": weights}, model)


@torch.inference_mode()
def predict(path: str, model: str) -> None:
    saved = torch.load(model)
    network = PlainNetwork(len(saved["words"]), len(saved["charges"])).eval()
    network.load_state_dict(saved["weights"])
    words, charges = ({name: n for n, name in enumerate(saved[key], 2)} for key in ("words", "charges"))

    cases, rows = list(_read(path)), []
    for case in cases:
        ids = torch.tensor([words.get(word, 1) for word in jieba.cut(case["facts"])])
        rows += [(ids, charge) for charge in case["charges"]]
    for batch in _batches(sorted(rows, key=lambda row: -len(row[0]))):
        ids = nn.utils.rnn.pad_sequence([ids for ids, _ in batch], batch_first=True)
        months = network(ids, torch.tensor([charges.get(charge["name"], 1) for _, charge in batch]))
        for (_, charge), term in zip(batch, months.tolist(), strict=True):
            charge["months"] = round(term)
    for case in cases:
        print(json.dumps({"id": case["id"], "charges": case["charges"]}))


def _read(path: str) -> Iterator[dict]:
    with (gzip.open if path.endswith(".gz") else open)(path, "rt", encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def _batches(longest_first: list) -> Iterator[list]:
    """Sized by words and not by cases, so that one long case pads no others."""
    start = 0
    while start < len(longest_first):
        count = max(BATCH_WORDS // len(longest_first[start][0]), 1)
        yield longest_first[start : start + count]
        start += count


if __name__ == "__main__":
    {"make": make, "predict": predict}[sys.argv[1]](*sys.argv[2:])
