"""From the gated text and the case's values to a distribution over terms.

The text sets how much each value weighs, but never the sign. A value only shifts a logistic
distribution between cut points that don't depend on it, so every quantile, and the figure with the
best expected S, can move one way only.
"""

import math
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import logsigmoid, softplus

from cptp_core.checker.inputs import ABSENT, BAND_LIMITS, CONTEXT_SIZE, MEASURES, SIGNED_SIZE, THRESHOLDS
from cptp_core.checker.metrics import LONGEST_TERM
from cptp_core.checker.vocabulary import VALUED
from cptp_core.judgment.facts import Measure

# Where each measure is cut into steps: the first, the last, and how many.
_STEPS = {
    Measure.MONEY: (500, 1e8, 22),
    Measure.DRUG: (0.1, 2000, 15),
    Measure.BLOOD_ALCOHOL: (90, 320, 8),
    Measure.QUANTITY: (1.5, 5000, 12),
}
_COUNT_STEPS = (0.7, 12, 6)


class Forecast(NamedTuple):
    centre: Tensor  # on the scale of ln(1 + months)
    spread: Tensor
    cuts: Tensor  # between each term and the next
    probation: Tensor  # a logit
    chances: Tensor  # of each term; free to follow every input, as it only sets the interval


def logistic_chances(centre: Tensor, spread: Tensor, cuts: Tensor) -> Tensor:
    below = torch.sigmoid((cuts - centre[:, None]) / spread[:, None])
    return torch.cat([below[:, :1], below[:, 1:] - below[:, :-1], 1 - below[:, -1:]], 1).clamp(min=0)


class Reshaping(nn.Module):
    """Widens, skews and trims a distribution: a ground for mitigation opens the band below, for instance."""

    terms: Tensor
    offsets: Tensor

    def __init__(self, inputs: int, dropout: float) -> None:
        super().__init__()
        self.register_buffer("terms", torch.arange(1.0, LONGEST_TERM + 1))
        self.register_buffer("offsets", torch.linspace(-1.6, 1.6, 9))
        self.learned = nn.Parameter(torch.randn(8, LONGEST_TERM) * 0.1)
        shapes = len(self.offsets) + BAND_LIMITS + len(self.learned)
        self.hidden = nn.Sequential(nn.Linear(inputs, 64), nn.GELU(), nn.Dropout(dropout))
        self.strengths = nn.Linear(64, shapes)
        nn.init.zeros_(self.strengths.weight)
        nn.init.zeros_(self.strengths.bias)

    def forward(self, chances: Tensor, features: Tensor, limits: Tensor) -> Tensor:
        logs = self.terms.log1p()
        distance = logs - (chances * logs).sum(1, keepdim=True)
        around = torch.sigmoid((distance[:, None] - self.offsets[:, None]) / 0.15)
        beyond = (self.terms > limits[..., None]).float()
        shapes = torch.cat([around, beyond, self.learned.expand(len(chances), -1, -1)], 1)
        change = (self.strengths(self.hidden(features))[..., None] * shapes).sum(1)
        return (torch.log(chances + 2e-5) + change).softmax(1)


class Steps(nn.Module):
    """Turns logarithms of amounts into soft steps, each rising with its amount."""

    scale: Tensor
    middle: Tensor
    width: Tensor

    def __init__(self) -> None:
        super().__init__()
        rows = []
        for scale, measure in enumerate([*MEASURES, *MEASURES[: len(VALUED)]]):
            first, last, count = _STEPS.get(measure, _COUNT_STEPS)
            gap = math.log(last / first) / (count - 1)
            rows += [(scale, math.log(first) + gap * step, gap / 3) for step in range(count)]
        for name, column in zip(("scale", "middle", "width"), zip(*rows, strict=True), strict=True):
            self.register_buffer(name, torch.tensor(column))
        self.size = len(rows) + 2 * THRESHOLDS

    def forward(self, stated: Tensor, gathered: Tensor, thresholds: Tensor) -> Tensor:
        fixed = (torch.cat([stated, gathered], 1)[:, self.scale] - self.middle) / self.width
        # A charge's thresholds are in money or in grams; those of the other measure are out of reach.
        neared = torch.sigmoid((gathered[:, :2, None] - thresholds) / 0.1).sum(1)
        reached = (stated[:, :2, None] > thresholds).float().sum(1)
        return torch.cat([torch.sigmoid(fixed), neared, reached], 1)


class TermHead(nn.Module):
    gaps: Tensor
    valued: Tensor

    def __init__(self, width: int, summary: int, charges: int, dropout: float) -> None:
        super().__init__()
        hidden, joint = 128, 16
        self.relevance = nn.Linear(width, 1)
        self.steps = Steps()
        values = self.steps.size + SIGNED_SIZE
        self.text = nn.Sequential(nn.Dropout(dropout), nn.Linear(summary, hidden))
        self.law = nn.Linear(width + CONTEXT_SIZE + BAND_LIMITS, hidden)
        self.mix = nn.Sequential(nn.GELU(), nn.Dropout(dropout / 2), nn.Linear(hidden, hidden), nn.GELU())
        self.free = nn.Linear(hidden, 2 + joint)
        self.weights = nn.Linear(hidden, values)
        self.charge_weights = nn.Embedding(charges, values)
        self.joint_in = nn.Parameter(torch.randn(values, joint) * 0.25 - 0.75)
        self.joint_out = nn.Parameter(torch.full((joint,), -0.6))
        self.probation = nn.Linear(hidden + values + 1, 1)
        self.reshape = Reshaping(hidden + values + 1, dropout / 2)
        for parameter in (*self.weights.parameters(), self.charge_weights.weight, self.free.weight):
            nn.init.zeros_(parameter)
        # The law says that reaching a higher band is a leap, and rare charges can't teach it.
        with torch.no_grad():
            reached = self.weights.bias[self.steps.size - THRESHOLDS : self.steps.size].view(2, -1)
            reached[:, 2:] = 0.35
            self.weights.bias[: self.steps.size - THRESHOLDS] = -0.1

        # Courts favour round terms, so those start with the widest gaps between cut points.
        months = torch.arange(2, LONGEST_TERM)
        favour = torch.where(
            months <= 12, 0, torch.where(months % 6 == 0, 1, torch.where(months < 36, -0.5, -2.5))
        )
        self.register_buffer("gaps", torch.log((months + 1.5) / (months + 0.5)) * favour.exp())
        self.register_buffer("valued", torch.tensor(VALUED))
        self.favour = nn.Parameter(torch.zeros(len(months)))
        self.local_favour = nn.Sequential(nn.Linear(hidden, 8), nn.Linear(8, len(months), bias=False))

    def gather(self, ids: Tensor, values: Tensor, states: Tensor, gate: Tensor) -> Tensor:
        """Adds up the text's money, grams and alcohol, each as far as the gates let it through."""
        counted = values + logsigmoid(self.relevance(states)[..., 0] * 3) + 0.5 * torch.log(gate + 1e-6) + 1
        return torch.where(ids[..., None] == self.valued, counted[..., None], ABSENT).logsumexp(1)

    def forward(
        self,
        summary: Tensor,
        charge: Tensor,
        charge_id: Tensor,
        context: Tensor,
        limits: Tensor,
        values: Tensor,
    ) -> Forecast:
        law = torch.cat([charge, context, (torch.log(limits + 6) - 3.5) / 1.5], 1)
        hidden = self.mix(self.text(summary) + self.law(law))
        free = self.free(hidden)
        weights = softplus(
            self.weights(hidden) + 3 * self.weights.bias + 4 * self.charge_weights(charge_id) - 3
        )
        joint = torch.tanh(values @ softplus(4 * self.joint_in) + free[:, 2:] - 1) @ softplus(
            4 * self.joint_out
        )
        centre = 2.3 + free[:, 0] + (weights * values).sum(1) + joint

        gaps = self.gaps * torch.exp(4 * self.favour + self.local_favour(hidden))
        cuts = torch.cat([torch.zeros_like(gaps[:, :1]), gaps.cumsum(1)], 1)
        cuts = cuts - cuts[:, 11:12] + math.log(13.5)  # a year stays in its place
        spread = 0.06 + softplus(free[:, 1] - 1.3)
        everything = torch.cat([hidden, values, centre[:, None].detach() - 2.5], 1)
        chances = self.reshape(logistic_chances(centre, spread, cuts).detach(), everything, limits)
        return Forecast(centre, spread, cuts, self.probation(everything)[:, 0], chances)
