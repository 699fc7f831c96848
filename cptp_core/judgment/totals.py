"""One figure from many mentions, none counted twice."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from cptp_core.judgment.facts import Amount

_LONGEST_RUN = 60  # items that one stated total is tried against


def add_up(mentions: Sequence[Amount]) -> Amount:
    """The total that one telling gives: as stated, or else the sum of its episodes."""
    items = list(_wholes(mentions))
    overall = [m for m in items if m.overall]
    if overall:
        largest = max(overall, key=lambda m: m.value)
        if largest.value >= max(m.value for m in items) or largest.total:
            return largest
    episodes = [_within_episode(list(same)) for _, same in groupby(items, lambda m: m.episode)]
    items = _without_parts([m for episode in episodes for m in episode])
    # A stated total that opens or closes the story, and is no less than the rest, is of the whole.
    for end in (items[-1], items[0]):
        if end.total and len(items) > 2 and end.value >= sum(m.value for m in items) - end.value:
            return end
    return sum_of(items)


def _wholes(mentions: Sequence[Amount]) -> Iterator[Amount]:
    """Leaves out the breakdown of a figure, and a figure too exact to have come up twice by chance."""
    seen: dict[float, int] = {}
    whole = None
    for mention in mentions:
        if mention.breakdown and whole and whole.episode == mention.episode and whole.value >= mention.value:
            continue
        if not mention.breakdown:
            whole = mention
        exact = len(f"{mention.value:.4f}".replace(".", "").strip("0")) > 3
        if seen.setdefault(mention.value, mention.episode) == mention.episode or not exact or mention.overall:
            yield mention


def sum_of(items: Sequence[Amount]) -> Amount:
    if len(items) == 1:
        return items[0]
    return replace(
        max(items, key=lambda m: m.value),
        value=round(sum(m.value for m in items), 4),
        summed=True,
        approximate=any(m.approximate for m in items),
    )


def _within_episode(mentions: list[Amount]) -> list[Amount]:
    """Within an incident, the same figure twice is the same thing, and a total covers what precedes it."""
    kept: list[Amount] = []
    seen: set[float] = set()
    for mention in _without_parts(mentions):
        if mention.value in seen:
            continue
        seen.add(mention.value)
        if mention.total:
            while kept and not kept[-1].total and kept[-1].detail == mention.detail and kept[-1].value < mention.value:
                kept.pop()
        kept.append(mention)
    return kept


def _without_parts(mentions: list[Amount]) -> list[Amount]:
    """Drops each run of figures that adds up to the figure just after it, or just before it."""
    return _fold(_fold(mentions)[::-1])[::-1]


def _fold(mentions: list[Amount]) -> list[Amount]:
    kept: list[Amount] = []
    for mention in mentions:
        running = 0.0
        for length, earlier in enumerate(reversed(kept[-_LONGEST_RUN:]), 1):
            running += earlier.value
            slack = mention.value * (0.05 if mention.approximate or earlier.approximate else 0.002)
            same_incident = earlier.episode == mention.episode
            if abs(running - mention.value) <= slack and (mention.total or (same_incident and length > 1)):
                if length > 1 or same_incident:
                    del kept[-length:]
                break
        kept.append(mention)
    return kept
