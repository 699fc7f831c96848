"""One figure from many mentions, none counted twice."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, takewhile

from cptp_core.judgment.facts import Amount, Measure, Money, Role

_LONGEST_RUN = 60  # items that one stated total is tried against
TOTALS = (Role.TOTAL, Role.HEAD, Role.OVERALL)


def add_up(mentions: Sequence[Amount]) -> Amount:
    """The total that one telling gives: as stated, or else the sum of its episodes."""
    items = list(_wholes(mentions)) or [largest(mentions)]
    if overall := [m for m in items if m.role is Role.OVERALL]:
        whole = largest([sum_of(episode) for episode in _episodes(overall)])
        # One defendant's own figure may be less than the case's.
        if whole.persons or whole.value >= 0.9 * largest(items).value:
            return whole
    opening = _opening(items)
    if _leads(whole := sum_of(next(_episodes(opening))), items[len(opening) :]):
        return whole
    items = [m for episode in _episodes(_fold(items)) for m in episode]
    items = _without_parts(list(_uncovered(items)))
    whole = largest(items)
    rest = sum(m.value for m in items) - whole.value
    # A total that opens or closes the story, and is no less than the rest, is of the whole.
    closes = whole is items[-1] and (
        not whole.item or any(m.item == whole.item for m in mentions if m is not whole)
    )
    frames = whole.role in TOTALS and (closes or whole is items[0]) and whole.value >= 0.9 * rest
    matches = _is_exact(whole) and not whole.item and abs(whole.value - rest) < 0.002 * rest
    return whole if len(items) > 2 and (frames or matches) else sum_of(items)


def largest(amounts: Sequence[Amount]) -> Amount:
    return max(amounts, key=lambda amount: amount.value)


def sum_of(items: Sequence[Amount]) -> Amount:
    if len(items) == 1:
        return items[0]
    return replace(
        largest(items),
        value=round(sum(m.value for m in items), 6),
        summed=True,
        approximate=any(m.approximate for m in items),
    )


def _opening(items: list[Amount]) -> list[Amount]:
    """The figures of the first passage that may sum up the story: 现金共计5万元及价值1万元的油卡."""
    first = items[0]
    passage = list(takewhile(lambda m: (m.episode, m.item) == (first.episode, first.item), items))
    if first.role is Role.HEAD:
        return list(takewhile(lambda m: m.role is Role.HEAD, passage))
    numbered = items[len(passage) :]
    return passage if numbered and all(m.item for m in numbered) else [first]


def _leads(first: Amount, rest: list[Amount]) -> bool:
    """Whether the story opens with its total, and all the rest are details."""
    if first.item or first.role not in TOTALS:
        return False
    headed = first.role is Role.HEAD
    return all(m.item or (headed and m.role is not Role.HEAD and m.value <= first.value) for m in rest)


def _is_exact(amount: Amount) -> bool:
    """Whether it has too many digits to come up twice by chance."""
    weighed = round(amount.value, 1) != amount.value and not amount.approximate
    return weighed or len(f"{amount.value:.4f}".replace(".", "").strip("0")) > 2


def _wholes(mentions: Sequence[Amount]) -> Iterator[Amount]:
    """Leaves out the shares of a figure, and a figure that is told again."""
    seen: dict[float, Amount] = {}
    whole = None
    for mention in mentions:
        if mention.role is Role.SHARE:
            if whole and whole.item == mention.item and whole.value >= mention.value:
                continue
        elif mention.role is not Role.RECALLED:
            whole = mention
        first = seen.setdefault(mention.value, mention)
        if first is mention:
            if mention.role is not Role.RECALLED:
                yield mention
        elif mention.role is Role.OVERALL or not _repeats(first, mention):
            seen[mention.value] = mention
            yield mention


def _repeats(first: Amount, second: Amount) -> bool:
    if Role.RECALLED in (first.role, second.role):
        return second.role is Role.RECALLED
    if first.item != second.item and first.item and second.item:
        return first.role in TOTALS and second.role in TOTALS and _is_exact(first)
    totals = first.role in TOTALS and second.role in TOTALS and first.measure is Measure.MONEY
    return _is_exact(first) or totals or first.detail == Money.PAID


def _episodes(mentions: list[Amount]) -> Iterator[list[Amount]]:
    """Within an incident, the same figure twice is the same thing, and a total covers what precedes it."""
    for _, same in groupby(mentions, lambda m: m.episode):
        kept: list[Amount] = []
        seen: set[float] = set()
        for mention in _without_parts(list(same)):
            if mention.value not in seen:
                seen.add(mention.value)
                # Cash and goods are seldom all priced; weights are, and `_fold` has found their totals.
                room = mention.value if (mention.role, mention.measure) == (Role.TOTAL, Measure.MONEY) else 0
                while kept and kept[-1].role not in TOTALS and kept[-1].detail == mention.detail:
                    if (room := room - kept[-1].value) <= 0:
                        break
                    kept.pop()
                kept.append(mention)
        yield kept


def _uncovered(mentions: list[Amount]) -> Iterator[Amount]:
    """Leaves out the events that a head has summed up."""
    heads: list[Amount] = []  # of one passage: 现金共计…，购物卡共计…，分述如下
    for mention in mentions:
        if mention.role is Role.HEAD:
            if not any((head.value, head.item) == (mention.value, mention.item) for head in heads):
                yield mention
            heads = [*(head for head in heads[-3:] if head.episode == mention.episode), mention]
        elif all(mention.value > head.value for head in heads):
            yield mention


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
            if abs(running - mention.value) <= slack:
                if _sums_up(mention, kept[-length:]):
                    del kept[-length:]
                break
        kept.append(mention)
    return kept


def _sums_up(mention: Amount, run: list[Amount]) -> bool:
    """Whether a figure equals a run of others because it is their total, and not by chance."""
    first, last = run[0], run[-1]
    together = first.episode == mention.episode or 0 < first.item == mention.item
    if len(run) == 1:
        return mention.role in TOTALS and (together or not mention.item or not first.item)
    return mention.role in TOTALS or together or (_is_exact(mention) and mention.item in (0, last.item))
