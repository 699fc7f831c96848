"""What every kind of amount shares: its place in the story, its owners and its charge."""

import re
from bisect import bisect_right
from collections import defaultdict
from functools import cached_property

from cptp_core.judgment.claims import DEFENCE
from cptp_core.judgment.discourse import ITEM, Clause, Discourse
from cptp_core.judgment.facts import Amount, Measure, Part
from cptp_core.judgment.mentions import MARK
from cptp_core.judgment.offences import DEEDS, names_an_offence

_TOTAL = re.compile(r"[共合总累]计|总(?:价值|金?额|数|重|净重|共|价|量)|共(?!同|有|产|和|犯|谋)|合共|价值共|计(?:价值|人民币|重|$)")
_DETAILS_FOLLOW = re.compile(r"如下|分述|具体(?:犯罪)?事实|分别[是为]：|其中：")
_ITEM = re.compile(ITEM)
_FIRST_ITEM = re.compile(r"(?:其中[：，]?)?(?:1[、.）]|（[1一]）|一、)")
_BREAKDOWN = re.compile(r"其中|内含|包括|（含|（分别|其余|剩余|余款|余下")
_ROUGH = re.compile(r"(?:约|近|大概|至少)(?:为|重|人民币)?$")
_CONVICTS = re.compile(r"(?:构成|犯有?|应当?以)了?([\u4e00-\u9fff、（）]{2,32}?罪)")
_THEREFORE = re.compile(rf"(?:其|[^，。]{{0,12}}的?)行为[^。]{{0,80}}?{_CONVICTS.pattern}")
_HEADING = re.compile(
    rf"(?:{ITEM}|关于)(?:被告人|{MARK}|[、犯]|关于|涉嫌)*([\u4e00-\u9fff、]{{2,16}}?)"
    rf"(?:罪|犯罪|部分|的?(?:犯罪)?事实|(?=[：。]|{ITEM}|(?:19|20)\d\d年|被告人))"
)


class Figures:
    """Makes an `Amount` of a match in a discourse."""

    def __init__(self, discourse: Discourse) -> None:
        self.discourse = discourse

    def amount(self, measure: Measure, value: float, found: re.Match[str], index: int, detail: str = "") -> Amount:
        discourse = self.discourse
        clause = discourse.clauses[index]
        before, after = discourse.around(found, index)
        lead = re.split(r"[元克]", before)[-1]  # since the last figure
        opening = discourse.text[clause.sentence.start : clause.start] + before
        total = bool(_TOTAL.search(lead))
        sums_up = opening.startswith("综上")
        breakdown = bool(_BREAKDOWN.search(opening.rpartition("；")[2][-80:])) and not (total and "其中" not in before and "其中" not in opening)
        part = _part(clause)
        alone = part is Part.REASONING or sums_up or bool(re.search("参与|个人|分得", before))
        return Amount(
            measure,
            value,
            discourse.original(*found.span()),
            detail,
            clause.subjects if alone else self._actors.get(clause.episode, ()),
            part,
            self._topic(found, clause),
            clause.episode,
            total=total,
            overall=sums_up or self._opens_account(clause) or (alone and "参与" in opening),
            breakdown=breakdown,
            approximate=bool(re.search("[余多]", found[0]) or _ROUGH.search(before) or after.startswith("左右")),
        )

    def _opens_account(self, clause: Clause) -> bool:
        """Whether a clause sums up the numbered episodes that follow its sentence."""
        text, (start, end) = self.discourse.text, clause.sentence
        heading = _HEADING.match(text, start, end)
        if _ITEM.match(text, start) and not (heading and names_an_offence(heading[1])):
            return False
        return bool(_DETAILS_FOLLOW.search(text, clause.start, end + 14) or _FIRST_ITEM.match(text, end))

    @cached_property
    def _actors(self) -> dict[int, tuple[str, ...]]:
        """The defendants who appear in each episode."""
        marked = self.discourse.marked
        actors: dict[int, dict[str, None]] = defaultdict(dict)
        if len(marked.names) > 1:
            for clause in self.discourse.clauses:
                actors[clause.episode].update(dict.fromkeys(marked.named(clause.text)))
        return {episode: tuple(names) for episode, names in actors.items()}

    @cached_property
    def _headings(self) -> tuple[list[int], list[str]]:
        """Where each heading such as 二、受贿罪 stands, and its charge. A new telling starts without one."""
        starts, charges, previous = [0], [""], None
        for clause in self.discourse.clauses:
            if clause.part in (Part.ALLEGED, Part.FINDINGS, Part.REASONING):
                heading = _HEADING.match(clause.text)
                charge = f"{heading[1]}罪" if heading and names_an_offence(heading[1]) else ""
                if charge or clause.part is not previous:
                    starts.append(clause.start)
                    charges.append(charge)
                previous = clause.part
        return starts, charges

    def _topic(self, found: re.Match[str], clause: Clause) -> str:
        text = self.discourse.text
        deeds = DEEDS.findall(text, max(clause.sentence.start, found.start() - 300), clause.start + len(clause.text))
        if clause.part is Part.REASONING:
            convicts = _CONVICTS.search(text, found.end(), clause.sentence.end) or _THEREFORE.match(text, clause.sentence.end)
            # "…骗取…；…窃取…，分别构成诈骗罪、盗窃罪" is told apart by the deeds.
            if convicts and not re.match("[、和及与]", text[convicts.end() : convicts.end() + 1]) and names_an_offence(convicts[1]):
                return convicts[1]
            return deeds[-1] if deeds else ""
        starts, charges = self._headings
        return charges[bisect_right(starts, found.start()) - 1] or (deeds[-1] if deeds else "")


def _part(clause: Clause) -> Part:
    """A figure that a party puts forward in the reasoning is not the court's, unless it is accepted."""
    claim = clause.voice.claim
    if clause.part is Part.REASONING and (claim or clause.voice.weighs):
        upheld = claim and claim.accepted and claim.claimant != DEFENCE
        return Part.REASONING if upheld else Part.ARGUMENT
    return clause.part
