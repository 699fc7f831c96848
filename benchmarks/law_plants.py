"""Errors of each kind, planted in the text of real judgments.

A plant takes a judgment with one defendant and gives its text with one error, or None where the
judgment does not suit. What suits is decided here from plain words, never by the checks' own code.
"""

import re
from datetime import timedelta

from cptp_core.judgment.terms import DURATION, TERM, Duration, Penalty, Term, describe
from cptp_core.text.clean import clean

PLANTS = {}
GROUNDS = "自首|投案|立功|从犯|次要|辅助|胁从|未遂|得逞|预备|中止|未成年|周岁|聋|盲|责任能力|防卫"
GROUNDS += "|减轻|核准|第十[七八九]条"
BY_SUM = ("盗窃罪", "诈骗罪", "敲诈勒索罪", "抢夺罪", "合同诈骗罪")
INJURY, TRAFFIC, DRUGS = "故意伤害罪", "交通肇事罪", "走私、贩卖、运输、制造毒品罪"
MAXIMA = {TRAFFIC: "无期徒刑", "危险驾驶罪": "有期徒刑一年", "容留他人吸毒罪": "有期徒刑四年"}
MAXIMA |= {"妨害公务罪": "有期徒刑四年", "寻衅滋事罪": "有期徒刑十一年", "赌博罪": "有期徒刑五年"}
MINIMA = {"抢劫罪": "有期徒刑二年", "强奸罪": "有期徒刑二年", "故意杀人罪": "有期徒刑二年"}
MINIMA |= {"放火罪": "有期徒刑二年", TRAFFIC: "管制一年", "危险驾驶罪": "管制六个月"}
FINED = (*BY_SUM, DRUGS, "危险驾驶罪", "容留他人吸毒罪", "抢劫罪", "信用卡诈骗罪", "开设赌场罪")
FINE = r"[，；、]?(?:并处|并判处|并)?罚金[^，。；（]{0,16}?元"
PROBATION = rf"[，、]?(?:宣告)?缓刑{DURATION}"


class Real:
    """A judgment as read, with ways to alter its text."""

    def __init__(self, judgment):
        self.judgment, self.sentence, self.cleaned = judgment, judgment.sentences[0], clean(judgment.text)
        self.person = next((p for p in judgment.defendants if p.name == self.sentence.defendant), None)
        self.charges, self.total = self.sentence.charges, self.sentence.total
        merged = self.sentence.carried or self.sentence.probation_revoked
        self.single = len(self.charges) == 1 and not merged and self.total is not None
        self.name = self.charges[0].name if self.single else None
        self.months = self.total.length.in_months if self.total else 0
        self.prison = self.total is not None and self.total.penalty is Penalty.IMPRISONMENT
        self.jailed = self.single and self.prison and not self.sentence.probation
        self.reasoning, self.verdict = judgment.sections.reasoning, judgment.sections.verdict
        self.year = judgment.first_offence.year if judgment.first_offence else 0

    def find(self, pattern, place):
        """Every match in a part of the text, as spans of the original."""
        found = re.compile(pattern).finditer(self.cleaned.text, *self.cleaned.locate(place)) if place else ()
        return [self.cleaned.original(*match.span()) for match in found]

    def says(self, pattern):
        return bool(self.find(pattern, self.reasoning))

    def put(self, *edits):
        """The text with each (span, words) replaced; None if a place was not found."""
        if not edits or any(span is None for span, _ in edits):
            return None
        text = self.judgment.text
        for (start, end), words in sorted(edits, key=lambda edit: edit[0], reverse=True):
            text = text[:start] + words + text[end:]
        return text

    def without(self, pattern, place):
        return [(span, "") for span in self.find(pattern, place)]

    def term(self, words):
        """The edits that give another penalty, without probation."""
        return [(self.charges[0].term.span, words), *self.without(PROBATION, self.sentence.span)]

    def after_term(self, words):
        return (self.total.span.end, self.total.span.end), words

    def in_reasoning(self, words):
        """Adds a sentence after the one that convicts."""
        end = first(self.find("构成[^。]{1,30}罪[^。]*。", self.reasoning))
        return end and (end.end, end.end), words.replace("某人", f"被告人{self.sentence.defendant}")

    def in_heading(self, words):
        end = first(self.find("。", self.person and self.person.span))
        return end and (end.end, end.end), words

    def born(self, day):
        birth = r"\d{4}年\d+月\d+日(?=出?生)|(?<=生于)\d{4}年\d+月\d+日"
        return first(self.find(birth, self.person and self.person.span)), written(day)

    def upper_band(self):
        """Whether the court plainly finds a band from three years up, and sentences within it."""
        finding = {INJURY: "致[^，。]{0,6}重伤", DRUGS: "，情节严重，", TRAFFIC: "死亡[^。]*肇事后逃逸，"}
        words = "，数额(?:特别)?巨大，" if self.name in BY_SUM else finding.get(self.name)
        return self.jailed and self.months >= 36 and words and self.says(f"(?:{words})[^。]*构成")


def first(items):
    return items[0] if items else None


def written(day):
    return f"{day.year}年{day.month}月{day.day}日"


def years_before(day, years):
    return day - timedelta(int(365.25 * years))


def prison(months):
    return describe(Term(Penalty.IMPRISONMENT, Duration(int(months)))).render("zh")


def plant(*rules, appeal=False):
    def register(function):
        PLANTS[function.__name__.replace("_", " ")] = function, rules, appeal

    return register


@plant("penalty-limits")
def detention_over_six_months(r):
    return r.single and r.total.penalty is Penalty.DETENTION and r.put(*r.term("拘役八个月"))


@plant("penalty-limits")
def imprisonment_outside_its_limits(r):
    return r.jailed and r.put(*r.term(prison(4 if r.months < 60 else 204)))


@plant("above-maximum")
def above_the_maximum(r):
    return r.name in MAXIMA and r.put(*r.term(MAXIMA[r.name]))


@plant("below-minimum")
def below_the_minimum(r):
    return r.name in MINIMA and r.reasoning and not r.says(GROUNDS) and r.put(*r.term(MINIMA[r.name]))


@plant("above-band")
def above_the_band_found(r):
    basic = {INJURY: "轻伤", TRAFFIC: "致一人死亡", DRUGS: "少量"} | dict.fromkeys(BY_SUM, "数额较大")
    plain = (
        r.name in basic and r.says(basic[r.name]) and not r.says("巨大|情节(?:特别)?严重|恶劣|重伤|逃|多次")
    )
    return plain and r.months < 36 and r.put(*r.term(prison(60)))


@plant("below-band")
def below_the_band_found(r):
    return r.upper_band() and not r.says(GROUNDS) and r.put(*r.term(prison(18)))


@plant("below-band", "above-band")
def outside_the_band_of_the_weight(r):
    weight = first(r.find(r"(?<=甲基苯丙胺)\d+(?:\.\d+)?(?=克)|(?<=海洛因)\d+(?:\.\d+)?(?=克)", r.reasoning))
    if r.name == DRUGS and weight and not r.says(GROUNDS):
        grams = float("".join(weight.of(r.judgment.text).split()))
        return (
            r.put(*r.term(prison(48 if grams >= 10 else 108))) if (grams >= 10) == (r.months >= 84) else None
        )
    return None


@plant("mitigation-unstated")
def below_the_band_with_only_a_lighter_sentence_stated(r):
    return (
        r.upper_band() and r.says("[系是属]自首[，。]") and not r.says("减轻") and r.put(*r.term(prison(18)))
    )


@plant("two-bands-down")
def two_bands_down(r):
    top = (
        r.name in BY_SUM
        and r.says("，数额特别巨大，")
        or r.name == INJURY
        and r.says("致[^，。]{0,4}死亡[^。]*构成")
    )
    ground = r.in_reasoning("某人有立功表现，依法减轻处罚。")
    return top and r.jailed and r.months >= 120 and r.year > 2011 and r.put(ground, *r.term(prison(18)))


@plant("not-mitigated")
def mitigation_decided_and_not_given(r):
    decision = r.in_reasoning("某人有立功表现，本院决定对其减轻处罚。")
    return r.upper_band() and not r.says("减轻") and 36 < r.months < 84 and r.put(decision)


@plant("penalty-kind")
def a_kind_that_the_charge_lacks(r):
    suits = r.name in ("合同诈骗罪", "非法经营罪", "非法吸收公众存款罪", "污染环境罪") and r.months < 36
    return suits and not r.says("减轻") and r.put(*r.term("管制一年"))


@plant("band-amount")
def a_small_sum_graded_as_huge(r):
    stated = (
        r.name in ("盗窃罪", "诈骗罪")
        and r.year > 2013
        and r.says(r"[^\d，.]\d{4}(?:\.\d+)?元[^。]*数额较大")
    )
    grades = [(span, "数额巨大") for span in r.find("数额较大", r.reasoning)]
    return stated and r.total.is_fixed and not r.says("巨大") and r.put(*grades, *r.term(prison(48)))


@plant("not-yet-an-offence")
def conduct_older_than_the_charge(r):
    years = r.find(r"20[12]\d(?=年)", (0, r.reasoning.start) if r.reasoning else None)
    return r.name == "危险驾驶罪" and r.put(*((span, "2009") for span in years))


@plant("fine-missing")
def fine_left_out(r):
    suits = r.name in FINED and r.total.is_fixed and r.sentence.supplements.fine and r.year > 2011
    return (
        suits
        and r.find(FINE, r.verdict)
        and r.put(*r.without(f"{FINE}|[^，。；（）]*罚金[^，。；）]*", r.verdict))
    )


@plant("fine-not-provided")
def fine_where_none_is_provided(r):
    return r.name in (INJURY, TRAFFIC) and r.jailed and r.put(r.after_term("，并处罚金五千元"))


@plant("fine-range")
def fine_below_its_range(r):
    recent = r.judgment.decided and r.judgment.decided.year > 2016
    fine = {"信用卡诈骗罪": "五千"} | dict.fromkeys(("贪污罪", "受贿罪") if recent else (), "二万")
    words = fine.get(r.name, "三百" if r.name in FINED else None)
    return (
        words
        and r.total.is_fixed
        and not r.says(GROUNDS)
        and r.put((first(r.find(FINE, r.sentence.span)), f"，并处罚金{words}元"))
    )


@plant("fine-range")
def fine_above_its_range(r):
    stated = r.name == "盗窃罪" and r.says(r"价值[^，。]{0,6}\d{4}(?:\.\d+)?元") and r.year > 2013
    suits = (stated or r.name == "信用卡诈骗罪") and r.total.is_fixed and not r.says("未遂")
    return suits and r.put((first(r.find(FINE, r.sentence.span)), "，并处罚金九十万元"))


def parts(r):
    terms = [charge.term for charge in r.charges]
    plain = len(terms) > 1 and r.prison and not r.sentence.carried and not r.sentence.probation_revoked
    return (
        [t.length.months for t in terms]
        if plain and all(t and t.penalty is r.total.penalty for t in terms)
        else []
    )


@plant("combined-range")
def total_above_the_sum(r):
    return parts(r) and r.put((r.total.span, prison(sum(parts(r)) + 6)))


@plant("combined-range")
def total_below_the_longest(r):
    return parts(r) and max(parts(r)) > 8 and r.put((r.total.span, prison(max(parts(r)) - 2)))


@plant("combined-cap")
def total_above_the_cap(r):
    return len(parts(r)) == 2 and r.put(
        *((c.term.span, prison(168)) for c in r.charges), (r.total.span, prison(264))
    )


@plant("combined-kinds")
def detention_added_to_imprisonment(r):
    if len(parts(r)) == 2 and r.judgment.decided and r.judgment.decided.year > 2015:
        return r.put((r.charges[1].term.span, "拘役五个月"), (r.total.span, prison(parts(r)[0] + 3)))
    return None


@plant("combined-fines")
def fines_not_added_up(r):
    fines = r.find(FINE, r.sentence.span)
    stated = (
        parts(r) and all(charge.supplements.fine for charge in r.charges) and len(fines) == len(r.charges) + 1
    )
    return stated and r.put(
        (fines[-1], f"，并处罚金{max(charge.supplements.fine for charge in r.charges):.0f}元")
    )


@plant("combined-missing")
def no_combined_sentence(r):
    distinct = parts(r) and len({charge.name for charge in r.charges}) == len(r.charges)
    total = r.find("[^，。；]*(?:并罚|总和|合并|决定执行)[^。]*", r.sentence.span)
    return distinct and total and r.put(*((span, "") for span in total))


@plant("probation-term")
def probation_over_three_years(r):
    return r.jailed and r.months > 36 and r.put(r.after_term("，缓刑五年"))


@plant("probation-length")
def probation_too_short(r):
    period = "十个月" if r.months <= 12 else "一年"
    return (
        r.prison
        and r.sentence.probation
        and r.put((first(r.find(PROBATION, r.sentence.span)[-1:]), f"，缓刑{period}"))
    )


@plant("probation-length")
def probation_too_long(r):
    period = "六年" if r.prison else "二年"
    return r.sentence.probation and r.put((first(r.find(PROBATION, r.sentence.span)[-1:]), f"，缓刑{period}"))


def recidivist(r):
    return r.jailed and r.says("[系是属]累犯")


@plant("probation-recidivist")
def probation_for_a_recidivist(r):
    return recidivist(r) and r.months <= 36 and r.put(r.after_term("，缓刑三年"))


@plant("probation-ringleader")
def probation_for_a_ringleader(r):
    return r.sentence.probation and r.year > 2011 and r.put(r.in_reasoning("某人系犯罪集团的首要分子。"))


@plant("probation-due")
def probation_not_weighed_for_a_minor(r):
    suits = r.jailed and r.months <= 36 and r.year > 2011 and not r.says("缓刑|累犯|前科|再犯|曾")
    young = r.in_reasoning("某人犯罪时未满十八周岁，应当从轻处罚。")
    return suits and clean_record(r) and r.put(young, r.born(years_before(r.judgment.first_offence, 17)))


def clean_record(r):
    """And an offence of one day."""
    dates = r.judgment.first_offence, r.judgment.last_offence
    brief = all(dates) and (dates[1] - dates[0]).days < 120
    return brief and r.person and r.person.span and not r.find("判处|判刑", r.person.span)


@plant("not-revoked")
def probation_not_revoked(r):
    if r.single and clean_record(r):
        day = written(years_before(r.judgment.first_offence, 1))
        return r.put(r.in_heading(f"{day}因犯盗窃罪被判处有期徒刑二年，缓刑三年。"))
    return None


def served(r, years_ago, charge="盗窃罪"):
    sentenced, released = (
        written(years_before(r.judgment.first_offence, n)) for n in (years_ago + 2, years_ago)
    )
    return r.in_heading(f"{sentenced}因犯{charge}被判处有期徒刑二年，{released}刑满释放。")


def mature(r):
    return r.jailed and clean_record(r) and (not r.person.born or r.year - r.person.born.year > 30)


@plant("recidivism-overlooked")
def recidivism_overlooked(r):
    return r.name in (INJURY, DRUGS, *BY_SUM) and mature(r) and not r.says("累犯") and r.put(served(r, 2))


@plant("recidivism-unfounded")
def recidivism_after_five_years(r):
    finding = r.in_reasoning("某人系累犯，应当从重处罚。")
    return r.name in (INJURY, DRUGS, *BY_SUM) and mature(r) and r.put(served(r, 6), finding)


@plant("recidivism-unfounded")
def recidivism_by_negligence(r):
    return (
        r.name == TRAFFIC and mature(r) and r.put(served(r, 2), r.in_reasoning("某人系累犯，应当从重处罚。"))
    )


@plant("drug-recidivism")
def repeated_drug_offence_overlooked(r):
    return (
        r.name == DRUGS and mature(r) and not r.says("再犯|三百五十六") and r.put(served(r, 7, "贩卖毒品罪"))
    )


@plant("under-age")
def too_young_for_the_charge(r):
    return (
        r.name in (TRAFFIC, *BY_SUM)
        and clean_record(r)
        and r.put(r.born(years_before(r.judgment.first_offence, 15.2)))
    )


@plant("age-overlooked")
def minority_overlooked(r):
    suits = r.single and clean_record(r) and r.reasoning and not r.says("周岁|未成年")
    return suits and r.put(r.born(years_before(r.judgment.first_offence, 17.2)))


def grave(r):
    return r.name in (INJURY, DRUGS, "故意杀人罪", "抢劫罪") and r.jailed and r.months >= 84


@plant("death-barred")
def death_for_a_minor_or_a_pregnant_woman(r):
    who = "某人犯罪时未满十八周岁。" if r.months % 24 else "某人系孕妇。"
    return grave(r) and r.put(r.in_reasoning(who), *r.term("死刑，缓期二年执行"))


@plant("death-barred")
def death_at_seventy_five(r):
    suits = grave(r) and r.year > 2011 and not r.find("残忍", (0, r.verdict.end))
    return suits and r.put(r.born(years_before(r.judgment.last_offence, 76)), *r.term("死刑，缓期二年执行"))


@plant("minor-life")
def life_at_fifteen(r):
    suits = grave(r) and clean_record(r)
    return suits and r.put(r.born(years_before(r.judgment.first_offence, 15.2)), *r.term("无期徒刑"))


@plant("rights-minor")
def rights_lost_by_a_minor(r):
    if grave(r) and clean_record(r) and not r.find("政治权利", r.verdict):
        young = r.in_reasoning("某人犯罪时未满十八周岁，应当从轻处罚。")
        return r.put(
            young, r.born(years_before(r.judgment.first_offence, 17)), r.after_term("，剥夺政治权利二年")
        )
    return None


@plant("rights-missing")
def life_without_loss_of_rights(r):
    return (
        grave(r)
        and not r.find("驱逐出境|国籍|护照", (0, r.verdict.end))
        and r.put(*r.term("无期徒刑"), *r.without("，?(?:并处|附加)?剥夺政治权利[^，。；（]*", r.verdict))
    )


@plant("rights-length")
def rights_lost_for_too_long(r):
    return grave(r) and r.put(
        r.after_term("，剥夺政治权利七年"), *r.without("，?(?:并处|附加)?剥夺政治权利[^，。；（]*", r.verdict)
    )


@plant("end-date")
def last_day_moved(r):
    last = r.find(r"(?<=[至到])\d{4}年\d+月\d+日", r.verdict)
    if r.jailed and r.sentence.starts and r.sentence.ends and len(last) == 1:
        ends = r.sentence.ends
        year, month = divmod(ends.year * 12 + ends.month - 1 + (12, 1, -2, 3)[ends.day % 4], 12)
        return r.put((last[0], f"{year}年{month + 1}月{min(ends.day, 28)}日"))
    return None


@plant("wrong-article")
def another_charges_article(r):
    own = {INJURY: "二百三十四", TRAFFIC: "一百三十三", DRUGS: "三百四十七", "盗窃罪": "二百六十四"}.get(
        r.name
    )
    return own and r.put(*((span, "二百六十六") for span in r.find(f"{own}(?=条)", (0, r.verdict.end))))


@plant("charge-contradicted")
def verdict_names_another_charge(r):
    suits = r.name in (INJURY, TRAFFIC, DRUGS, "盗窃罪") and r.says(f"构成{r.charges[0].written}")
    return suits and r.put((first(r.find(r.charges[0].written, r.sentence.span)), "诈骗罪"))


@plant("outcome-contradicted")
def probation_decided_and_not_given(r):
    decided = r.says("(?:可以?|决定|依法)(?:对其)?(?:适用|宣告)缓刑。")
    return decided and r.sentence.probation and r.put(*r.without(f"{PROBATION}|缓刑[^，。）]*", r.verdict))


@plant("outcome-contradicted")
def probation_refused_and_given(r):
    return (
        r.jailed and r.months <= 36 and r.says("不宜(?:对其)?适用缓刑") and r.put(r.after_term("，缓刑三年"))
    )


@plant("proceeds")
def order_to_return_left_out(r):
    orders = r.without("[^。；）]*(?:责令|追缴|退赔)[^。]*。", r.verdict)
    story = (0, r.verdict.start)
    outstanding = r.name in BY_SUM and not r.find("退|[发返归]还|追回|扣押|赔偿|缴获|未遂", story)
    return outstanding and r.put(*orders)


@plant("plea-departure")
def departure_from_the_recommendation(r):
    advised = r.find(rf"(?:公诉机关|检察院)[^。辩]*建议[^。]{{0,30}}{TERM}", r.judgment.sections.facts)
    suits = advised and r.single and r.total.is_fixed and r.says("认罪认罚") and r.year > 2018
    return suits and not r.says("不当|不予采纳|调整") and r.put(*r.term(prison(r.months + 36)))


@plant("recommendation-contradicted", "plea-departure")
def recommendation_adopted_and_not_followed(r):
    advised = r.find(rf"(?:公诉机关|检察院)[^。辩]*建议[^。]{{0,30}}{TERM}", r.judgment.sections.facts)
    suits = advised and r.single and r.total.is_fixed and r.says("量刑建议适当") and not r.says("认罪认罚")
    return suits and r.put(*r.term(prison(r.months + 36)))


@plant("heavier-on-appeal", appeal=True)
def heavier_on_the_defendants_appeal(r):
    upheld = first(r.find("驳回[^。]*维持原判。", r.verdict))
    if r.jailed and upheld and not r.find("抗诉|自诉|再审", (0, r.verdict.end)):
        sentence = f"上诉人{r.sentence.defendant}犯{r.charges[0].written}，判处{prison(r.months + 12)}。"
        return r.put((upheld, f"一、撤销原审判决。二、{sentence}"))
    return None
