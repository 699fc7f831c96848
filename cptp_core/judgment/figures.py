"""What every kind of amount shares: its place in the story, its owners and its charge."""

import re
from functools import cached_property

from cptp_core.judgment.claims import DEFENCE
from cptp_core.judgment.discourse import Clause, Discourse
from cptp_core.judgment.facts import Amount, Measure, Part, Role
from cptp_core.judgment.mentions import MARK
from cptp_core.judgment.offences import DEEDS, names_an_offence
from cptp_core.judgment.outline import ITEM
from cptp_core.text.numerals import FIRST, NUMBER
from cptp_core.text.patterns import lazy

FIGURE = rf"(?=[{FIRST}])(?<![\d.])(?P<number>{NUMBER})"
"""A pattern for a number, but not for the tail of a garbled one."""

_ADDED_UP = (Measure.MONEY, Measure.DRUG)
_TOTAL = lazy(
    r"[共合总累]计|总(?:价值|金?额|数|重|净重|共|价|量|面积)|(?<!公)共(?![同有产和犯谋])|计(?:价值|人民币|重|$)"
)
_DETAILS_FOLLOW = lazy(r"如下|分述|具体(?:犯罪)?事实|具体[是为]：|分别[是为]：|其中：")
_ITEM = lazy(ITEM)
_FIRST_ITEM = lazy(r"(?:其中[：，]?)?(?:1[、.）]|（[1一]）|一、)")
_SHARE = lazy(r"其中|内含|包[括含]|（含|(?<=[元克])（分别|其余|剩余|余款|余下")
_ROUGH = lazy(r"(?:约|近|大概|至少)(?:为|重|人民币)?$")
_CONFESSED = lazy("交[代待]|供[述认]")
_POINTS_BACK = lazy(
    r"(?:该|上述|这|此)[^，、共]{0,8}$|(?:收受|所送|[骗盗窃][得取]|[查缴]获|扣押)的[^，、]{0,10}$"
)
_OWN = lazy(
    rf"参与|个人|分得|{MARK}[^，]{{0,6}}(?:涉案|犯罪|经手|的?[数金]额)|从(?:被告人)?{MARK}|{MARK}从体内"
)
_PARTNERS = lazy(rf"(?:伙同|[与和])(?:(?:(?:原审)?被告人|上诉人)?{MARK}、?)+")
_SETTLES = lazy(r"(?:数额|金额|数量|总价值)应?当?(?:认定|确定)?(?:[共合]?[计为是达共])*(?:人民币)?$")
_IN_PART = lazy(r"[该此不未]|[本第].?[起节笔]|部分|既遂|入户|分得|个人|所得|获利|其中|指控|[原一]审|原判")
_DISPUTED = lazy("(?:对于?|关于)[^，]{0,8}指控")
_CONVICTS = lazy(r"(?:构成|犯有?|应当?以)了?([\u4e00-\u9fff、（）×]{2,32}?罪)")
_THEREFORE = lazy(rf"(?:其|[^，。]{{0,12}}的?)行为[^。]{{0,120}}?{_CONVICTS.pattern}")
_CHARGES = lazy(r"行为[^，]{0,6}(?:触犯|构成)|应当?以[^，]{2,30}罪|追究[^，]{0,12}刑事责任")


class Figures:
    """Makes an `Amount` of a match in a discourse."""

    def __init__(self, discourse: Discourse) -> None:
        self.discourse = discourse
        self._told: set[tuple[Measure, float, Part]] = set()

    def amount(
        self,
        measure: Measure,
        value: float,
        found: re.Match[str],
        index: int,
        detail: str = "",
        *,
        personal: bool = False,
    ) -> Amount:
        discourse = self.discourse
        clause = discourse.clauses[index]
        before, after = discourse.around(found, index)
        told_before = (measure, value, clause.part) in self._told
        self._told.add((measure, value, clause.part))
        part, role = _part(clause), self._role(found, clause, before, after, told_before)
        if _settles(clause, before):
            part, role = Part.REASONING, Role.OVERALL
        elif clause.voice.below and measure in _ADDED_UP and role in (Role.SINGLE, Role.SHARE):
            role = Role.RECALLED  # the court below has told its story already
        personal = personal or part is Part.REASONING or role is Role.OVERALL or bool(_OWN.search(before))
        return Amount(
            measure,
            value,
            discourse.original(*found.span()),
            detail,
            self._owners(found, clause, personal=personal),
            part,
            self._topic(found, clause),
            clause.item,
            clause.episode,
            role,
            approximate=bool(
                re.search("[余多]", found[0]) or _ROUGH.search(before) or after.startswith("左右")
            ),
        )

    def _role(self, found: re.Match[str], clause: Clause, before: str, after: str, told_before: bool) -> Role:
        text, (start, end) = self.discourse.text, clause.sentence
        lead = re.split(r"[元克]", before)[-1]  # since the last figure
        opening = text[start : found.start()]
        recent = opening.rpartition("；")[2][-80:]
        # 其中甲参与盗窃二次，价值…: one defendant's whole, though a share of the case's.
        if (
            re.search(
                rf"{MARK}(?:参与|[^，]{{0,6}}涉案|[^，]{{0,4}}[数金]额|[^，]{{0,8}}作案.{{1,3}}[次起])",
                recent[-45:],
            )
            and not clause.item
        ):
            return Role.OVERALL
        share = _SHARE.search(recent)
        if re.search("中的(?:人民币|现金)?$", lead) and re.search("收受|所得|上述|赃款", lead):
            return Role.SHARE
        if share and not (share[0] != "其中" and _TOTAL.search(lead)) and "）" not in recent[share.end() :]:
            return Role.SHARE
        if opening.startswith("综上") or (
            clause.part is not Part.REASONING
            and _CHARGES.search(text, found.end(), min(end, found.end() + 150))
        ):
            return Role.OVERALL
        if _CONFESSED.search(lead) or (told_before and _POINTS_BACK.search(lead)):
            return Role.RECALLED
        if (
            _DETAILS_FOLLOW.search(text, found.end(), end + 14)
            or (_FIRST_ITEM.match(text, end) and not _ITEM.match(text, start))
            or (_ITEM.match(text, start) and re.match(r"[^，]{0,12}的(?:犯罪)?事实", after))
        ):
            return Role.HEAD
        return Role.TOTAL if _TOTAL.search(lead) else Role.SINGLE

    def _owners(self, found: re.Match[str], clause: Clause, *, personal: bool) -> tuple[str, ...]:
        """All who appear in the scene; for a personal figure, its subject and any partner."""
        if not personal:
            return tuple(self.discourse.actors.get(clause.scene, ()))
        opening = self.discourse.text[clause.sentence.start : found.start()]
        partners = "".join(_PARTNERS.findall(re.split("[元克；]|其中|单独|个人", opening)[-1]))
        return clause.subjects and tuple(
            dict.fromkeys(clause.subjects + self.discourse.marked.named(partners))
        )

    @cached_property
    def _scene_starts(self) -> dict[tuple[int, int], int]:
        return {clause.scene: clause.start for clause in reversed(self.discourse.clauses)}

    def _topic(self, found: re.Match[str], clause: Clause) -> str:
        if clause.part is Part.REASONING:
            return self._conviction(found, clause) or self._deed(found, clause)
        return clause.heading or self._deed(found, clause)

    def _conviction(self, found: re.Match[str], clause: Clause) -> str:
        """The one charge of which the figure's sentence, or the next, convicts."""
        text, end = self.discourse.text, clause.sentence.end
        convicts = _CONVICTS.search(text, found.end(), end) or _THEREFORE.match(text, end)
        # "…骗取…；…窃取…，分别构成诈骗罪、盗窃罪" is told apart by the deeds.
        several = convicts and text.startswith(tuple("、和及与"), convicts.end())
        return convicts[1] if convicts and not several and names_an_offence(convicts[1]) else ""

    def _deed(self, found: re.Match[str], clause: Clause) -> str:
        """The nearest in the clause, or else the last in the scene."""
        text = self.discourse.text
        deeds = (
            DEEDS.findall(text, clause.start, found.end())
            or DEEDS.findall(text, found.end(), clause.start + len(clause.text))[:1]
            or DEEDS.findall(text, max(self._scene_starts[clause.scene], found.start() - 600), found.start())
        )
        return deeds[-1] if deeds else ""


def _settles(clause: Clause, before: str) -> bool:
    """Whether the court says in so many words what the offence's amount is: 其犯罪数额应认定为…"""
    own_words = clause.part is Part.REASONING and not clause.voice.claim
    return own_words and bool(_SETTLES.search(before)) and not _IN_PART.search(before)


def _part(clause: Clause) -> Part:
    """A figure that a party puts forward in the reasoning is not the court's, unless it is accepted."""
    claim = clause.voice.claim
    if clause.part is Part.REASONING and (claim or clause.voice.weighs):
        upheld = claim and claim.accepted and claim.claimant != DEFENCE
        return Part.REASONING if upheld else Part.ARGUMENT
    if clause.part is Part.FINDINGS and _DISPUTED.match(clause.text):
        return Part.ARGUMENT
    return clause.part
