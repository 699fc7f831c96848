"""Guiding and reference cases, which are an editor's report of a judgment and not the judgment itself."""

import re
from dataclasses import dataclass
from datetime import date

from cptp_core.judgment.charges import official_name
from cptp_core.judgment.terms import TERM, Term, term_in
from cptp_core.precedents.model import Authority
from cptp_core.text.clean import clean
from cptp_core.text.dates import DATE, parse_date
from cptp_core.text.patterns import lazy
from cptp_core.text.span import Span

# What marks each series in a title, and how its number is written. A numbered form comes first.
_SERIES = [
    (Authority.PROCURATORATE, r"检例第(\d+)号", "检例第{}号"),
    (Authority.GUIDING, r"指导性?案例第?(\d+)号", "指导性案例{}号"),
    (Authority.TYPICAL, r"(\d{4}-\d\d-\d-\d{3}-\d{3})", "{}"),
    (Authority.PROVINCIAL, r"参[考阅]性?案例第?(\d+)号", "参考性案例{}号"),
    (Authority.TYPICAL, "最高人民法院.{0,40}典型案例", ""),
    (Authority.PROVINCIAL, "高级人民法院.{0,40}(?:参[考阅]性?|典型)案例", ""),
]
_TITLE_ENDS = lazy("关键词|裁判要[点旨]|要旨|基本案情|公诉机关|判决书|裁定书|起诉书|。")
_REPORTED = lazy("基本案情|生效(?:裁判|判决|裁定)认为|指导意义|典型意义")
_COURT_PAPER = lazy("(?:判决|裁定)如下|请依法判处")
_GIST = lazy(
    "(?:裁判要[点旨]|【要旨|典型意义|指导意义)[】：]?((?:(?!【|相关法条|基本案情|关联索引).){10,1500})"
)
_FACTS = lazy("基本案情[】：]?")
_OUTCOME = lazy(
    f"裁判结果|诉讼过程|(?<![^。])[^。]{{0,60}}(?:法院[^。]{{0,40}}作出|{DATE}[^。]{{0,40}}法院[^。]{{0,40}}判[决处])"
)
_REASONS = lazy("裁判理由[】：]?|法院(?:生效(?:裁判|判决|裁定)|经?审理)?认为|指导意义|典型意义")
_CHARGE = lazy(
    "(?:犯|构成|涉嫌|以|罪[、和])(?=([^，。；：罪]{2,40}罪(?:所得(?:、犯罪所得)?(?:收益)?罪|活动罪)?))"
)
_RULING = lazy(f"(?<![^。，；])([^。，；]{{2,25}}?人民法院)(?:经[^。，]{{0,10}}，?)?于({DATE})")
_OVERTURNED = lazy("(?:上诉|抗诉|再审)[^。]{0,60}。.{0,300}?(?:撤销|改判)")


@dataclass(frozen=True, slots=True)
class Report:
    authority: Authority
    number: str
    publisher: str  # the words before its first section
    court: str  # the last to rule
    decided: date | None
    facts: str
    reasoning: str
    gist: Span | None  # in the original
    charges: tuple[str, ...]
    term: Term | None  # only where the report gives just one


def read_report(original: str, name: str = "", declared: bool = False) -> Report | None:
    """None for a court's own document. `name` is the file's, which often carries the number.

    `declared` says that the user calls it a published case, whatever it looks like.
    """
    cleaned = clean(original)
    text = cleaned.text
    title = _TITLE_ENDS.split(text[:300], maxsplit=1)[0]
    is_paper = (
        re.search("判决书|裁定书|起诉书", text[:80]) or _COURT_PAPER.search(text) and "基本案情" not in text
    )
    series = _series(title) or (None if is_paper else _series(name))
    if not series and (is_paper or not (declared or _REPORTED.search(text))):
        return None

    opens = facts.end() if (facts := _FACTS.search(text)) else 0
    outcome = _OUTCOME.search(text, opens + 1)
    reasons = _REASONS.search(text, outcome.end() if outcome else opens)
    reasons_at = reasons.start() if reasons else len(text)
    outcome_at = outcome.start() if outcome else reasons_at
    result = text[outcome_at:reasons_at]
    standing = re.split("改判", result)[-1]
    terms = {term_in(term) for term in re.findall(f"判处[^，。；]{{0,12}}?({TERM})", result)}
    # A ruling that the report goes on to see overturned is not the one to name.
    rulings = [r.groups() for r in _RULING.finditer(result) if not _OVERTURNED.search(result, r.end())]
    gist = _GIST.search(text)
    gist_at = gist.span(1) if gist else (reasons_at, len(text))
    return Report(
        *(series or (Authority.JUDGMENT, "")),
        title,
        court=rulings[-1][0].removeprefix("裁判结果").lstrip("】：") if rulings else "",
        decided=parse_date(rulings[-1][1]) if rulings else None,
        facts=text[opens:outcome_at],
        reasoning=text[reasons_at:],
        gist=cleaned.original(*gist_at) if gist_at[0] < gist_at[1] else None,
        charges=charges_in(standing) or charges_in(result) or charges_in(text),
        term=terms.pop() if len(terms) == 1 and not re.search("撤销|改判|无罪", result) else None,
    )


def _series(title: str) -> tuple[Authority, str] | None:
    for authority, pattern, number in _SERIES:
        if found := re.search(pattern, title):
            return authority, number.format(*found.groups())
    return None


def charges_in(text: str) -> tuple[str, ...]:
    """The official names of the charges that a cleaned text accuses or convicts anyone of."""
    return tuple(dict.fromkeys(filter(None, map(official_name, dict.fromkeys(_CHARGE.findall(text))))))
