"""What each sentence of the facts is: an accusation, an argument, evidence, or the findings that stand."""

import re

from cptp_core.judgment.claims import DEFENCE, LOWER_COURT, PROSECUTION
from cptp_core.judgment.facts import Part
from cptp_core.judgment.mentions import MARK
from cptp_core.judgment.outline import ADDS, DATE, ITEM
from cptp_core.text.patterns import lazy

_NARRATION = lazy(rf"(?:^|[：；])(?:{ITEM}[^，。；]{{0,40}}?)?{ITEM}(?:被告人{MARK})?[于在自]?{DATE}")
_HEADING = lazy(rf"{ITEM}(?:关于)?[^，。；：]{{0,30}}?(?:罪|事实|部分)(?:：|。|{ITEM}|{DATE}|被告人)")
_NEXT_OFFENCE = lazy(
    rf"[二三四五六七八九十]、被告人{MARK}(?![^，]{{0,8}}(?:[的犯]|辩解|辩称|提[交供出]))[^：]{{20}}"
)

_FINDS = lazy(
    r"(?:审理|庭审|本院|[二再]审|^经)(?:后|依法)?(?:查明|认定(?=[，：]))|(?:原判|原审|一审|判决|法院)(?:经审理)?(?:认定|查明)(?!的)"
)
_ACCUSES = lazy(
    r"(?:检察院|机关|起诉书|自诉人.{0,6})[^，。对]{0,40}?(?:指控|诉称|控诉)(?![的其]|犯罪|事实|罪名)|^指控"
)
_AGREES = lazy(
    r"(?:与|同).{0,25}(?:指控|原判|[一原]审|起诉).{0,20}?(?<!不)(?:一致|相同|相符|无异)"
    r"|(?:指控|原判|[一原]审).{0,40}事实.{0,4}(?:清楚|属实|正确|成立)"
)
_PROSECUTOR_ARGUES = lazy(
    r"(?:公诉机关|检察院|检察机关|公诉人|检察员|该院)[^，。]{0,6}(?:认为|提出|建议|意见)|抗诉"
)
_LOWER_COURT_REASONS = lazy(r"(?:原判|原审|一审|法院)(?:法院|判决)?(?:经?审理)?认为")
_DEFENCE_ARGUES = lazy(
    r"辩称|辩解(?:称|：|，?[其自]|认为|意见|理由)|辩护(?:意见|称|观点)|(?:辩护人|值班律师)(?![^，。]*(?:异议|提[供交]|出示))"
    r"|上诉(?:称|理由|提出|意见|认为)|提出上诉|原告人[^，。]{0,40}(?:诉称|要求|请求|诉请)|代理人[^，。]{0,20}(?:提出|认为|意见)"
)
_PROVES = lazy(
    r"(?:[上前]述|以上|该|本[起节案]).{0,12}(?:事实|指控|证据).{0,200}(?:证据|证实|证明|佐证|为证|证言)"
    r"|(?:下列|以下|如下)[^，。]{0,20}证据|证据(?:如下|有|：)|(?:提供|提交|出示|宣读|列举)了.{0,200}(?:证据|证言)"
    rf"|^{ITEM}(?:书证|物证|证人|[^，。]{{0,30}}(?:证言|陈述|供述|笔录|证实))|^证人.{{0,12}}证[言实明]"
    r"|^[^，。]{0,30}(?:证言|陈述|供述|笔录)[，：]?证[实明]|^[^“”\"：]*(?<![自忘])我(?![国省市县区院局方])"
)
_SIGN_OF_PROOF = lazy("[证述录我]")  # in every match of the last, and quicker to seek
_PROOF_GOES_ON = lazy(r"(?:下列|以下|如下)[^，。]{0,20}证据|证据(?:如下|：)|：" + f"{ITEM}|：$|^{ITEM}|^证人")
_PROOF_ENDS = lazy(r"(?:足以认定|予以(?:确认|采信|认定|采纳))。$")
_TESTIMONY = lazy(r"证[实明言]|我(?![国省市县区院局])|(?<!如实)供述|陈述|笔录")


def parts_of(sentences: list[str]) -> list[tuple[Part, str]]:
    """Each sentence's part, and the party whose words it gives.

    The story may be told several times: by the prosecution, the court below and this court. The last
    full telling stands; where the court only agrees with the one before, that one does.
    """
    rows: list[tuple[Part, str, int]] = []
    part, speaker, teller, telling, proof_open = Part.FINDINGS, "", "", 0, False
    full = {0}
    agreeing: set[int] = set()
    for sentence in sentences:
        opening = sentence[:70]
        argues = _DEFENCE_ARGUES.search(opening)
        finds = _FINDS.search(opening)
        proves = _PROVES.search(sentence) if _SIGN_OF_PROOF.search(sentence) else None
        if ADDS.match(opening) and not (part is Part.ARGUMENT and opening.startswith("综上")):
            part, speaker, proof_open = Part.FINDINGS, teller if opening.startswith("综上") else "", False
        elif finds and not (argues and argues.start() < finds.start()) and not _is_exhibit(part, sentence):
            part, speaker, teller, telling, proof_open = Part.FINDINGS, "", "", telling + 1, False
            if _AGREES.search(sentence[:150]):
                agreeing.add(telling)
        elif _LOWER_COURT_REASONS.search(opening) and not argues:
            part, speaker, proof_open = Part.FINDINGS, LOWER_COURT, False
        elif (
            argues
            and not (proof_open and re.search("供述[与和及、]?辩解", opening))
            and not (proves and proves.start() < argues.start())
        ):
            part, speaker, proof_open = Part.ARGUMENT, DEFENCE, False
        elif _PROSECUTOR_ARGUES.search(opening):
            part, speaker, proof_open = Part.FINDINGS, PROSECUTION, False
        elif _ACCUSES.search(opening) and not _opens_with(proves) and "异议" not in sentence:
            part, speaker, proof_open = Part.FINDINGS, PROSECUTION, False
            teller = PROSECUTION if telling == 0 else teller
        elif proves and not _NARRATION.match(sentence):
            part, speaker = Part.EVIDENCE, ""
            proof_open = bool(_PROOF_GOES_ON.search(sentence)) or (proof_open and "上述" not in opening)
        elif part is Part.EVIDENCE and (
            _resumes(sentence) if proof_open else not _TESTIMONY.search(sentence)
        ):
            part, speaker, proof_open = Part.FINDINGS, teller, False
        elif part is Part.ARGUMENT and opening.startswith("经查"):
            part, speaker = Part.FINDINGS, ""
        if _PROOF_ENDS.search(sentence):
            proof_open = False
        if part is Part.FINDINGS and telling not in agreeing and re.search(DATE, sentence):
            full.add(telling)
        rows.append((part, speaker, telling))
    stands = max(full)
    return [
        (Part.ALLEGED if part is Part.FINDINGS and telling < stands else part, speaker)
        for part, speaker, telling in rows
    ]


def _is_exhibit(part: Part, sentence: str) -> bool:
    """Whether a finding is an earlier judgment's, quoted as an exhibit."""
    return part is Part.EVIDENCE and bool(re.match(ITEM, sentence))


def _opens_with(proves: re.Match[str] | None) -> bool:
    return proves is not None and proves.start() < 70


def _resumes(sentence: str) -> bool:
    """Whether the story goes on here, after the exhibits for its last episode."""
    opens = _NARRATION.match(sentence) or _HEADING.match(sentence) or _NEXT_OFFENCE.match(sentence)
    return bool(opens) and not _TESTIMONY.search(sentence)
