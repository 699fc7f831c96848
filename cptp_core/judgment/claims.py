"""Whose words a clause gives, and whether the court accepts them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from cptp_core.judgment.facts import Part
from cptp_core.judgment.mentions import MARK
from cptp_core.text.patterns import lazy

DEFENCE, PROSECUTION, LOWER_COURT = "defence", "prosecution", "lower court"

_SAYS = (
    r"(?:提出|所提|认为|辩称|辩解|主张|关于|所称|发表|所持|有关|声称|称|提的|建议|请求"
    r"|要求|所作|以(?=被告|其|上诉)|辩护)"
)
_DEFENCE_CLAIMS = lazy(
    rf"(?:辩护人|律师|辩方)[^，；]{{0,40}}?{_SAYS}|辩称|所提|辩解(?:称|其|自己|认为|系|有|具有)|上诉(?:称|提出|理由[是为：])"
    rf"|(?:被告人|上诉人|{MARK}|^其|对其)(?:当庭|还|另|均)?(?:提出(?!犯意)|关于|认为|主张)|辩护意见[是为：]"
    r"|(?:辩护|辩解|上诉)(?:意见|理由|观点)|(?:关于|对于?).*的(?:意见|辩解|问题|理由)|^(?:另|还|但|并)?(?:提出|关于)"
)
_PROSECUTION_CLAIMS = lazy(
    r"(?:公诉机关|公诉人|检察机关|检察院|检察员|抗诉机关|起诉书)[^，；]{0,8}?(?:提出|所提|认为|关于|指控|认定|建议)"
)
_CLAIM_ENDS = lazy(r"(?:意见|辩解|理由|观点|请求|主张|问题|一节|建议|指控|辩护|辩称)(?:等|中)?[”，；。]+$")
_COURT_SPEAKS = lazy(
    r"^(?:但|对此)?(?:经(?:本院|庭审)?(?:审理|审|核)?查|本院(?:经审[理查])?认为|审理认为|合议庭认为|鉴于|综上)"
)
_REFUSES = lazy(
    r"不(?:予|能|应|宜|作)?以?(?:采纳|采信|支持|成立|认可|确认)|不予以?(?:认定|考虑)|[无难][法以](?:采信|采纳|成立|支持)|驳回|不当[，。]"
    r"|(?:事实|法律|规定|证据|情况)[^，]{0,3}(?:不相?符|相悖)|于法(?:无据|不符|相悖)|(?:没有|缺乏|无)[^，]{0,8}[依根]据|[依理证]据不(?:足|充分)"
)
_ACCEPTS = lazy(
    r"采纳|采信|予以?(?:支持|确认|认定|认可)|本院支持|成立[，。；]|属实|相符|事实一致|有理[，。；]|予以?(?:考虑|考量|采[用取])|于法有据|符合[^，]{0,8}(?:事实|法律)"
)
_OTHER_POINTS = lazy(r"其[他余它][^，]{0,8}(?:意见|理由|辩解)|部分(?:予以)?(?:采纳|成立)|合理部分")
_PATIENCE = 40  # clauses that the court may spend on a claim before it answers


@dataclass(slots=True)
class Claim:
    claimant: str
    accepted: bool | None = None  # None while the court has not answered


@dataclass(frozen=True, slots=True)
class Voice:
    claim: Claim | None = None  # that the clause puts forward
    weighs: Claim | None = None  # that the court is discussing in it
    below: bool = False  # the reasoning or the verdict of the court below


_COURT = Voice()


def voices(sentences: list[list[str]], roles: list[tuple[Part, str]]) -> Iterator[Voice]:
    """A voice for each clause. A claim has its answer only when the iteration is over."""
    claim, age, previous = None, 0, None
    for clauses, (part, speaker) in zip(sentences, roles, strict=True):
        if part is not previous:  # the reasoning opens with the conviction, not with an answer
            claim, previous = None, part
        if part not in (Part.REASONING, Part.ARGUMENT):
            party = Claim(speaker) if speaker in (DEFENCE, PROSECUTION) else None
            yield from [Voice(party, below=speaker == LOWER_COURT)] * len(clauses)
            continue
        stating = part is Part.ARGUMENT
        if stating:
            claim = Claim(DEFENCE)
        for words in clauses:
            claimant = _claimant(words)
            if _COURT_SPEAKS.match(words) and not claimant:
                stating = False
            # "该辩护意见不予采纳" points back to a claim; it makes no new one.
            refers = (
                claim
                and not stating
                and re.search(r"该|此|上述|这|相[关应]|故|^(?:其|辩护)[^，]{0,6}意见", words)
            )
            if claimant and not stating and not (refers and claim and claim.accepted is None):
                claim, stating, age = Claim(claimant), True, 0
            elif claimant and stating and claim and claim.claimant != claimant and part is Part.REASONING:
                claim, age = Claim(claimant), 0
            answer = _answer(words) if claim else None
            yield Voice(claim) if stating else Voice(weighs=claim) if claim else _COURT
            if stating and part is Part.REASONING and _CLAIM_ENDS.search(words):
                stating = False
            age += 1
            if claim and _OTHER_POINTS.search(words) and not stating:
                claim = None
            elif claim and answer is not None and (not stating or _rules_on_claim(words)):
                claim.accepted = answer
                claim, stating = None, False
            elif age > _PATIENCE and not stating:
                claim = None


def _claimant(words: str) -> str:
    if _PROSECUTION_CLAIMS.search(words) and "辩" not in words:
        return PROSECUTION
    return DEFENCE if _DEFENCE_CLAIMS.search(words) else ""


def _answer(words: str) -> bool | None:
    return False if _REFUSES.search(words) else True if _ACCEPTS.search(words) else None


def _rules_on_claim(words: str) -> bool:
    """Whether words of assent or refusal in the midst of a claim are the court's."""
    return bool(
        re.search(r"采纳|采信|支持|本院|意见|辩解|理由|观点|罪名|指控|经查|查明|事实[不相]|属实", words)
    )
