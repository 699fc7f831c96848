"""The networks that the paper compares its own with. Each maps word vectors and a charge to one vector."""

import torch
from torch import Tensor, nn

from cptp_core.training.gating import BiLSTM, TextCNN


class Attention(nn.Module):
    def __init__(self, width: int, query: int) -> None:
        super().__init__()
        self.keys, self.query, self.score = (
            nn.Linear(width, width),
            nn.Linear(query, width),
            nn.Linear(width, 1),
        )

    def forward(self, memory: Tensor, query: Tensor, present: Tensor) -> Tensor:
        scores = self.score(torch.tanh(self.keys(memory) + self.query(query)[:, None]))[..., 0]
        return (scores.masked_fill(~present, -1e4).softmax(1)[..., None] * memory).sum(1)


class AtaeLSTM(nn.Module):
    """Wang et al. (2016): the charge joins each word, and steers one attention over the LSTM."""

    def __init__(self, width: int, filters: int) -> None:
        super().__init__()
        self.lstm, self.attend, self.size = BiLSTM(2 * width, width), Attention(width, width), width

    def forward(self, words: Tensor, charge: Tensor, present: Tensor) -> Tensor:
        states = self.lstm(torch.cat([words, charge[:, None].expand_as(words)], -1), present)
        return self.attend(states, charge, present)


class MemNet(nn.Module):
    """Tang et al. (2016): three hops of attention over the word vectors, starting from the charge."""

    def __init__(self, width: int, filters: int) -> None:
        super().__init__()
        self.attend, self.carry, self.size = Attention(width, width), nn.Linear(width, width), width

    def forward(self, words: Tensor, charge: Tensor, present: Tensor) -> Tensor:
        for _ in range(3):
            charge = self.attend(words, charge, present) + self.carry(charge)
        return charge


class RAM(nn.Module):
    """Chen et al. (2017): three hops over an LSTM's states, gathered by a GRU."""

    def __init__(self, width: int, filters: int) -> None:
        super().__init__()
        self.lstm, self.attend = BiLSTM(width, width), Attention(width, 2 * width)
        self.gather, self.size = nn.GRUCell(width, width), width

    def forward(self, words: Tensor, charge: Tensor, present: Tensor) -> Tensor:
        memory, episode = self.lstm(words, present), torch.zeros_like(charge)
        for _ in range(3):
            episode = self.gather(self.attend(memory, torch.cat([episode, charge], 1), present), episode)
        return episode


class TNet(nn.Module):
    """Li et al. (2018): two transformations mix the charge into each state, with lossless forwarding."""

    def __init__(self, width: int, filters: int) -> None:
        super().__init__()
        self.lstm, self.mix, self.cnn = (
            BiLSTM(width, width),
            nn.Linear(2 * width, width),
            TextCNN(width, filters),
        )
        self.size = self.cnn.size

    def forward(self, words: Tensor, charge: Tensor, present: Tensor) -> Tensor:
        states = self.lstm(words, present)
        for _ in range(2):
            states = states + torch.tanh(self.mix(torch.cat([states, charge[:, None].expand_as(states)], -1)))
        return self.cnn(states, present)


class CNN(nn.Module):
    """Kim (2014). This and the next two estimate the total, and ignore the charge."""

    def __init__(self, width: int, filters: int) -> None:
        super().__init__()
        self.cnn = TextCNN(width, filters)
        self.size = self.cnn.size

    def forward(self, words: Tensor, charge: Tensor, present: Tensor) -> Tensor:
        return self.cnn(words, present)


class RNN(nn.Module):
    """The final state of each direction."""

    def __init__(self, width: int, filters: int) -> None:
        super().__init__()
        self.lstm, self.size = BiLSTM(width, width), width

    def forward(self, words: Tensor, charge: Tensor, present: Tensor) -> Tensor:
        forwards, backwards = self.lstm(words, present).chunk(2, -1)
        return torch.cat([forwards[torch.arange(len(words)), present.sum(1) - 1], backwards[:, 0]], 1)


class RCNN(CNN):
    """Lai et al. (2015): the CNN over an LSTM's states."""

    def __init__(self, width: int, filters: int) -> None:
        super().__init__(width, filters)
        self.lstm = BiLSTM(width, width)

    def forward(self, words: Tensor, charge: Tensor, present: Tensor) -> Tensor:
        return self.cnn(self.lstm(words, present), present)


FOR_CHARGES = {"ATAE-LSTM": AtaeLSTM, "MemNet": MemNet, "RAM": RAM, "TNet": TNet}
FOR_TOTALS = {"CNN": CNN, "RNN": RNN, "RCNN": RCNN}
