"""A scanned verdict made whole: one sentence for each defendant, with earlier judgments and dates in place."""

import re
from collections import Counter
from dataclasses import dataclass

from cptp_core.judgment.charges import is_misspelt
from cptp_core.judgment.mentions import MASK
from cptp_core.judgment.model import Sentence
from cptp_core.judgment.verdict.dates import with_dates
from cptp_core.judgment.verdict.drafts import Draft, joined, without_repeats
from cptp_core.judgment.verdict.scan import Scan
from cptp_core.judgment.verdict.subjects import Roll
from cptp_core.messages import Message, message
from cptp_core.text.clean import Cleaned
from cptp_core.text.span import Span

_NAMED_TERM = re.compile(r"(?:被告人|上诉人|[，；（即])([^，。；（]{2,16}?)的?刑期")


@dataclass(frozen=True, slots=True)
class Verdict:
    sentences: tuple[Sentence, ...] = ()
    units: tuple[Sentence, ...] = ()
    acquitted: tuple[str, ...] = ()
    slips: tuple[Message, ...] = ()
    unread: tuple[Span, ...] = ()
    spellings: tuple[tuple[str, str], ...] = ()  # a name as mistyped, with the name meant


def read_verdict(cleaned: Cleaned, verdict: Span, roll: Roll, words: str | None = None) -> Verdict:
    """`words`, of the same length, stand in for the verdict's own where parts of it are to be passed over."""

    def locate(start: int, end: int) -> Span:
        return cleaned.original(verdict.start + start, verdict.start + end)

    scan = Scan(verdict.of(cleaned.text) if words is None else words, roll, locate)
    scan.drafts = [draft for draft in scan.drafts if draft.counts or draft.total or draft.unread]
    _place_quotes(scan)
    drafts = _one_for_each(scan)
    for draft in drafts:
        _move_restated(draft, roll)
    sentences = [
        with_dates(draft.sentence(locate), notes)
        for draft, notes in zip(drafts, _notes(scan, drafts), strict=True)
    ]
    convicted = {sentence.defendant for sentence in sentences}
    return Verdict(
        tuple(s for s in sentences if s.defendant not in scan.subjects.units),
        tuple(s for s in sentences if s.defendant in scan.subjects.units),
        tuple(name for name in dict.fromkeys(scan.acquitted) if name not in convicted),
        _slips(scan, sentences),
        tuple(locate(*span) for span in joined(scan.unread)),
        tuple(scan.subjects.slips.items()),
    )


def _place_quotes(scan: Scan) -> None:
    """An earlier sentence is its speaker's, or that of the defendant whom it names, or of the next one."""
    for quote in scan.quotes:
        revoked, counts = quote.revoked(scan.text), quote.carried()
        if not (revoked or counts) or (quote.revokes and not revoked):  # a verdict quashed on retrial is void
            continue
        named = scan.roll.mentioned(scan.text[quote.start : quote.end])
        following = [draft for draft in scan.drafts if draft.end > quote.start]
        nearest = [quote.speaker] if quote.speaker in scan.drafts else []
        candidates = [draft for draft in (*nearest, *following, *reversed(scan.drafts)) if draft]
        owners = [next((d for d in candidates if d.name == name), None) for name in named] or candidates[:1]
        if not (owners and all(owners)) or (len(owners) > 1 and counts and not nearest):
            scan.unread.append(Span(quote.start, quote.end))
            counts = []
        for owner in filter(None, owners[:1] if nearest and counts else owners):
            owner.revoked = owner.revoked or revoked
            owner.carried = without_repeats([*owner.carried, *counts])


def _one_for_each(scan: Scan) -> list[Draft]:
    """A name that comes twice is one defendant's, unless it is masked and each has a whole sentence."""
    drafts: list[Draft] = []
    listed = Counter(scan.roll.names)
    latest: dict[str, Draft] = {}
    for draft in scan.drafts:
        before = latest.get(draft.name)
        latest[draft.name] = draft
        if before:
            completes = draft.total and not before.total and len(draft.counts) < 2 and not draft.carried
            namesakes = listed[draft.name] > 1 or not set(MASK).isdisjoint(draft.name)
            if _same(before, draft) and not namesakes and not completes:
                latest[draft.name] = before
                continue
            if completes or not namesakes:
                draft.absorb(before)
                drafts[drafts.index(before)] = draft
                continue
        drafts.append(draft)
    scan.unread += [
        span for draft in drafts if not draft.counts for span in (Span(draft.start, draft.end), *draft.unread)
    ]
    return [draft for draft in drafts if draft.counts]


def _same(first: Draft, second: Draft) -> bool:
    """Whether a verdict was pasted twice."""

    def key(draft: Draft) -> list[object]:
        return [(c.written, c.term, c.supplements, c.probation) for c in (*draft.counts, draft.total) if c]

    return key(first) == key(second)


def _move_restated(draft: Draft, roll: Roll) -> None:
    """After revoking a probation, a verdict may list the earlier charge among its own."""
    if not draft.revoked:
        return
    earlier = [(count.name, count.term) for count in draft.carried if count.name]
    earlier += [(c.charge, c.term) for c in roll.convictions.get(draft.name, ()) if c.probation]
    for count in list(draft.counts):
        if len(draft.counts) > 1 and (count.name, count.term) in earlier:
            earlier = [pair for pair in earlier if pair != (count.name, count.term)]
            draft.counts.remove(count)
            draft.carried = without_repeats([*draft.carried, count])


def _notes(scan: Scan, drafts: list[Draft]) -> list[str]:
    """For each defendant, the words that can give the term's dates."""
    starts = sorted({draft.start for draft in drafts} | {len(scan.text)})
    limits = dict(zip(starts, starts[1:], strict=False))
    marks = [
        (m.start(), named) for m in _NAMED_TERM.finditer(scan.text) if (named := scan.roll.mentioned(m[1]))
    ]
    own: dict[str, str] = {}
    for (start, named), (end, _) in zip(marks, [*marks[1:], (len(scan.text), [])], strict=False):
        own |= dict.fromkeys(named, scan.text[start : min(end, start + 200)].partition("）")[0])
    notes = []
    for draft in drafts:
        words = scan.text[draft.counts[0].start : limits[draft.start]]
        several = len(
            {name for at, named in marks if draft.start <= at < limits[draft.start] for name in named}
            - {draft.name}
        )
        notes.append(
            own.get(draft.name, "")
            if several or (draft.name in own and own[draft.name][:30] not in words)
            else words
        )
    return notes


def _slips(scan: Scan, sentences: list[Sentence]) -> tuple[Message, ...]:
    slips = [message("reading.name-slip", written=w, usual=name) for w, name in scan.subjects.slips.items()]
    misspelt = {c.written: c.name or "" for s in sentences for c in s.charges if is_misspelt(c.written)}
    slips += [
        message("reading.charge-slip", written=written, name=name) for written, name in misspelt.items()
    ]
    shared = [name for name, count in Counter(s.defendant for s in sentences).items() if count > 1]
    return (*slips, *(message("reading.same-name", name=name) for name in shared))
