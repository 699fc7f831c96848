import subprocess
import sys
from datetime import date, timedelta

import pytest

from cptp_core.judgment.charges import official_names
from cptp_core.judgment.model import Charge, Judgment, Kind, Sentence
from cptp_core.judgment.terms import Duration, Penalty, Term
from cptp_core.law.bands import TABLE, bands_of, charges, versions_of
from cptp_core.law.checks import check_sentence
from cptp_core.law.general import provision
from cptp_core.law.ladders import heaviest, severity
from cptp_core.law.mitigation import all_grounds
from cptp_core.paths import RESOURCES

TODAY = date(2025, 1, 1)


def rules_for(charge, term, offence, decided):
    sentence = Sentence("张某", (Charge(charge, charge, term),), term)
    judgment = Judgment("", Kind.FIRST_INSTANCE, sentences=(sentence,), decided=decided, last_offence=offence)
    return {finding.rule for finding in check_sentence(judgment, sentence).findings}


def maximum(charge, on):
    return max(map(heaviest, bands_of(charge, on)), key=severity)


def test_every_official_charge_has_cited_bands():
    assert set(charges()) == set(official_names()) and len(charges()) == 483
    for charge in charges():
        assert bands_of(charge, TODAY) and all("条" in band.citation for band in bands_of(charge, TODAY))


def test_the_other_tables_name_real_charges():
    names = ("negligent", "drug-recidivism", "liable-for-grave", "liable-for-gravest", "proceeds")
    listed = [provision(name).charges for name in names] + [ground.charges for ground in all_grounds()]
    assert {charge for row in listed for charge in row} <= set(charges())


@pytest.mark.parametrize(
    ("charge", "on", "limits"),
    [
        ("盗窃罪", TODAY, [(0, 36), (36, 120), (120, 180)]),
        ("危险驾驶罪", date(2011, 4, 30), []),
        ("危险驾驶罪", date(2011, 5, 1), [(1, 6)]),
        ("职务侵占罪", date(2021, 2, 28), [(1, 60), (60, 180)]),
        ("职务侵占罪", date(2021, 3, 1), [(1, 36), (36, 120), (120, 180)]),
        ("绑架罪", date(2009, 2, 27), [(120, 180), (180, 180)]),
        ("绑架罪", date(2009, 2, 28), [(60, 120), (120, 180), (180, 180)]),
        ("骗购外汇罪", date(1998, 12, 29), [(1, 60), (60, 120), (120, 180)]),
    ],
)
def test_bands_by_date(charge, on, limits):
    assert [(band.min_months, band.max_months) for band in bands_of(charge, on)] == limits


def test_each_charge_may_be_given_its_maximum_and_no_more():
    for charge in charges():
        top = maximum(charge, TODAY)
        assert "above-maximum" not in rules_for(charge, top, TODAY, TODAY), charge
        if top.penalty is not Penalty.DEATH:
            over = Term(top.penalty, Duration(top.length.months, 1)) if top.is_fixed else Term(Penalty.DEATH)
            assert "above-maximum" in rules_for(charge, over, TODAY, TODAY), charge


def test_across_every_amendment_the_lighter_maximum_governs():
    changed = 0
    for charge in charges():
        for version in versions_of(charge)[1:]:
            before, since = version.since - timedelta(1), version.since
            lighter, heavier = sorted((maximum(charge, before), maximum(charge, since)), key=severity)
            if lighter != heavier:
                changed += 1
                day = since if heavier == maximum(charge, since) else before
                assert "above-maximum" in rules_for(charge, heavier, before, since), charge
                assert "above-maximum" not in rules_for(charge, lighter, before, since), charge
                assert "above-maximum" not in rules_for(charge, heavier, day, day), charge
    assert changed > 40


def test_the_table_is_what_the_statute_gives(shared, tmp_path):
    built = tmp_path / "penalties.csv"
    tool = RESOURCES.parent / "tools" / "build_penalties.py"
    subprocess.run([sys.executable, tool, shared / "law", built], check=True)
    assert built.read_text("utf-8") == TABLE.read_text("utf-8")
