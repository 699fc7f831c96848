"""What a document says of itself: its kind, court, number and date."""

import re
from datetime import date

from cptp_core.judgment.model import Kind
from cptp_core.judgment.sections import Layout
from cptp_core.text.dates import DATE, parse_date

_CAPTION_ENDS = re.compile(r"公诉机关|抗诉机关|自诉人|被告人|上诉人|原告|罪犯|申请人|申诉人")
_COURT = re.compile(r"[\u4e00-\u9fff*×X]{2,30}?(?:人民|运输|运输中级|军事|海事)法院")
_TITLE = re.compile(r"^.*(?:判决书|裁定书|调解书|通知书|中华人民共和国)")
_CASE_NUMBER = re.compile(r"[（\[〔【](?:19|20)\d\d[）\]〕】][^，。；：]{1,24}?[\d*×X]号(?:之[一二三])?")
_NOT_CRIMINAL = re.compile(
    r"(?<!附带)(?:民事|行政|执行|赔偿)(?:判决|裁定|调解|决定)书|[民行执](?:初|终|申|再)字?第?\d"
)
_ON_APPEAL = re.compile(r"上诉人|原公诉机关|抗诉机关|原审被告|提[出起](?:上诉|抗诉)")
_AFTER_TRIAL = re.compile(r"刑[更执申监]|减刑|假释|驳回申诉|通知书|申诉人")
_RETRIAL = re.compile(r"发回(?:本院)?重[审新]|发回[^。]{0,20}重")
_PROSECUTED = re.compile(r"向本院提起(?:公诉|控诉|自诉)")
_INDICTMENT = re.compile(r"起诉书|量刑建议书")
_CRIMINAL = re.compile(r"被告人|犯罪|公诉|刑事|嫌疑人|公安|民警|被害人|盗|窃|骗|抢|毒|醉|[轻重]伤|贿")
_CIVIL = re.compile(r"原告(?!人)|被告(?!人|单位)|被上诉人|被执行人|被申请人")
_SIGNED = re.compile(rf"(?:审判[长员]|陪审员|检察[员官])[^，。；]{{0,80}}?({DATE})")
_DATED = re.compile(rf"({DATE})(?:（院印）|本件与|法官助理|代?理?书记员|$)")


def caption(text: str) -> str:
    """The lines above the parties."""
    end = _CAPTION_ENDS.search(text, 0, 400)
    return text[: end.start() if end else 120]


def kind_of(text: str, layout: Layout) -> Kind:
    """By the heading. Whether a sentence is really there is for the verdict to say."""
    title, heading = caption(text), text[: layout.parties.end or 1500]
    if _NOT_CRIMINAL.search(title) and "刑" not in title:
        return Kind.NOT_CRIMINAL
    if not _CRIMINAL.search(text) or (
        _CIVIL.search(heading) and not re.search("被告人|公诉|刑[事初终]", heading)
    ):
        return Kind.NOT_CRIMINAL
    has_verdict = layout.verdict.start < layout.verdict.end
    if not has_verdict and (_INDICTMENT.search(title) or re.search("提起公诉，请依法判处。?此致", text)):
        return Kind.INDICTMENT
    if _AFTER_TRIAL.search(title) and "刑终" not in title and "判决书" not in title:
        return Kind.OTHER_CRIMINAL
    if not has_verdict:
        return Kind.OTHER_CRIMINAL if re.search("[裁决]定书|调解书", title) else Kind.FACTS
    if _ON_APPEAL.search(heading) and not (_RETRIAL.search(heading) and _PROSECUTED.search(heading)):
        return Kind.SECOND_INSTANCE
    return Kind.FIRST_INSTANCE


def court_of(text: str) -> str | None:
    for courts in _COURT.finditer(_CASE_NUMBER.sub("。", caption(text))):
        return _TITLE.sub("", courts[0])
    return None


def case_number_of(text: str) -> str | None:
    found = _CASE_NUMBER.search(caption(text))
    return found[0] if found else None


def date_of(text: str, layout: Layout) -> date | None:
    """The date under the signatures."""
    start = layout.closing.start if layout.verdict.start < layout.verdict.end else layout.reasoning.start
    found = _SIGNED.search(text, start) or _DATED.search(text, start)
    return parse_date(found[1]) if found else None
