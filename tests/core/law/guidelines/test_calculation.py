import re
from dataclasses import asdict, replace
from datetime import date

import pytest
from guideline_support import calculate, limits_of, profile_from
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter

from cptp_core.errors import CptpError
from cptp_core.judgment.facts import Amount, Factor, Measure, Profile
from cptp_core.judgment.terms import duration_in
from cptp_core.law.bands import bands_of
from cptp_core.law.figures import place_by_figures
from cptp_core.law.guidelines.calculation import further_circumstances, recalculate
from cptp_core.law.guidelines.fixing import parse_fixed
from cptp_core.law.guidelines.model import Inputs
from cptp_core.law.guidelines.steps import custody, route_through
from cptp_core.law.guidelines.table import Table, offences, table, text_for
from cptp_core.law.guidelines.wording import circumstance_name
from cptp_core.law.mitigation import all_grounds
from cptp_core.law.thresholds import all_scales
from cptp_core.log.snapshot import from_json, from_plain, to_json, to_plain

CHARGES = sorted({offence.charge for offence in table().offence})
TODAY = date(2026, 6, 1)
THEFT = {"charge": "盗窃罪", "money": 150_000, "says": "数额巨大"}


def changed(case, **changes):
    read = calculate(case)
    if "facts" in changes:
        changes["profile"] = profile_from(changes.pop("facts"))
    return recalculate(read, replace(read.inputs, **changes))


def test_every_field_of_the_table_has_its_type():
    assert TypeAdapter(Table).validate_python(asdict(table())) == table()


def test_thirty_offences_have_a_starting_point_for_each_band_in_force():
    assert len(CHARGES) == 30
    for charge in CHARGES:
        _, offence = offences(charge)[-1]
        assert {start.band for start in offence.starts} == set(map(custody, bands_of(charge, TODAY))), charge


@pytest.mark.parametrize(("key", "name"), [("2021", "national-2021"), ("2024", "national-2-2024")])
def test_starting_points_are_those_of_the_text(shared, key, name):
    text = (shared / "law" / "guidelines" / f"{name}.md").read_text("utf-8")
    for offence in (each for each in table().offence if key in each.sources and not each.direct):
        heading = re.search("（.+?）", offence.sources[key])[0] + offence.charge
        part = text[text.index(heading) :].partition("2.在量刑起点的基础上")[0]
        stated = {
            (duration_in(low).months if low else 1, duration_in(high).months)
            for low, high in re.findall("在(?:(.{1,2}年)至)?(.{1,2}年)(?:以下)?有期徒刑", part)
        }
        stated |= {(180, 180)} if "起点为十五年" in part else set()
        assert {start.months for start in offence.starts} == stated, offence.charge


def test_every_threshold_starts_a_band_of_its_time():
    for charge, scales in all_scales().items():
        for scale in scales:
            minimums = {0} | {band.min_months for band in bands_of(charge, scale.since)}
            assert {threshold.band for threshold in scale.thresholds} <= minimums, (charge, scale.since)


def test_the_grounds_for_mitigation_are_in_their_table():
    assert set(table().grounds.values()) <= {ground.factor or ground.name for ground in all_grounds()}


def test_every_circumstance_has_a_name():
    names = {row.name for row in table().adjustment} | {*table().cues, *table().grounds}
    for name in names.union(*map(further_circumstances, CHARGES)):
        assert circumstance_name(name).render("zh") != circumstance_name(name).render("en")


@given(st.sampled_from(CHARGES), st.frozensets(st.sampled_from(Factor), max_size=6), st.data())
def test_fixing_a_step_gives_a_result_within_the_open_range(charge, factors, data):
    band, key = data.draw(st.sampled_from(bands_of(charge, TODAY))), text_for(charge, TODAY)
    inputs = Inputs(charge, Profile(factors=factors), TODAY, TODAY)
    wide = route_through(band, inputs, key)
    step = data.draw(st.sampled_from([step for step in wide.steps if step.allowed]))
    value = data.draw(st.integers(*step.allowed))
    narrow = route_through(band, replace(inputs, fixed={step.name: value}), key)
    assert 1 <= wide.low <= narrow.low <= narrow.high <= wide.high <= band.max_months


def test_a_changed_amount_outranks_the_courts_word_on_the_old_one():
    assert limits_of(changed(THEFT, facts={"money": 5000})) == ["0-36"]
    assert limits_of(changed(THEFT, facts={"money": 600_000})) == ["120-180"]
    same = changed(THEFT, facts={"money": 160_000})
    assert limits_of(same) == ["36-120"]
    assert "160,000" in same.bases[-1].message.render("en")


def test_a_changed_amount_leaves_a_band_that_rests_on_something_else():
    burglary = {"charge": "抢劫罪", "money": 500, "says": "系入户抢劫"}
    assert limits_of(changed(burglary, facts={"money": 50_000})) == ["120-180"]
    del burglary["money"]
    assert limits_of(changed(burglary, facts={"money": 500})) == ["120-180"]
    assert limits_of(changed(burglary | {"says": "数额巨大"}, facts={"money": 500})) == ["36-120"]


def test_flight_moves_the_band_both_ways():
    stayed = {"charge": "交通肇事罪", "deaths": 1}
    fled = stayed | {"circumstances": ["flight"], "says": "且肇事后逃逸"}
    assert limits_of(changed(stayed, facts=fled)) == ["36-84"]
    assert limits_of(changed(fled, facts=stayed)) == ["1-36"]


def test_changed_dates_bring_the_law_of_that_time():
    earlier = changed({"charge": "开设赌场罪", "says": "情节严重"}, offence=date(2020, 1, 1))
    assert limits_of(earlier) == ["36-120"]
    with pytest.raises(CptpError, match="before that of the offence"):
        changed(THEFT, decided=date(2020, 1, 1))


def test_the_reviewers_band_overrides_all_else():
    assert changed(THEFT, band=bands_of("盗窃罪", TODAY)[2]).months == (120, 180)


def test_a_band_of_life_or_death_has_no_range():
    guideline = changed(THEFT, band=bands_of("盗窃罪", date(2010, 1, 1))[-1])
    assert (guideline.months, guideline.notes[0].code) == (None, "guidelines.fixed-terms-only")


@pytest.mark.parametrize(
    ("charge", "amount"),
    [
        ("诈骗罪", Amount(Measure.MONEY, 900_000, inferred=True)),
        ("非法持有毒品罪", Amount(Measure.DRUG, 900, detail="")),
    ],
)
def test_a_doubtful_figure_places_nothing(charge, amount):
    assert place_by_figures(charge, Profile({amount.measure: amount}), TODAY, TODAY, {}) is None


def test_a_guideline_survives_the_log():
    guideline = calculate(
        THEFT | {"circumstances": ["plea", "surrender"], "provincial": {"盗窃罪·数额巨大": 50_000}}
    )
    assert from_plain(type(guideline), from_json(to_json(to_plain(guideline)))) == guideline


STEPS = {"start": 0, "surrender": 2, "recidivism": 3, "discretion": 4}


def step_named(name):
    profile = Profile(factors=frozenset({Factor.SURRENDER, Factor.RECIDIVISM}))
    return route_through(bands_of("盗窃罪", TODAY)[1], Inputs("盗窃罪", profile), "2021").steps[STEPS[name]]


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [
        ("start", "三年六个月", 42),
        ("start", "４０", 40),
        ("start", " ", None),
        ("surrender", "30", -30),
        ("surrender", "－３０％", -30),
        ("surrender", "减12.5%", -12.5),
        ("recidivism", "20%", 20),
        ("discretion", "−10", -10),
        ("discretion", "10", 10),
    ],
)
def test_a_fixed_value_as_typed(name, typed, value):
    assert parse_fixed(step_named(name), typed) == value


@pytest.mark.parametrize(
    ("name", "typed"),
    [("start", "49"), ("start", "许久"), ("surrender", "41"), ("surrender", "+5"), ("recidivism", "nan")],
)
def test_a_value_that_the_text_does_not_allow_is_refused(name, typed):
    with pytest.raises(CptpError, match=re.escape(typed)):
        parse_fixed(step_named(name), typed)


@given(st.sampled_from(list(STEPS)), st.text("0123456789.-+%年个月三十减 ", max_size=8))
def test_whatever_is_typed_is_allowed_or_refused(name, typed):
    step = step_named(name)
    try:
        value = parse_fixed(step, typed)
    except CptpError:
        return
    assert step.allowed[0] <= value <= step.allowed[1] if typed.strip() else value is None
