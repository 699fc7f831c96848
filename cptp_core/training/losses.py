"""The paper's five losses on months, and the likelihood of a distribution over terms."""

import math
from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn import functional


def log_huber(estimate: Tensor, months: Tensor) -> Tensor:
    return functional.huber_loss(estimate.log1p(), months.log1p())


def log_cosh(estimate: Tensor, months: Tensor) -> Tensor:
    error = estimate - months
    return (error + functional.softplus(-2 * error) - math.log(2)).mean()


POINT_LOSSES: dict[str, Callable[[Tensor, Tensor], Tensor]] = {
    "log-huber": log_huber,
    "mse": functional.mse_loss,
    "mae": functional.l1_loss,
    "huber": functional.huber_loss,
    "log-cosh": log_cosh,
}


def surprise(chances: Tensor, months: Tensor) -> Tensor:
    """Minus the log-likelihood. The floor keeps a mislabelled case from steering the fit."""
    return -torch.log(chances.gather(1, months.long()[:, None] - 1) + 2e-4).mean()


def stray_weight(gates: Tensor, own: Tensor, foreign: Tensor) -> Tensor:
    """Where another case's story was joined on, how little of the gates' weight lies on the charge's own."""
    weights = gates.prod(1)
    on_own, on_foreign = (
        (weights * part).sum(1) / part.sum(1).clamp(min=1) + 1e-6 for part in (own, foreign)
    )
    return torch.log1p(on_foreign / on_own).mean()
