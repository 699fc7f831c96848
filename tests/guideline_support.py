"""Fictional cases for the guideline's tests, given as in tests/core/law/guidelines/cases."""

from dataclasses import replace
from datetime import date

from cptp_core.judgment.facts import Amount, Factor, Measure, Profile
from cptp_core.judgment.model import Kind
from cptp_core.judgment.reader import read_judgment
from cptp_core.law.guidelines.calculation import guideline_for, recalculate
from cptp_core.law.provincial import save_figures

_TEXT = """虚构县人民法院
刑事判决书
公诉机关虚构县人民检察院。
被告人甄虚构，男。
虚构县人民检察院指控被告人甄虚构犯{charge}，向本院提起公诉。本案现已审理终结。
经审理查明，被告人甄虚构实施了指控的行为。
本院认为，被告人甄虚构实施犯罪，{says}，其行为已构成{charge}。判决如下：
被告人甄虚构犯{charge}，判处有期徒刑三年。
"""


def profile_from(case):
    amounts = {measure: Amount(measure, case[measure]) for measure in Measure if measure in case}
    drugs = [Amount(Measure.DRUG, grams, detail=kind) for kind, grams in case.get("drugs", {}).items()]
    factors = frozenset(factor for factor in Factor if factor in case.get("circumstances", ()))
    return Profile(amounts | {drug.measure: drug for drug in drugs[:1]}, factors, tuple(drugs[1:]))


def calculate(case):
    save_figures(case.get("provincial", {}))
    days = case.get("offence", date(2024, 8, 1)), case.get("decided", date(2025, 1, 10))
    offence, decided = (day if isinstance(day, date) else None for day in days)
    judgment = read_judgment(_TEXT.format(charge=case["charge"], says=case.get("says", "事实清楚")))
    people = tuple(replace(person, age_at_offence=case.get("age")) for person in judgment.defendants)
    judgment = replace(
        judgment, first_offence=offence, last_offence=offence, decided=decided, defendants=people
    )
    if case.get("appeal"):
        judgment = replace(judgment, kind=Kind.SECOND_INSTANCE)
    [sentence] = judgment.sentences
    read = guideline_for(judgment, sentence, sentence.charges[0], profile_from(case))
    further = read.inputs.further | set(case.get("circumstances", ())) - set(Factor)
    changed = replace(read.inputs, further=further, fixed=case.get("fixed", {}))
    return read if changed == read.inputs else recalculate(read, changed)


def limits_of(guideline):
    return [f"{band.min_months}-{band.max_months}" for band in guideline.bands]
