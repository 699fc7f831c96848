"""Fits one network, with a checkpoint after each epoch."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path

import torch

from cptp_core.checker.distribution import Distribution
from cptp_core.checker.metrics import figures
from cptp_core.training.batches import Example, scoring_batches, training_batches
from cptp_core.training.networks import Batch, Network, PaperNetwork, Targets
from cptp_core.training.recipe import Recipe

Report = Callable[[str], None]


def fit(
    network: Network,
    recipe: Recipe,
    train: Sequence[Example],
    valid: Sequence[Example],
    seed: int,
    checkpoint: Path,
    report: Report,
) -> None:
    """Resumes from `checkpoint` if it exists. Each epoch has its own seed, so resuming changes nothing."""
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    network.to(device).encoder.requires_grad_(recipe.longest > 0)  # without words it has nothing to learn
    others = [parameter for parameter in network.parameters() if parameter is not network.words.weight]
    groups = [{"params": others, "share": 1}, {"params": [network.words.weight], "share": recipe.word_rate}]
    optimizer = torch.optim.AdamW(groups, weight_decay=recipe.decay, fused=True)
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location=device, weights_only=True)
        network.load_state_dict(saved["network"])
        optimizer.load_state_dict(saved["optimizer"])
        done = saved["epochs"]

    for epoch in range(done, recipe.epochs):
        torch.manual_seed(seed * 1000 + epoch)
        batches = training_batches(train, recipe, f"{seed}/{epoch}")
        network.train()
        total = 0.0
        for step, (batch, targets) in enumerate(batches, 1):
            pace = _pace((epoch + step / len(batches)) / recipe.epochs)
            for group in optimizer.param_groups:
                group["lr"] = recipe.rate * group["share"] * pace
            loss = network.loss(
                Batch(*(t.to(device) for t in batch)), Targets(*(t.to(device) for t in targets))
            )
            optimizer.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
            optimizer.step()
            total += loss.item()
        draft = checkpoint.with_suffix(".draft")
        torch.save(
            {"network": network.state_dict(), "optimizer": optimizer.state_dict(), "epochs": epoch + 1}, draft
        )
        draft.replace(checkpoint)
        score = figures([example.months for example in valid], estimates(network, valid, recipe.longest))["S"]
        stage = f"{checkpoint.stem} epoch {epoch + 1}/{recipe.epochs}"
        report(f"{stage}: loss {total / len(batches):.3f}, valid S {score}")
    network.cpu().eval()


@torch.no_grad()
def estimates(network: Network, examples: Sequence[Example], longest: int | None = None) -> list[int]:
    network.eval()
    months = [0] * len(examples)
    for positions, batch in scoring_batches(examples, network.recipe.longest if longest is None else longest):
        batch = Batch(*(field.to(network.words.weight.device) for field in batch))
        if isinstance(network, PaperNetwork):
            found = network.months(batch).round().long().tolist()
        else:
            forecasts = zip(*(field.cpu().numpy() for field in network(batch)[0]), strict=True)
            found = [Distribution(*forecast).best() for forecast in forecasts]
        for position, estimate in zip(positions, found, strict=True):
            months[position] = estimate
    return months


def _pace(progress: float) -> float:
    """A short warm-up, then a cosine down to nothing."""
    return min(progress / 0.04, 1) * (1 + math.cos(math.pi * progress)) / 2
