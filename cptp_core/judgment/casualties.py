"""The dead and the injured: as a count (致二人轻伤), or victim by victim."""

import re
from collections.abc import Iterator
from dataclasses import replace

from cptp_core.judgment.discourse import Discourse
from cptp_core.judgment.facts import Amount, Measure, Role
from cptp_core.judgment.figures import Figures
from cptp_core.judgment.mentions import FULL_NAME, MARK, MASKED_NAME
from cptp_core.text.numerals import parse_number

_MEASURES = {
    "重伤": Measure.SERIOUS_INJURIES,
    "轻伤": Measure.MINOR_INJURIES,
    "轻微伤": Measure.SLIGHT_INJURIES,
}
_COUNT = r"(?:[一二两三四五六七八九十]{1,3}|(?<![某\d])\d{1,3})"
_HARM = re.compile(
    rf"(?:(?P<count>{_COUNT})(?:人|名[\u4e00-\u9fff]{{2,4}}?|被害人)(?:当场|受|被打成|达?到?|构成|身体)?)?"
    r"(?:(?P<grade_before>[一二12])级)?(?P<harm>重伤|轻伤|轻微伤|死亡|身亡|杀死)(?!害)"
    rf"(?:（?(?P<grade>[一二12ⅠⅡ壹贰])级）?)?(?:(?P<count_after>{_COUNT})人(?![重轻死受]))?"
    rf"|(?P<dead>{_COUNT})死(?=[、，]?(?:{_COUNT}|多)[重轻]?伤|的)"
)
_NOT_A_HARM = re.compile(
    r"赔偿金|证明|医学|原因|时间|注销|通知|补偿|抚恤|伤残|记录|以上|以下|标准|鉴定[书标]|的?(?:可能|危险)|罪|的，"
)
_DID_NOT_HAPPEN = re.compile(
    r"(?:未|不|没有|尚不)[达构够致造属]?[^，]{0,4}$|可能|足以|如果|扬言|威胁|声称|欲|想|要|企图|意图|谎称|因病|[已现]$|（$|《[^》]*$|放任|明知|预见"
)
_VICTIM = re.compile(rf"(?:[被受]害人|死者|伤者|原告人|行人|乘车?[人客]|民警)({MASKED_NAME}|{FULL_NAME})")
_SOMEONE = rf"(?>{MASKED_NAME}|(?![的在于至到往某人])[\u4e00-\u9fff]某{{1,2}}[甲乙丙丁]?)(?![^，]{{0,4}}(?:医院|诊所)|[村镇乡县区市路街]|他人|公司)"
_GRADES = {
    "一": "一级",
    "1": "一级",
    "Ⅰ": "一级",
    "壹": "一级",
    "二": "二级",
    "2": "二级",
    "Ⅱ": "二级",
    "贰": "二级",
}


def find_casualties(figures: Figures) -> Iterator[Amount]:
    discourse = figures.discourse
    people = None
    for found, index in discourse.find(_HARM):
        before, after = discourse.around(found, index)
        if _NOT_A_HARM.match(after) or _DID_NOT_HAPPEN.search(before):
            continue
        measure = _MEASURES.get(found["harm"], Measure.DEATHS)
        graded = measure in (Measure.SERIOUS_INJURIES, Measure.MINOR_INJURIES)
        grade = _GRADES.get(found["grade"] or found["grade_before"], "") if graded else ""
        count = parse_number(found["count"] or found["count_after"] or found["dead"] or "")
        amount = figures.amount(measure, count or 1, found, index, grade)
        if count and not re.search(rf"(?:{MASKED_NAME})等?$", before):
            yield replace(amount, role=Role.TOTAL)
            continue
        people = people or _people(discourse)
        for victim in _victims(discourse, people, index, before, after if found["harm"] == "杀死" else ""):
            if not re.match(MARK, victim):
                yield replace(amount, value=1, role=Role.SINGLE, victim=victim)
            elif not re.search("被告人|上诉人|本人", before):  # a victim whose masked name is the defendant's
                yield replace(amount, value=1, role=Role.SINGLE)


def _people(discourse: Discourse) -> re.Pattern[str]:
    """A pattern for anyone who may have been hurt."""
    text = discourse.text
    named = set()
    for name in {found[1] for found, _ in discourse.find(_VICTIM)}:
        if not re.fullmatch(MASKED_NAME, name):
            name = name if text.count(name) > max(0.7 * text.count(name[:2]), 1) else name[:2]
            if text.count(name) > 1:
                named.add(name)
    return re.compile("|".join([_SOMEONE, *sorted(named, key=lambda n: (-len(n), n))[:200], MARK]))


def _victims(discourse: Discourse, people: re.Pattern[str], index: int, before: str, after: str) -> list[str]:
    """The last people named before a harm; "" if there is none."""
    for words in (before + after, *(clause.text for clause in discourse.earlier(index, 6))):
        named = list(people.finditer(words))
        # A defendant is the one hurt only in "被告人甲的损伤为轻微伤", not in "被告人甲致人轻伤".
        if (
            named
            and re.match(MARK, named[-1][0])
            and not re.match(
                r"[^，致造将打]{0,8}(?:伤情|损伤|之伤|的伤|所受|构成轻|[为系属]轻)", words[named[-1].end() :]
            )
        ):
            named = [name for name in named if not re.match(MARK, name[0])]
        if named:
            victims = [named.pop()]
            while named and re.fullmatch(
                "[、和及与](?:被害人)?", words[named[-1].end() : victims[-1].start()]
            ):
                victims.append(named.pop())
            return [victim[0] for victim in reversed(victims)]
    return [""]
