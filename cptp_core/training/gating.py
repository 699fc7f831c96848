"""The Deep Gating Network of Chen et al. (2019): charge-gated BiLSTM blocks under a CNN."""

import torch
from torch import Tensor, nn


class BiLSTM(nn.Module):
    """Reverses each row within its own length, so that padding reaches no word. Packing is slower."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.forwards = nn.LSTM(inputs, outputs // 2, batch_first=True)
        self.backwards = nn.LSTM(inputs, outputs // 2, batch_first=True)

    def forward(self, states: Tensor, present: Tensor) -> Tensor:
        if torch.onnx.is_in_onnx_export():  # one case has no padding, so one operator reads both ways
            start = torch.zeros(2, 1, self.forwards.hidden_size)
            return torch.lstm(states, (start, start), [*self.parameters()], True, 1, 0, False, True, True)[0]
        position = torch.arange(states.shape[1], device=states.device)
        mirrored = torch.where(present, present.sum(1, keepdim=True) - 1 - position, position)
        rows = torch.arange(states.shape[0], device=states.device)[:, None]
        backwards = self.backwards(states[rows, mirrored])[0][rows, mirrored]
        return torch.cat([self.forwards(states)[0], backwards], -1)


class GatingBlock(nn.Module):
    def __init__(self, width: int, residual: bool) -> None:
        super().__init__()
        self.lstm = BiLSTM(width, width)
        self.word_gate = nn.Linear(width, width)  # with the next, W[h; c] + b
        self.charge_gate = nn.Linear(width, width, bias=False)
        self.residual = residual

    def forward(self, states: Tensor, charge: Tensor, present: Tensor) -> tuple[Tensor, Tensor]:
        context = self.lstm(states, present)
        opening = self.word_gate(context) + self.charge_gate(charge)[:, None]
        if self.residual:
            # The shortcut is gated too. Only a product can tell whether a word matches the charge.
            match = (context * charge[:, None]).sum(-1, keepdim=True)
            context, opening = context + states, opening + match + 1
        gate = torch.sigmoid(opening) * present[..., None]
        return gate * context, gate.mean(-1)


class TextCNN(nn.Module):
    def __init__(self, width: int, filters: int) -> None:
        super().__init__()
        self.convolutions = nn.ModuleList(nn.Conv1d(width, filters, n, padding=n - 1) for n in range(1, 6))
        self.size = 5 * filters

    def forward(self, states: Tensor, present: Tensor) -> Tensor:
        channels = (states * present[..., None]).transpose(1, 2)
        length = states.shape[1]
        outside = (~present)[:, None] * -1e4
        found = [
            (convolve(channels)[..., :length] + outside).max(-1).values for convolve in self.convolutions
        ]
        return torch.cat(found, -1).relu()


class DeepGatingNetwork(nn.Module):
    """With `residual` off and 256 filters, this is the paper's network."""

    def __init__(self, width: int, depth: int, filters: int, residual: bool) -> None:
        super().__init__()
        self.blocks = nn.ModuleList(GatingBlock(width, residual) for _ in range(depth))
        self.cnn = TextCNN(width, filters)
        self.size = self.cnn.size

    def select(self, states: Tensor, charge: Tensor, present: Tensor) -> tuple[Tensor, Tensor]:
        """Each word's state after the last gate, and the mean gate of each layer and word."""
        gates = []
        for block in self.blocks:
            states, gate = block(states, charge, present)
            gates.append(gate)
        return states, torch.stack(gates, 1)

    def forward(self, states: Tensor, charge: Tensor, present: Tensor) -> Tensor:
        return self.cnn(self.select(states, charge, present)[0], present)
