"""Whether a judgment is final, and which earlier ones it sets aside. Texts here are cleaned."""

import re
from datetime import date, timedelta

from cptp_core.judgment.model import Judgment, Kind, Outcome
from cptp_core.judgment.sections import words_of
from cptp_core.precedents.model import Status, is_exact
from cptp_core.text.clean import clean
from cptp_core.text.patterns import lazy

_APPEAL_PERIOD = timedelta(days=10)  # Criminal Procedure Law art. 230
_DRAFT = lazy(r"草[稿案]|[拟初]稿|(?:送审|讨论|签发|审批|修改|征求意见)稿|（稿）|未生效")
_BLANK = "[×Xx*＿_某□]"
_UNDATED = lazy(
    rf"(?:审判[长员]|陪审员)[^，。；]{{0,80}}?年(?:{_BLANK}*月|[\d一二三四五六七八九十]{{1,2}}月{_BLANK}*日)"
)
_NUMBER = lazy(r"[（\[〔【]((?:19|20)\d\d)[）\]〕】]([^，。；：（]{1,24}?)字?第?0*(\d+)号(之[一二三])?")
_REHEARD = lazy("刑[再核复]|再审|复核")
_SETS_ASIDE = lazy(
    r"撤销(?:[^。；，]{0,60}?(?:判决|裁定)(?![^。；，]{0,40}(?:缓刑|假释)的?(?:执行)?部分)|原判)|改判|发回"
)


def plain_number(written: str) -> str:
    """One spelling for [2015]于刑初字第075号 and （2015）于刑初75号."""
    found = _NUMBER.fullmatch(written)
    return f"（{found[1]}）{found[2]}{found[3]}号{found[4] or ''}" if found else written


def is_draft(judgment: Judgment) -> bool:
    """By a word in its heading, or a date left blank under the signatures."""
    text = clean(judgment.text).text
    blank = None if judgment.decided else _UNDATED.search(text)
    # China Judgments Online masks the day of some published judgments in just this way.
    masked = blank and blank[0].endswith("月××日") and is_exact(judgment.case_number or "")
    return bool(_DRAFT.search(_title(text)) or blank and not masked)


def status_of(judgment: Judgment) -> Status:
    open_to_appeal = judgment.kind is Kind.FIRST_INSTANCE and (
        (judgment.decided or date.min) >= date.today() - _APPEAL_PERIOD
    )
    if is_draft(judgment) or open_to_appeal:
        return Status.DRAFT
    if judgment.kind is Kind.FIRST_INSTANCE:
        return Status.FINAL
    decides = (judgment.sentences or judgment.acquitted) and "发回" not in _ruling(judgment)
    return Status.FINAL if decides else Status.PROCEDURAL


def earlier_numbers(judgment: Judgment) -> tuple[str, ...]:
    """The judgments that an appeal or a retrial looks at again, from the first instance up."""
    text = clean(judgment.text).text
    if judgment.kind is not Kind.SECOND_INSTANCE and not _REHEARD.search(_title(text)):
        return ()
    heading = words_of(judgment.text, judgment.sections.parties) or text[:3000]
    # A conviction in another case is told before the words that open this case's history.
    history = re.search("审理[^。]{0,300}?一案", heading)
    found = _NUMBER.finditer(heading[history.start() if history else 0 :])
    numbers = dict.fromkeys(plain_number(number[0]) for number in found if "刑" in number[0])
    return tuple(number for number in numbers if number != plain_number(judgment.case_number or ""))


def reverses(judgment: Judgment) -> bool:
    changed = judgment.appeal is not None and judgment.appeal.outcome is not Outcome.UPHELD
    return bool(earlier_numbers(judgment) and (changed or _SETS_ASIDE.search(_ruling(judgment))))


def _title(text: str) -> str:
    return re.split("公诉机关|被告人|上诉人|自诉人", text[:200])[0]


def _ruling(judgment: Judgment) -> str:
    verdict = words_of(judgment.text, judgment.sections.verdict)
    return verdict or re.split("(?:判决|裁定)如下", clean(judgment.text).text)[-1]
