"""A scanned verdict made whole: a sentence for each defendant, with earlier judgments and dates in place."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from dataclasses import dataclass

from cptp_core.judgment.charges import is_misspelt
from cptp_core.judgment.mentions import MASK
from cptp_core.judgment.model import Sentence
from cptp_core.judgment.verdict.dates import notes_of, with_dates
from cptp_core.judgment.verdict.drafts import Draft, joined, without_repeats
from cptp_core.judgment.verdict.earlier import Quote
from cptp_core.judgment.verdict.scan import Scan
from cptp_core.judgment.verdict.subjects import Roll
from cptp_core.messages import Message, message
from cptp_core.text.clean import Cleaned
from cptp_core.text.span import Span

_ACCUSES = "(?:指控|构成|触犯|涉嫌)[^。]{0,80}"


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

    text = verdict.of(cleaned.text) if words is None else words
    scan = Scan(text, roll, locate)
    ledger, units = scan.ledger, scan.subjects.units
    unread = ledger.unread + _place_quotes(scan.quotes, ledger.drafts, text, roll)
    drafts = _one_for_each([d for d in ledger.drafts if d.counts or d.total or d.unread or d.carried], roll)
    unread += [
        span for d in drafts if not d.counts for span in d.unread or [Span(d.start, max(d.end, d.start + 1))]
    ]
    before = cleaned.text[: verdict.start]
    drafts = [_without_restated(draft, roll, before) for draft in drafts if draft.counts]
    notes = notes_of(text, drafts, roll)
    sentences = [with_dates(draft.sentence(locate), notes[draft]) for draft in drafts]
    convicted = {sentence.defendant for sentence in sentences}
    return Verdict(
        tuple(s for s in sentences if s.defendant not in units),
        tuple(s for s in sentences if s.defendant in units),
        tuple(name for name in dict.fromkeys(ledger.acquitted) if name not in convicted),
        _slips(scan.subjects.slips, sentences),
        tuple(locate(*span) for span in joined(unread)),
        tuple(scan.subjects.slips.items()),
    )


def _place_quotes(quotes: list[Quote], drafts: list[Draft], text: str, roll: Roll) -> list[Span]:
    """Gives each earlier sentence to the defendant named, or else its speaker. Returns those left over."""
    sentenced = [draft for draft in drafts if draft.counts]
    by_name: dict[str, list[Draft]] = defaultdict(list)
    for draft in sentenced:
        by_name[draft.name].append(draft)
    # Only a combined sentence can have anything merged in.
    candidates = [draft for draft in sentenced if draft.total] or (sentenced if len(by_name) == 1 else [])
    unplaced = []
    for quote in quotes:
        revoked, counts = quote.revoked, quote.carried
        if not (revoked or counts) or (quote.revokes and not revoked):  # one quashed on retrial is void
            continue
        named = roll.mentioned(text[quote.start : quote.end])
        if quote.speaker and (quote.speaker.name in named or not named):
            owners = [quote.speaker]
        else:
            owners = [
                _nearest(group, quote) for group in [by_name[name] for name in named] or [candidates] if group
            ]
        if not owners or (len(owners) > 1 and counts):
            unplaced.append(Span(quote.start, quote.end))
            counts = []
        for owner in owners:
            owner.revoked = owner.revoked or revoked
            owner.carried += counts
            if not counts and quote.carried:
                owner.unread.append(Span(quote.start, quote.end))
    return unplaced


def _nearest(drafts: list[Draft], quote: Quote) -> Draft:
    """The next after a quote, or else the last before it."""
    return drafts[min(bisect_right(drafts, quote.start, key=lambda draft: draft.end), len(drafts) - 1)]


def _one_for_each(drafts: list[Draft], roll: Roll) -> list[Draft]:
    """A name is two people's if the heading lists it twice, or if it is masked and has a charge twice."""
    listed = Counter(roll.names)
    kept: list[Draft] = []
    latest: dict[str, Draft] = {}
    for draft in drafts:
        before = latest.setdefault(draft.name, draft)
        completes = not before.counts or (
            draft.total and not before.total and len(draft.counts) < 2 and not draft.carried
        )
        namesakes = listed[draft.name] > 1 or (
            _same_charges(before, draft) and not set(MASK).isdisjoint(draft.name)
        )
        if before is draft or (namesakes and not completes):
            kept.append(draft)
            latest[draft.name] = draft
        elif completes or not _same(before, draft):
            before.absorb(draft)
    return kept


def _same_charges(first: Draft, second: Draft) -> bool:
    return not {count.name for count in first.counts[-20:]}.isdisjoint(count.name for count in second.counts)


def _same(first: Draft, second: Draft) -> bool:
    """Whether a verdict was pasted twice."""

    def key(draft: Draft) -> list[object]:
        return [(c.written, c.term, c.supplements, c.probation) for c in (*draft.counts, draft.total) if c]

    return len(first.counts) == len(second.counts) and key(first) == key(second)


def _without_restated(draft: Draft, roll: Roll, before: str) -> Draft:
    """A verdict may list an earlier charge among its own: one whose probation it revokes, or one on the
    record that the text `before` the verdict never accuses anyone of.
    """
    record = roll.convictions.get(draft.name, ())
    if draft.revoked:
        earlier = {(c.charge, c.term) for c in record if c.probation}
        earlier |= {(count.name, count.term) for count in draft.carried if count.name}
    else:
        earlier = {(c.charge, c.term) for c in record if c.charge and c.term and not c.released}
    for count in draft.counts[:]:
        restated = len(draft.counts) > 1 and (count.name, count.term) in earlier
        if restated and (draft.revoked or not re.search(_ACCUSES + re.escape(count.written[:-1]), before)):
            earlier.remove((count.name, count.term))
            draft.counts.remove(count)
            draft.carried.append(count)
    draft.carried = without_repeats(draft.carried)
    return draft


def _slips(names: dict[str, str], sentences: list[Sentence]) -> tuple[Message, ...]:
    slips = [message("reading.name-slip", written=w, usual=name) for w, name in names.items()]
    misspelt = {c.written: c.name or "" for s in sentences for c in s.charges if is_misspelt(c.written)}
    slips += [
        message("reading.charge-slip", written=written, name=name) for written, name in misspelt.items()
    ]
    shared = [name for name, count in Counter(s.defendant for s in sentences).items() if count > 1]
    return (*slips, *(message("reading.same-name", name=name) for name in shared))
