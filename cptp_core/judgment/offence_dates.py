"""When the offences were committed, from the dates with which the facts tell them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from cptp_core.judgment.discourse import Discourse
from cptp_core.judgment.facts import Part
from cptp_core.judgment.mentions import MARK
from cptp_core.judgment.offences import DEEDS
from cptp_core.text.dates import DateMention, find_dates
from cptp_core.text.patterns import lazy
from cptp_core.text.span import Span

_DEED = lazy(
    rf"{DEEDS.pattern}|驾驶(?![证员人])|驾[车乘]|殴|[打砍捅刺撞致掐][^，。]{{0,12}}[伤死亡倒]|厮打|撕打|杀|持[刀械]|冲突|争[执吵]|口角"
    r"|非法|违[反规法]|擅自|私自|伪造|变造|销售|出售|购买|生产|制造|运输|携带|藏|吸食|强[奸行迫制]|猥亵|性关系|卖淫|拘禁|威胁|利用|明知"
    r"|滥伐|砍伐|放火|点燃|开设|组织(?![下抓])|拒不|拖欠|冒充|谎称|虚[构报]|交易|送的|给予"
)
_AFTERMATH = lazy(
    r"抓获|投案|[到归]案|自首|传唤|讯问|拘留|逮捕|取保|监视居住|羁押|立案|鉴定|认定|赔[偿付]|谅解|和解|调解|退[缴赃还赔出回]|上[交缴]|[发归返]还"
    r"|扣押|判[处决]|释放|刑满|缓刑|出生|生于|抢救|[出住入]院|起诉|上诉|诉讼|处罚|戒毒|追逃|留置|交代|供述|任命|成立|注册|投保|保险[期合单]|有效期|具结|吊销|领证|取得[^，]{0,8}证|开除|偿还|支付[^，]{0,8}赔|笔录|申请|逃往|签订[^，]{0,12}保"
)
_AFTER_THE_EVENT = lazy(
    r"案发后|发生后|[到归]案后|另查|[又还再]查|审理(?:期间|过程)|诉讼(?:期间|过程)|曾因|因犯"
)
_TAKES_OFFICE = lazy(r"[^，]{0,24}[任聘]")
_DURING = lazy(r"期间|以来|利用")
_JOINED = lazy(r"[^，。]{0,12}?(?:至|到|、|和|及|[-—~])|，?[至到]")
_ACTOR = lazy(rf"{MARK}|被告|上诉人|嫌疑人")
_ONLY_ITS_CAUSE = lazy(
    r"[^，]{0,5}(?:因|犯|涉嫌|以)[^，]{0,20}，?[^，]{0,24}(?:被|立案|投案)"
)  # 因盗窃被拘留
_OF_THE_PERSON = lazy(r"出生|生于|判处|释放|任[命职]|担任")
_OPENING = lazy(r"指控|查明|认定[，：]|；")
_ASIDE = lazy(r"（[^（）]{0,80}）")
_REACH = 240


def offence_dates(
    discourse: Discourse, facts: Span | None, limits: Sequence[date]
) -> tuple[date, date] | tuple[None, None]:
    """The first and last day on which the offences can have been committed.

    No offence is after any of `limits`, but one before the first date told is taken as mistyped.
    Where no date is followed by words for a deed, the story's first is taken.
    """
    text = discourse.text
    periods = list(_periods(discourse, discourse.marked.cleaned.locate(facts or Span(0, 0))))
    latest = min(
        (limit for limit in limits if periods and periods[0].dates[0].first <= limit), default=date.max
    )
    periods = [period for period in periods if period.dates[0].first <= latest]
    deeds = [period for period in periods if _dates_a_deed(text, period)]
    opening = [
        period for period in periods[:3] if not _OF_THE_PERSON.search("".join(period.around(text, 24)))
    ]
    told = [period for period in deeds if period.part is Part.FINDINGS] or deeds or opening[:1]
    dates = [found for period in told for found in period.dates]
    if not dates:
        return None, None
    return min(d.first for d in dates), min(max(d.last for d in dates), latest)


@dataclass(frozen=True, slots=True)
class _Period:
    dates: list[DateMention]  # 2014年5月至2015年11月 is one period
    sentence: Span
    part: Part

    def around(self, text: str, reach: int = _REACH) -> tuple[str, str]:
        """The words before and after it in its sentence, without the opening formula or asides."""
        start, end = self.dates[0].span.start, self.dates[-1].span.end
        before = text[max(self.sentence.start, start - reach) : start]
        after = text[end : min(end + reach, self.sentence.end)]
        return _OPENING.split(_ASIDE.sub("", before))[-1], _ASIDE.sub("", after).partition("；")[0]


def _periods(discourse: Discourse, facts: Span) -> Iterator[_Period]:
    """Those in the accusation and the findings."""
    text = discourse.text
    sentences = dict.fromkeys(
        (c.sentence, c.part) for c in discourse.clauses if facts.start <= c.start < facts.end
    )
    dates = find_dates(text, *facts)
    mention = next(dates, None)
    for sentence, part in sentences:
        periods: list[_Period] = []
        while mention and mention.span.start < sentence.end:
            if periods and _JOINED.fullmatch(text, periods[-1].dates[-1].span.end, mention.span.start):
                periods[-1].dates.append(mention)
            else:
                periods.append(_Period([mention], sentence, part))
            mention = next(dates, None)
        if part in (Part.FINDINGS, Part.ALLEGED):
            yield from periods


def _dates_a_deed(text: str, period: _Period) -> bool:
    """Not an appointment, an earlier case, a step of this one, or what others did."""
    before, after = period.around(text)
    deed, later = _DEED.search(after), _AFTERMATH.search(after) or _AFTER_THE_EVENT.search(after)
    if not deed or "（" in before or _AFTER_THE_EVENT.search(before) or _AFTERMATH.search(before[-16:]):
        return False
    if _TAKES_OFFICE.match(after) and not _DURING.search(after):
        return False
    if later and (
        later.start() < min(deed.start(), 60)
        or _ONLY_ITS_CAUSE.match(after, max(deed.start() - 6, 0), later.end())
    ):
        return False
    return bool(_ACTOR.search(before + after))
