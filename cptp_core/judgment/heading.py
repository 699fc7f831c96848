"""What a document says of itself: its kind, court, number and date."""

import re
from datetime import date

from cptp_core.judgment.model import Kind
from cptp_core.judgment.sections import Layout
from cptp_core.text.dates import DATE, parse_date
from cptp_core.text.patterns import lazy

_CAPTION_ENDS = lazy(r"公诉机关|抗诉机关|自诉人|被告人|上诉人|原告|罪犯|申请人|申诉人|：你")
_TITLE = lazy(r"(刑事(?:附带民事)?(?:公益诉讼)?|民事|行政|执行|赔偿)?(判决|裁定|调解|决定|通知|起诉|建议)书")
_COURT = lazy(r"[\u4e00-\u9fff*×X]{2,40}?(?:人民|运输|运输中级|军事|海事)法院")
_BEFORE_THE_COURT = lazy(r"^.*(?:[决定解知]书|中华人民共和国|[审理]法院)")
CASE_NUMBER = lazy(r"[（\[〔【](?:19|20)\d\d[）\]〕】][^，。；：]{1,24}?[\d*×X]号(?:之[一二三])?")
_ON_APPEAL = lazy(r"上诉人|原公诉机关|抗诉机关|原审被告|不服[^。]{0,60}提[出起]上诉|提[出起]抗诉")
_TRIED_AGAIN = lazy(r"发回[^。]{0,20}重")
_PROSECUTED = lazy(r"向本院提起(?:公诉|控诉|自诉)")
_SERVING = lazy(r"对?罪犯[^。]{0,40}(?:减去|减为|减刑|假释|收监|监外执行)|^(?:将|撤销)[^。]{0,80}罪犯")
_INDICTS = lazy(r"提起公诉，请依法判处。?此致")
_CRIMINAL = lazy(
    r"被告人|犯罪|公诉|刑事|嫌疑人|公安|民警|被害人|盗|窃|骗|抢|毒|醉|[轻重]伤|贿|贪污|挪用|肇事|殴打|赌"
)
_CRIMINAL_CASE = lazy(r"被告人|公诉|刑[事初终]")
_CIVIL_PARTY = lazy(r"原告(?!人)|被告(?!人|单位)|被上诉人|被执行人|被申请人")
_SIGNED = lazy(rf"(?:审判[长员]|陪审员|检察[员官])[^，。；]{{0,80}}?({DATE})")
_DATED = lazy(rf"({DATE})(?:（院印）|本件与|法官助理|代?理?书记员|$)")


def kind_of(text: str, layout: Layout) -> Kind:
    """By the title and the parties. Whether a sentence is really there is for the verdict to say."""
    heading = text[: layout.parties.end or min(layout.reasoning.start, 1500)]
    title = _TITLE.search(_caption(text))
    branch, form = title.groups("") if title else ("", "")
    civil = _CIVIL_PARTY.search(heading) and not _CRIMINAL_CASE.search(heading)
    if (
        (branch and not branch.startswith("刑") and "刑" not in _caption(text))
        or civil
        or not _CRIMINAL.search(text)
    ):
        return Kind.NOT_CRIMINAL
    if form in ("起诉", "建议") or (not layout.has_verdict and _INDICTS.search(text)):
        return Kind.INDICTMENT
    verdict = layout.verdict.of(text)
    if form in ("调解", "决定", "通知") or (
        form != "判决" and _SERVING.search(verdict[:300]) and "被告人" not in verdict
    ):
        return Kind.OTHER_CRIMINAL
    if _is_on_appeal(heading, case_number_of(text) or "") and (form or layout.has_verdict):
        return Kind.SECOND_INSTANCE
    if form == "裁定" or text.endswith("裁定如下", 0, layout.reasoning.end + 4):
        return Kind.OTHER_CRIMINAL
    return Kind.FIRST_INSTANCE if form or layout.has_verdict else Kind.FACTS


def _is_on_appeal(heading: str, case_number: str) -> bool:
    """A first instance speaks of an appeal too, after a remand or in an agent's powers."""
    if re.search("刑[更执申监]", case_number) or ("初" in case_number and "再" not in case_number):
        return False
    tried_again = _TRIED_AGAIN.search(heading) and _PROSECUTED.search(heading)
    return "终" in case_number or bool(_ON_APPEAL.search(heading) and not tried_again)


def court_of(text: str) -> str | None:
    found = _COURT.search(CASE_NUMBER.sub("。", _caption(text)))
    return _BEFORE_THE_COURT.sub("", found[0]) if found else None


def case_number_of(text: str) -> str | None:
    found = CASE_NUMBER.search(_caption(text))
    return found[0] if found else None


def date_of(text: str, layout: Layout) -> date | None:
    """The date under the signatures."""
    start = layout.verdict.end if layout.has_verdict else layout.reasoning.start
    found = _SIGNED.search(text, start) or _DATED.search(text, start)
    return parse_date(found[1]) if found else None


def _caption(text: str) -> str:
    """The lines above the parties."""
    title = _TITLE.search(text, 0, 80)  # a database's own title may name the defendant
    end = _CAPTION_ENDS.search(text, title.end() if title and "。" not in text[: title.end()] else 0, 400)
    return text[: end.start() if end else 120]
