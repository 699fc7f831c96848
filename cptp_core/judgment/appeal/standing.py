"""The sentences that stand after an appeal."""

import re
from collections.abc import Sequence
from dataclasses import replace

from cptp_core.judgment.appeal.rulings import Does, Ruling
from cptp_core.judgment.model import Charge, Sentence
from cptp_core.judgment.verdict import Roll, Verdict, read_verdict
from cptp_core.text.clean import Cleaned
from cptp_core.text.span import Span

_REMANDS = re.compile(r"发回|指令[^。；]{0,30}审理|终止审理|撤回(?:起诉|自诉)")
_PART_OF_IT = re.compile(r"第[^，。；]{1,30}项|部[分份]|即|中")
_CIVIL_ONLY = re.compile(r"民事(?:诉讼|赔偿|判决)?的?部[分份]")
_OF_THE_SENTENCE = re.compile(r"量刑|定罪|处刑|刑罚|主刑|缓刑|刑事部分")


def standing(
    cleaned: Cleaned, verdict: Span, rulings: Sequence[Ruling], roll: Roll, below: Verdict
) -> tuple[Verdict, Verdict]:
    """The verdict below, completed from what the appeal court quotes of it, and the one that stands."""
    text = verdict.of(cleaned.text)

    def read(does: Does, roll: Roll) -> Verdict:
        return read_verdict(cleaned, verdict, roll, _only(text, rulings, does))

    upheld, quashed = read(Does.UPHOLDS, roll), read(Does.QUASHES, roll)
    below = _completed(below, upheld, quashed)
    before = (*below.sentences, *below.units)
    charged = {s.defendant: s.charges[0].written for s in before if len(s.charges) == 1}
    new = read(
        Does.DECIDES,
        replace(
            roll,
            names=[*roll.names, *(s.defendant for s in before if s.defendant not in roll.names)],
            convicted_of=charged,
        ),
    )

    quashing = [ruling.span.of(text) for ruling in rulings if ruling.does is Does.QUASHES]
    deciding = "".join(ruling.span.of(text) for ruling in rulings if ruling.does is Does.DECIDES)
    void = _void(before, quashing, deciding, roll, {s.defendant for s in (*upheld.sentences, *upheld.units)})
    void |= {sentence.defendant for sentence in quashed.sentences if sentence.total}
    settled = {*new.acquitted, *(s.defendant for s in (*new.sentences, *new.units))}
    unread = [*new.unread, *(below.unread if len(settled) < max(len(roll.names), 1) else ())]
    if void - settled and not _REMANDS.search(deciding):
        unread.append(cleaned.original(*verdict))

    def stand(old: Sequence[Sentence], changed: Sequence[Sentence]) -> tuple[Sentence, ...]:
        first = {sentence.defendant: sentence for sentence in old}
        kept = {sentence.defendant: sentence for sentence in upheld.sentences}
        sentences = [_with_upheld(s, first.get(s.defendant), kept.get(s.defendant)) for s in changed]
        doubts = tuple(new.unread)  # they may change any sentence that seems to stand
        sentences += [replace(s, unread=s.unread + doubts) for s in old if s.defendant not in settled | void]
        order = list(first)
        return tuple(
            sorted(sentences, key=lambda s: order.index(s.defendant) if s.defendant in first else len(order))
        )

    return below, replace(
        new,
        sentences=stand(below.sentences, new.sentences),
        units=stand(below.units, new.units),
        acquitted=(
            *new.acquitted,
            *(name for name in below.acquitted if name not in settled and not quashing),
        ),
        unread=tuple(unread),
    )


def _only(text: str, rulings: Sequence[Ruling], does: Does) -> str:
    """The verdict with all other rulings blanked, and without the verbs and quotation marks of these."""
    pieces = []
    for ruling in rulings:
        words = ruling.span.of(text)
        if ruling.does is not does:
            words = "。" * len(words)
        elif does is not Does.DECIDES:
            opens = re.search("即|[“：]", words)
            lead = opens.end() if opens else 2
            words = "。" * lead + re.sub("[“”]", "。", words[lead:])
        pieces.append(words[: ruling.span.end - ruling.span.start])
    return "".join(pieces)


def _completed(below: Verdict, *quotes: Verdict) -> Verdict:
    """Whole sentences that are quoted stand in for those that the account of the case leaves out."""
    sentences = list(below.sentences)
    for quote in quotes:
        for quoted in (s for s in quote.sentences if not s.unread):
            at = next((i for i, s in enumerate(sentences) if s.defendant == quoted.defendant), None)
            if at is None:
                sentences.append(quoted)
            elif sentences[at].unread and len(quoted.charges) >= len(sentences[at].charges):
                sentences[at] = quoted
    return replace(below, sentences=tuple(sentences))


def _void(
    before: Sequence[Sentence], quashing: list[str], deciding: str, roll: Roll, upheld: set[str]
) -> set[str]:
    """The defendants whose sentence below is gone."""
    everyone = [sentence.defendant for sentence in before]
    roll = replace(roll, names=everyone)
    void: set[str] = set()
    remands = _REMANDS.search(deciding) and not _CIVIL_ONLY.search(deciding)
    for words in quashing:
        named = roll.mentioned(words)
        if not _PART_OF_IT.search(words.partition("判决")[2]):
            void.update(everyone)
        elif named and _OF_THE_SENTENCE.search(words):
            void.update(named)
        elif remands and not (_CIVIL_ONLY.search(words) or "赔偿" in words):
            void.update(roll.mentioned(deciding) or named or set(everyone) - upheld)
    return void


def _with_upheld(new: Sentence, first: Sentence | None, upheld: Sentence | None) -> Sentence:
    """A court that changes one charge of several combines it with the others, which are this case's too."""
    others = {(c.name, c.term): c for old in (first, upheld) if old for c in old.charges if c.term}
    changed = {charge.name for charge in new.charges}
    own = [_own(carried, others) for carried in new.carried]
    kept = [charge for charge in own if charge]
    carried = tuple(old for old, found in zip(new.carried, own, strict=True) if not found)
    if (
        not kept
        and not carried
        and len(new.charges) == 1
        and new.total
        and new.total.span != (new.charges[0].term and new.charges[0].term.span)
    ):
        source = upheld or first
        kept = [c for c in (source.charges if source else ()) if c.name not in changed and c.term]
        carried = first.carried if first else ()
    return replace(new, charges=(*new.charges, *kept), carried=carried)


def _own(carried: Charge, others: dict[tuple[str | None, object], Charge]) -> Charge | None:
    return next(
        (c for (name, term), c in others.items() if term == carried.term and carried.name in (name, None)),
        None,
    )
