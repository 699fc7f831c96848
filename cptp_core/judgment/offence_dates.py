"""When the offences were committed, from the dates with which the facts tell them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from cptp_core.judgment.days import after
from cptp_core.judgment.discourse import Discourse
from cptp_core.judgment.facts import Part
from cptp_core.judgment.mentions import MARK
from cptp_core.judgment.model import Conviction, Defendant, Judgment
from cptp_core.judgment.offences import DEEDS
from cptp_core.text.dates import DateMention, find_dates
from cptp_core.text.patterns import lazy
from cptp_core.text.span import Span

_DEED = lazy(
    rf"(?:{DEEDS.pattern}|驾驶(?![证员人])|驾[车乘]|殴|[打砍捅刺撞致掐][^，。]{{0,12}}[伤死亡倒]|厮打|撕打|持[刀械]|冲突|争[执吵]|口角"
    r"|非法|违[反规法]|擅自|私自|伪造|变造|销售|出售|购买|生产|制造|运输|携带|藏|吸食|强[行迫制]|性关系|卖淫|威胁|利用|明知"
    r"|滥伐|砍伐|放火|点燃|开设|组织(?![下抓])|拒不|拖欠|冒充|谎称|虚[构报]|交易|送的|给予|卖[予与])"
)
_SEIZURE = lazy(r"(?:查获|缴获|搜出|查出)[^，。]{0,40}(?:毒品|冰毒|苯丙胺|海洛因|麻古|氯胺酮|枪)")
# In a clause with these words, the offence is only spoken of: 如实交代了受贿, 将挪用的公款归还.
_INQUIRY = (
    r"投案|[到归]案|传唤|讯问|(?:接受|进行)[^，]{0,20}询问|立案|交[代待]|供述|揭发|检举|线索|移送|涉嫌|一案|反贪|强制措施"
    r"|(?:[纪监]委|纪律检查委员会)(?!副?书记|[委常]委?员?)"
    r"|行政(?:处罚|拘留)|戒毒|(?<!未)(?<!不)(?:退[缴赃还赔出回]|[发归]还)|领取驾驶证|报案"
)
_OF_THE_INQUIRY = lazy(_INQUIRY)
_AFTERMATH = lazy(
    rf"{_INQUIRY}|抓获|自首|拘留|逮捕|取保|监视居住|羁押|鉴定|认定|赔[偿付]|谅解|和解|调解|上[交缴]|返还"
    r"|扣押|判[处决]|释放|刑满|缓刑|出生|生于|抢救|[出住入]院|起诉|上诉(?!人)|诉讼|处罚|追逃|留置|任命|成立|注册|投保|保险[期合单]|有效期"
    r"|具结|吊销|领证|取得[^，]{0,8}证|开除|偿还|支付[^，]{0,8}赔|笔录|申请|逃往|签订[^，]{0,12}保"
)
_AFTER_THE_EVENT = lazy(
    r"案发后|发生后|[到归]案后|另查|[又还再]查|审理(?:期间|过程)|诉讼(?:期间|过程)|曾因|因犯"
)
_TAKES_OFFICE = lazy(r"[^，]{0,24}(?:任(?![何意某])|聘|[进调]入[^，]{0,20}工作|开始在[^，]{0,30}工作)")
_DURING = lazy(r"期间|以来|利用")
_JOINED = lazy(r"[^，。]{0,12}?(?:至|到|、|和|及|[-—~])|，?[至到]")
_ACTOR = lazy(rf"{MARK}|被告|上诉人|嫌疑人")
_ONLY_ITS_CAUSE = lazy(  # 因盗窃被拘留
    r"[^，]{0,5}(?:因|犯|涉嫌|以)[^，]{0,20}，?[^，]{0,24}(?:被|立案|投案)"
)
_OF_THE_PERSON = lazy(r"出生|生于|判处|释放|任[命职]|担任")
_OPENING = lazy(r"指控|查明|认定[，：]|原[判审][^，]{0,4}认定|；")
_ASIDE = lazy(r"（[^（）]{0,80}）")
# A year alone may be part of a name: 申报2010年省级项目.
_LEADS_TO_A_TIME = lazy(rf"(?:[，。；：、.）于自从在至到及和罪明控实]|{MARK}|人|认定)$")
_GOES_ON_AS_A_TIME = lazy(r"[，、至到间起以期\-—~]")
_UNENDED = lazy(r"(?:[初底末]|左右|[上中下]旬){0,2}(?:(?P<until_found>至今|至案发|至被)|起|以来|开始)")
_ARREST = lazy(r"抓获|查获|投案|[到归]案|扭送|传唤")
_REACH = 240


@dataclass(frozen=True, slots=True)
class _Period:
    dates: list[DateMention]  # 2014年5月至2015年11月 is one period
    sentence: Span
    part: Part

    @property
    def first(self) -> date:
        return min(found.first for found in self.dates)

    @property
    def last(self) -> date:
        return max(found.last for found in self.dates)

    def around(self, text: str, reach: int = _REACH) -> tuple[str, str]:
        """The words before and after it in its sentence, without the opening formula or asides."""
        start, end = self.dates[0].span.start, self.dates[-1].span.end
        before = text[max(self.sentence.start, start - reach) : start]
        following = text[end : min(end + reach, self.sentence.end)]
        return _OPENING.split(_ASIDE.sub("", before))[-1], _ASIDE.sub("", following).partition("；")[0]


def offence_dates(discourse: Discourse, judgment: Judgment) -> tuple[date | None, date | None]:
    """The first and last day on which the offences can have been committed.

    Where no date is followed by words for a deed, the story's first is taken.
    """
    text, facts = discourse.text, discourse.marked.cleaned.locate(judgment.sections.facts or Span(0, 0))
    periods = list(_periods(discourse, facts))
    # A limit that comes before the first date told is taken as mistyped.
    latest = min((day for day in _limits(judgment) if periods and periods[0].first <= day), default=date.max)
    periods = [period for period in periods if period.dates[0].first <= latest]
    deeds = [period for period in periods if _dates_a_deed(text, period)]
    opening = [
        period for period in periods[:3] if not _OF_THE_PERSON.search("".join(period.around(text, 24)))
    ]
    told = [period for period in deeds if period.part is Part.FINDINGS] or deeds or opening[:1]
    if not told:
        return None, None
    last = _end(text, told) or _arrest(text, periods, judgment.defendants, max(p.first for p in told))
    return min(period.first for period in told), last and min(last, latest)


def _limits(judgment: Judgment) -> Iterator[date]:
    """The judgment, and the custody in which every defendant still is, unless one was serving a sentence."""
    if judgment.decided:
        yield judgment.decided
    people = judgment.defendants
    held = [p.restraints[-1].start for p in people if p.restraints and p.restraints[-1].kind == "custody"]
    serving = held and any(_may_be_serving(p.convictions[-1], max(held)) for p in people if p.convictions)
    if held and len(held) == len(people) and not serving:
        yield max(held)


def _may_be_serving(earlier: Conviction, day: date) -> bool:
    term, since = earlier.term, earlier.sentenced
    over = term and term.is_fixed and since and after(since, term.length) < day
    return not (earlier.released or earlier.probation or over)


def _end(text: str, told: Sequence[_Period]) -> date | None:
    """None where the offences run on: 至案发, or 2016年以来 with no deed dated after that."""
    marks = [(p, _UNENDED.match(text, p.dates[-1].span.end) if len(p.dates) == 1 else None) for p in told]
    if any(mark and mark["until_found"] for _, mark in marks):
        return None
    last = max((period.last for period, mark in marks if not mark), default=None)
    return last if last and all(period.first <= last for period in told) else None


def _arrest(text: str, periods: Sequence[_Period], people: Sequence[Defendant], since: date) -> date | None:
    """The arrest that ended them; None if the judgment does not date it."""
    arrests = [period.last for period in periods if _ARREST.search(period.around(text, 60)[1])]
    measures = [person.restraints[0].start for person in people if person.restraints]
    return min((day for day in (*arrests, *measures) if day >= since), default=None)


def _periods(discourse: Discourse, facts: Span) -> Iterator[_Period]:
    """Those in the accusation and the findings."""
    text = discourse.text
    sentences = dict.fromkeys(
        (c.sentence, c.part) for c in discourse.clauses if facts.start <= c.start < facts.end
    )
    dates = (found for found in find_dates(text, *facts) if _is_a_time(text, found.span))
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


def _is_a_time(text: str, span: Span) -> bool:
    if text[span.end - 1] != "年" or span.end - span.start > 5:
        return True
    led = not span.start or _LEADS_TO_A_TIME.search(text, max(span.start - 2, 0), span.start)
    return bool(led or _GOES_ON_AS_A_TIME.match(text, span.end) or text[span.start - 1] in "-—~")


def _dates_a_deed(text: str, period: _Period) -> bool:
    """Not an appointment, an earlier case, a step of this one, or what others did."""
    before, following = period.around(text)
    if "（" in before or _AFTER_THE_EVENT.search(before) or _AFTERMATH.search(before[-16:]):
        return False
    if not _ACTOR.search(before + following):
        return False
    if _SEIZURE.search(following):  # holding them is the deed
        return True
    deed = _DEED.search(following)
    if not deed or (_TAKES_OFFICE.match(following) and not _DURING.search(following)):
        return False
    clause = following.rfind("，", 0, deed.start()) + 1, (following + "，").find("，", deed.end())
    inquiry = _OF_THE_INQUIRY.search(following, *clause)
    if inquiry and not any(word in following[deed.end() : inquiry.start()] for word in "时后并"):
        return False
    later = _AFTERMATH.search(following) or _AFTER_THE_EVENT.search(following)
    return not later or not (
        later.start() < min(deed.start(), 60)
        or _ONLY_ITS_CAUSE.match(following, max(deed.start() - 6, 0), later.end())
    )
