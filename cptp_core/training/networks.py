"""Whole networks: word and charge vectors, an encoder, and a head."""

from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from cptp_core.checker.metrics import LONGEST_TERM
from cptp_core.training.baselines import FOR_CHARGES, FOR_TOTALS
from cptp_core.training.gating import DeepGatingNetwork
from cptp_core.training.head import Forecast, TermHead, logistic_chances
from cptp_core.training.losses import POINT_LOSSES, stray_weight, surprise
from cptp_core.training.recipe import Recipe


class Batch(NamedTuple):
    """What a network reads: the fields of `Words` and `Inputs`, a row for each charge."""

    ids: Tensor
    values: Tensor
    charge: Tensor
    context: Tensor
    limits: Tensor
    amounts: Tensor
    signed: Tensor
    thresholds: Tensor


class Targets(NamedTuple):
    months: Tensor
    probation: Tensor  # 1, 0, or -1 where unknown
    foreign: Tensor  # the words of another case's story


class Network(nn.Module):
    def __init__(self, recipe: Recipe, words: int, charges: int) -> None:
        super().__init__()
        self.recipe = recipe
        self.words = nn.Embedding(words, recipe.width, padding_idx=0)
        self.charges = nn.Embedding(charges, recipe.width)
        nn.init.normal_(self.words.weight, std=0.3)
        nn.init.normal_(self.charges.weight, std=0.1)
        self.encoder: Any = (  # a module with a `size`
            DeepGatingNetwork(recipe.width, recipe.depth, recipe.filters, recipe.residual)
            if recipe.encoder == "dgn"
            else (FOR_CHARGES | FOR_TOTALS)[recipe.encoder](recipe.width, recipe.filters)
        )

    def loss(self, batch: Batch, targets: Targets) -> Tensor:
        raise NotImplementedError


class PaperNetwork(Network):
    """Equation 1: one ReLU unit gives the months."""

    def __init__(self, recipe: Recipe, words: int, charges: int) -> None:
        super().__init__(recipe, words, charges)
        self.output = nn.Linear(self.encoder.size, 1)
        nn.init.constant_(self.output.bias, 12)  # a year; near zero the ReLU dies

    def months(self, batch: Batch) -> Tensor:
        summary = self.encoder(self.words(batch.ids), self.charges(batch.charge), batch.ids > 0)
        return self.output(summary)[:, 0].relu()

    def loss(self, batch: Batch, targets: Targets) -> Tensor:
        return POINT_LOSSES[self.recipe.loss](self.months(batch), targets.months)

    def forward(self, batch: Batch) -> tuple[Forecast, Tensor]:
        """The point estimate with one spread for all cases, which calibration then scales."""
        present = batch.ids > 0
        gates = present[:, None].float()
        if isinstance(self.encoder, DeepGatingNetwork):
            gates = self.encoder.select(self.words(batch.ids), self.charges(batch.charge), present)[1]
        centre = self.months(batch).log1p()
        cuts = torch.arange(1.5, LONGEST_TERM, device=centre.device).log1p() + 0 * centre[:, None]
        spread = torch.full_like(centre, 0.35)
        return Forecast(
            centre, spread, cuts, torch.zeros_like(centre), logistic_chances(centre, spread, cuts)
        ), gates


class TermNetwork(Network):
    """The same gates, under a head that knows the law's thresholds and can't get a direction wrong."""

    encoder: DeepGatingNetwork

    def __init__(self, recipe: Recipe, words: int, charges: int) -> None:
        super().__init__(recipe, words, charges)
        self.dropout = nn.Dropout(recipe.dropout / 2)
        # The head has its own charge vectors, so that the gates' serve selection alone.
        self.levels = nn.Embedding(charges, recipe.width)
        nn.init.normal_(self.levels.weight, std=0.1)
        self.head = TermHead(recipe.width, self.encoder.size + recipe.width + 1, charges, recipe.dropout)

    def forward(self, batch: Batch) -> tuple[Forecast, Tensor]:
        present, charge = batch.ids > 0, self.charges(batch.charge)
        states, gates = self.encoder.select(self.dropout(self.words(batch.ids)), charge, present)
        weights = gates.prod(1)
        read = weights.sum(1, keepdim=True)
        summary = torch.cat(
            [self.encoder.cnn(states, present), states.sum(1) / (read + 5) * 2, read.log1p() - 3], 1
        )
        gathered = self.head.gather(batch.ids, batch.values, states, weights)
        steps = self.head.steps(batch.amounts, gathered, batch.thresholds)
        values = torch.cat([steps, batch.signed], 1)
        return self.head(
            summary, self.levels(batch.charge), batch.charge, batch.context, batch.limits, values
        ), gates

    def loss(self, batch: Batch, targets: Targets) -> Tensor:
        forecast, gates = self(batch)
        present, known = batch.ids > 0, targets.probation >= 0
        probation = binary_cross_entropy_with_logits(
            forecast.probation, targets.probation.clamp(min=0), weight=known.float()
        )
        stray = stray_weight(gates, present & ~targets.foreign, targets.foreign)
        openness = gates.prod(1).sum() / present.sum()
        figure = surprise(logistic_chances(*forecast[:3]), targets.months)
        terms = figure + surprise(forecast.chances, targets.months) / 2
        return terms + 0.5 * probation + 3 * stray + self.recipe.sparsity * openness


def build(recipe: Recipe, words: int, charges: int) -> Network:
    return {"terms": TermNetwork, "paper": PaperNetwork}[recipe.head](recipe, words, charges)


class Ensemble(nn.Module):
    """What is exported. Averaging the parameters of the distribution, not its odds, keeps it monotone."""

    def __init__(self, members: list[Network]) -> None:
        super().__init__()
        self.members = nn.ModuleList(members)

    def forward(self, *fields: Tensor) -> tuple[Tensor, ...]:
        forecasts, gates = zip(*(member(Batch(*fields)) for member in self.members), strict=True)
        mean = Forecast(*(torch.stack(parameter).mean(0) for parameter in zip(*forecasts, strict=True)))
        return *mean, torch.stack(gates).mean(0)
