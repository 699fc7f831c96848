"""The dead and the injured: as a count (致二人轻伤), or victim by victim."""

import re
from dataclasses import replace

from cptp_core.judgment.discourse import Discourse
from cptp_core.judgment.facts import Amount, Measure, Role
from cptp_core.judgment.figures import Figures
from cptp_core.judgment.mentions import FULL_NAME, INITIALLED_NAME, MARK, MASKED_NAME, ORDINAL
from cptp_core.text.numerals import parse_number
from cptp_core.text.patterns import lazy

_MEASURES = {
    "重伤": Measure.SERIOUS_INJURIES,
    "轻伤": Measure.MINOR_INJURIES,
    "轻微伤": Measure.SLIGHT_INJURIES,
}
_COUNT = r"(?:[一二两三四五六七八九十]{1,3}|(?<![某\d])\d{1,3})"
_HARM = lazy(
    r"(?=[\d一二两三四五六七八九十重轻死身溺致丧杀])(?:"  # passes quickly over other characters
    rf"(?:(?P<count>{_COUNT})(?:人|名[\u4e00-\u9fff]{{2,4}}?|被害人)(?:当场|受|被打成|达?到?|构成|身体)?)?"
    r"(?:(?P<grade_before>[一二12])级)?(?P<harm>重伤|轻伤|轻微伤|死亡|[身溺]亡|致死|丧生|杀死)(?!害)"
    rf"(?:（?(?P<grade>[一二12ⅠⅡ壹贰])级）?)?(?:(?P<count_after>{_COUNT})人(?![重轻死受]))?"
    rf"|(?P<dead>{_COUNT})死(?=[、，]?(?:{_COUNT}|多)[重轻]?伤|的))",
    keys="伤 死 亡 丧生",
)
_NOT_A_HARM = lazy(
    r"赔偿|证明|医学|原因|时间|注销|通知|补偿|抚恤|伤残|记录|以上|以下|标准|鉴定[书标]|的?(?:可能|危险)|罪|的，"
    r"|(?:、死亡)?或者?使"  # the statute's own words
)
_DID_NOT_HAPPEN = lazy(
    r"(?:未|不(?![治幸慎])|没有)[达构够致造属]?[^，]{0,4}$|可能|足以|如果|扬言|威胁|声称|欲|想|(?<![主重次])要|企图|意图|谎称"
    r"|因病|本人[亦也]|同案[人犯][^，致将]*$|《[^》]*$|放任|明知|预见"
)
_SEVERAL = lazy(
    rf"(?<!第)({_COUNT})(?:人|名|[被受]害人)[^，致造]{{0,10}}(?:损伤|伤情|伤势|所受|均)[^，致造]{{0,10}}$"
)
_DIED_SINCE = lazy("[已现（]$")  # 张某（已死亡）
_VICTIM = lazy(rf"(?:[被受]害人|死者|伤者|原告人|行人|乘车?[人客]|民警)({MASKED_NAME}|{FULL_NAME})")
_SOMEONE = lazy(
    rf"(?>[\u4e00-\u9fff]某(?![某和及与等的之])[\u4e00-\u9fff](?=、|的|[二两三]人)|{MASKED_NAME}|{INITIALLED_NAME}|(?![的在于至到往人])[\u4e00-\u9fff](?:某{{1,2}}[{ORDINAL}]?|\*[{ORDINAL}]))"
    rf"(?![^，]{{0,4}}(?:医院|诊所|分局)|[村镇乡县区市路街]|他人|公司)|{MARK}"
)
# A defendant is the one hurt in "被告人甲的损伤为轻微伤", but not in "被告人甲致人轻伤".
_OWN_INJURY = lazy(
    r"[^，致造将打]{0,12}(?:伤情|损伤|之伤|的伤|所受|构成轻|[为系属]轻|受[轻重])|(?:本人|亦|也)?受?$"
)
_BODY = lazy("^[左右]|[部侧]$")  # 死者左腰部
_AND = lazy("[、和及与](?:被害人)?")
_GRADES = dict.fromkeys("一1Ⅰ壹", "一级") | dict.fromkeys("二2Ⅱ贰", "二级")


def find_casualties(figures: Figures) -> list[Amount]:
    discourse = figures.discourse
    named = None
    harms, defendants_own = [], []
    for found, index in discourse.find(_HARM):
        before, after = discourse.around(found, index)
        measure = _MEASURES.get(found["harm"], Measure.DEATHS)
        if _NOT_A_HARM.match(after) or _DID_NOT_HAPPEN.search(before):
            continue
        if measure is Measure.DEATHS and _DIED_SINCE.search(before):
            continue
        graded = measure in (Measure.SERIOUS_INJURIES, Measure.MINOR_INJURIES)
        grade = _GRADES.get(found["grade"] or found["grade_before"], "") if graded else ""
        listed = _SEVERAL.search(before)
        count = parse_number(
            found["count"] or found["count_after"] or found["dead"] or (listed[1] if listed else "")
        )
        amount = replace(figures.amount(measure, 1, found, index, grade), role=Role.SINGLE)
        if count:
            harms.append(replace(amount, value=count, role=Role.TOTAL))
            continue
        named = named or _named_victims(discourse)
        for victim in _victims(discourse, named, index, before + after * (found["harm"] == "杀死")):
            if not re.match(MARK, victim):
                harms.append(replace(amount, victim=victim))
            elif re.search(MARK, before) and not re.search("被告人|上诉人|本人", before):
                defendants_own.append(amount)
    # With nobody else hurt, this is a victim whose masked name is the defendant's.
    return harms or defendants_own


def _named_victims(discourse: Discourse) -> re.Pattern[str]:
    """A pattern for the full names of those who are called victims."""
    text = discourse.text
    named = set()
    for name in {found[1] for found, _ in discourse.find(_VICTIM)}:
        if not re.fullmatch(MASKED_NAME, name):
            name = name if text.count(name) > max(0.7 * text.count(name[:2]), 1) else name[:2]
            if text.count(name) > 1 and not _BODY.search(name):
                named.add(name)
    return re.compile("|".join(sorted(named, key=lambda n: (-len(n), n))[:200]) or "(?!)")


def _people(words: str, victims: re.Pattern[str]) -> list[re.Match[str]]:
    """Anyone who may have been hurt, in order."""
    people: list[re.Match[str]] = []
    for name in sorted([*_SOMEONE.finditer(words), *victims.finditer(words)], key=re.Match.start):
        if not people or name.start() >= people[-1].end():
            people.append(name)
    return people


def _victims(discourse: Discourse, full_names: re.Pattern[str], index: int, opening: str) -> list[str]:
    """The last people named before a harm; "" if there is none."""
    for words in (opening, *(clause.text for clause in discourse.earlier(index, 6))):
        named = _people(words, full_names)
        if named and re.match(MARK, named[-1][0]) and not _OWN_INJURY.match(words, named[-1].end()):
            named = [name for name in named if not re.match(MARK, name[0])]
        if named:
            victims = [named.pop()]
            while named and _AND.fullmatch(words, named[-1].end(), victims[-1].start()):
                victims.append(named.pop())
            return [victim[0] for victim in reversed(victims)]
    return [""]
