"""The sentences read so far, and the place in them at which the reading stands."""

from cptp_core.judgment.model import Supplements
from cptp_core.judgment.names import check_number
from cptp_core.judgment.verdict.drafts import Count, Draft
from cptp_core.judgment.verdict.subjects import Roll
from cptp_core.text.span import Span


class Ledger:
    def __init__(self, text: str, roll: Roll) -> None:
        self._text, self._roll = text, roll
        self.drafts: list[Draft] = []
        self.acquitted: list[str] = []
        self.unread: list[Span] = []
        self.speaking: list[Draft] = []  # the defendants being sentenced
        self.targets: list[Count] = []  # what a probation or a fine now belongs to, one for each of them
        self._listed: list[Count] = []  # all the targets, once they are given a term each in turn
        self._latest: dict[str, Draft] = {}

    @property
    def awaits_total(self) -> bool:
        return any(draft.counts and not draft.total for draft in self.speaking)

    @property
    def names(self) -> list[str]:
        return [draft.name for draft in self.speaking]

    def turn_to(self, names: list[str], start: int) -> None:
        self.aim([])
        self.speaking = [Draft(name, start, start) for name in dict.fromkeys(names)]
        self.drafts += self.speaking
        self._latest |= {draft.name: draft for draft in self.speaking}
        check_number(len(self._latest))

    def return_to(self, words: str) -> None:
        """To the one defendant whom the words name, if they name one who has been sentenced."""
        named = self._roll.mentioned(words)
        if len(named) == 1 and named[0] in self._latest:
            self.speaking = [self._latest[named[0]]]
            self.resume()

    def resume(self) -> None:
        self.aim([draft.total or draft.counts[-1] for draft in self.speaking if draft.counts])

    def targets_of(self, words: str) -> list[Count]:
        """Those just sentenced, unless the words name others: 对被告人甲宣告缓刑二年."""
        named = self._roll.mentioned(words)
        drafts = [self._latest[name] for name in named if name in self._latest]
        return [served for draft in drafts if (served := draft.served)] if named else self.targets

    def open_counts(self, charges: list[str], span: Span, each: bool = False) -> None:
        for draft in self.speaking:
            draft.counts += [Count(written, *span) for written in charges]
            draft.end = span.end
        self.aim([count for draft in self.speaking for count in draft.counts[-len(charges) :]])
        # One penalty for several charges says nothing of each.
        if len(charges) > 1 and not (each and len(self.speaking) == 1):
            self.open_totals(span)

    def open_totals(self, span: Span) -> None:
        for draft in self.speaking:
            draft.total, draft.end = Count("", *span), span.end
        self.aim([draft.total for draft in self.speaking if draft.total])

    def aim(self, targets: list[Count]) -> None:
        if len(self.targets) > 1:
            self.void_list()  # it had too few terms
        self.targets, self._listed = targets, []

    @property
    def in_a_list(self) -> bool:
        return bool(self._listed)

    def pass_on(self, end: int) -> bool:
        """In 分别判处……, leaves the first target its penalties and turns to the rest, if any."""
        if len(self.targets) < 2:
            self.void_list()
            return False
        self._listed, self.targets = self._listed or self.targets, self.targets[1:]
        for count in self.targets:
            count.supplements, count.probation, count.end = Supplements(), None, end
        self.extend(end)
        return True

    def void_list(self) -> None:
        for count in self._listed:
            count.term = None

    def extend(self, end: int) -> None:
        for draft in self.speaking:
            draft.end = end

    def doubt(self, start: int, end: int) -> None:
        """Words that were not understood: in the sentence being read, unless they name someone else."""
        words = self._text[start:end]
        span = Span(end - len(words.lstrip("，、）")), end)
        named = self._roll.mentioned(words)
        drafts = [d for d in self.speaking if d.name in named or not (named or "被告人" in words)]
        for draft in drafts:
            draft.unread.append(span)
        if not drafts:
            self.unread.append(span)
