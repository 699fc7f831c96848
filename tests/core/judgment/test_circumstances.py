"""Every text here is fiction."""

import pytest

from cptp_core.judgment.facts import Factor, Stance
from cptp_core.judgment.profile import profile_of
from cptp_core.judgment.reader import read_case

STORY = "经审理查明：2019年5月，被告人路远与他人发生争执，引发事故。"

WORDINGS = {
    Factor.SURRENDER: "被告人路远自动投案，系自首。",
    Factor.CONFESSION: "被告人路远归案后及庭审中均如实供述罪行。",
    Factor.COURT_ADMISSION: "被告人路远当庭自愿认罪。",
    Factor.PLEA: "被告人路远自愿签署《认罪认罚具结书》，可以从宽处理。",
    Factor.MERIT: "被告人路远揭发他人犯罪，构成立功。",
    Factor.MAJOR_MERIT: "被告人路远有重大立功表现。",
    Factor.RESTITUTION: "被告人路远已退出全部赃款。",
    Factor.COMPENSATION: "被告人路远的家属自愿赔偿被害人损失。",
    Factor.FORGIVENESS: "被害人对被告人路远表示谅解。",
    Factor.RECONCILIATION: "双方自愿和解。",
    Factor.PRINCIPAL: "被告人路远起主要作用，系主犯。",
    Factor.ACCESSORY: "被告人路远起次要作用。",
    Factor.COERCED: "被告人路远系胁从犯。",
    Factor.ATTEMPT: "被告人路远因意志以外的原因未得逞。",
    Factor.PREPARATION: "被告人路远系犯罪预备。",
    Factor.DISCONTINUATION: "被告人路远自动放弃犯罪。",
    Factor.MINOR: "被告人路远是已满十六周岁未满十八周岁的未成年人。",
    Factor.ELDERLY: "被告人路远犯罪时已满七十五周岁。",
    Factor.PREGNANT: "被告人路远系孕妇。",
    Factor.DEAF_OR_BLIND: "被告人路远是又聋又哑的人。",
    Factor.DIMINISHED_CAPACITY: "被告人路远作案时具有限定刑事责任能力。",
    Factor.EXCESSIVE_DEFENCE: "被告人路远系防卫过当。",
    Factor.VICTIM_FAULT: "被害人先行滋事，对矛盾激化负有责任。",
    Factor.RECIDIVISM: "被告人路远系累犯。",
    Factor.DRUG_RECIDIVISM: "被告人路远曾因贩卖毒品罪被判刑，又犯运输毒品罪。",
    Factor.PRIOR_RECORD: "被告人路远有犯罪前科。",
    Factor.FLIGHT: "被告人路远肇事后逃逸。",
    Factor.UNDER_SENTENCE: "被告人路远在缓刑考验期内犯新罪。",
    Factor.RINGLEADER: "被告人路远系首要分子。",
    Factor.HOME_ENTRY: "被告人路远入户窃取财物。",
    Factor.WEAPON: "被告人路远无故持菜刀伤人。",
    Factor.PICKPOCKETING: "被告人路远在公交车上扒窃。",
    Factor.CHILD_VICTIM: "被告人路远明知对方不满十四周岁。",
    Factor.GANG_RAPE: "被告人路远系轮奸。",
    Factor.SOLICITED: "被告人路远具有索贿情节。",
    Factor.TELECOM: "被告人路远实施电信网络诈骗。",
    Factor.FULL_FAULT: "被告人路远负事故全部责任。",
}


def stances(reasoning, factor):
    return {c.stance for c in read_case(STORY, reasoning, "路远").circumstances if c.factor is factor}


def factors(facts, reasoning=None, defendant="路远", charge="盗窃罪"):
    return profile_of(read_case(facts, reasoning, defendant), defendant, charge).factors


@pytest.mark.parametrize("factor", Factor)
def test_each_circumstance_is_found(factor):
    assert stances(WORDINGS[factor], factor) == {Stance.FOUND}


@pytest.mark.parametrize(
    ("reasoning", "factor", "stance"),
    [
        ("辩护人提出系自首，不予采纳。", Factor.SURRENDER, Stance.REJECTED),
        ("辩护人提出系自首的意见，经查属实，予以采纳。", Factor.SURRENDER, Stance.FOUND),
        ("辩护人提出被告人路远系自首。", Factor.SURRENDER, Stance.CLAIMED),
        ("关于辩护人所提自首的意见。经查，其系被抓获。该意见不能成立。", Factor.SURRENDER, Stance.REJECTED),
        ("被告人路远的行为不构成自首。", Factor.SURRENDER, Stance.REJECTED),
        ("被告人路远未能及时如实供述罪行。", Factor.CONFESSION, Stance.REJECTED),
        ("被告人路远不宜认定为从犯。", Factor.ACCESSORY, Stance.REJECTED),
        ("被告人路远未赔偿被害人。", Factor.COMPENSATION, Stance.REJECTED),
        ("被告人路远无犯罪前科。", Factor.PRIOR_RECORD, Stance.REJECTED),
        ("被告人路远无前科、赔偿了损失。", Factor.COMPENSATION, Stance.FOUND),
        ("被害人不存在过错。", Factor.VICTIM_FAULT, Stance.REJECTED),
        ("被告人路远当庭拒不认罪。", Factor.COURT_ADMISSION, Stance.REJECTED),
        ("被告人路远虽不构成自首，但系坦白。", Factor.CONFESSION, Stance.FOUND),
    ],
)
def test_denials_and_claims(reasoning, factor, stance):
    assert stances(reasoning, factor) == {stance}


@pytest.mark.parametrize(
    ("reasoning", "factor"),
    [
        ("关于被告人路远是否构成自首，评判如下。", Factor.SURRENDER),
        ("依照《关于处理自首和立功若干具体问题的意见》之规定。", Factor.MERIT),
        ("被告人路远应当承担赔偿责任。", Factor.COMPENSATION),
        ("被告人路远表示愿意赔偿。", Factor.COMPENSATION),
        ("责令被告人路远退赔。", Factor.RESTITUTION),
        ("赃物已由公安机关追回并退还被害人。", Factor.RESTITUTION),
        ("本案不宜区分主从犯。", Factor.ACCESSORY),
        ("被告人路远的犯罪对象为未成年人。", Factor.MINOR),
        ("被告人路远作案后自杀未遂。", Factor.ATTEMPT),
    ],
)
def test_words_that_are_no_circumstance(reasoning, factor):
    assert stances(reasoning, factor) == set()


def test_a_claim_names_its_claimant_and_its_words():
    judgment = read_case(STORY, "辩护人提出系自首，不予采纳。", "路远")
    (claim,) = judgment.circumstances
    assert (claim.claimant, claim.span.of(judgment.text)) == ("defence", "自首")


def test_a_claim_among_the_facts_gets_the_answer_in_the_reasoning():
    facts = STORY + "辩护人辩称被告人路远系自首、系从犯。"
    assert factors(facts, "被告人路远系从犯。") == {Factor.ACCESSORY}


def test_to_plead_in_court_is_more_than_a_claim():
    facts = "被告人路远对指控事实及量刑建议没有异议且签字具结，表示认罪。" + STORY
    assert factors(facts, "被告人路远构成盗窃罪。") == {Factor.PLEA, Factor.COURT_ADMISSION}


def test_each_defendant_has_their_own():
    facts = "被告人路远、被告人江帆、被告人江帆之友作案。被告人路远望风，被告人江帆动手。"
    reasoning = (
        "被告人江帆系主犯。被告人路远跟随被告人江帆行事，系从犯。二被告人均如实供述。"
        "被告人路远协助抓获被告人江帆，有立功表现。"
    )
    assert factors(facts, reasoning) == {Factor.ACCESSORY, Factor.CONFESSION, Factor.MERIT}
    assert factors(facts, reasoning, "江帆") == {Factor.PRINCIPAL, Factor.CONFESSION}


def test_nothing_counts_twice():
    reasoning = "被告人路远如实供述，系自首。其有前科，系累犯。"
    assert factors(STORY, reasoning) == {Factor.SURRENDER, Factor.RECIDIVISM}


def test_a_feature_counts_only_for_the_charges_that_it_aggravates():
    facts = "被告人路远明知他人肇事后逃逸，仍提供住所。"
    assert factors(facts, charge="窝藏、包庇罪") == set()
    assert factors(facts, charge="交通肇事罪") == {Factor.FLIGHT}


def test_deeds_stand_for_a_circumstance_only_where_no_court_has_spoken():
    facts = STORY + "次日，被告人路远到派出所投案。上述事实，有谅解书、户籍证明等证据证实。"
    assert factors(facts) == {Factor.SURRENDER, Factor.FORGIVENESS}
    assert factors(facts, "被告人路远构成盗窃罪。") == set()
    assert factors(STORY + "被告人路远到派出所投案，但未如实供述。") == set()


THREE = "被告人路远、被告人江帆、被告人白桦作案。被告人路远望风，被告人江帆动手，被告人白桦接应。" * 2
ROLES = {Factor.PRINCIPAL: "P", Factor.ACCESSORY: "A"}


def roles(reasoning, facts=THREE, charge="盗窃罪"):
    case = read_case(facts, reasoning, "路远")
    profiles = (profile_of(case, name, charge, ["盗窃罪", "抢劫罪"]) for name in ("路远", "江帆", "白桦"))
    return ["".join(mark for role, mark in ROLES.items() if role in p.factors) for p in profiles]


@pytest.mark.parametrize(
    "reasoning",
    [
        "被告人路远系主犯，其余被告人起次要作用，系从犯。",
        "路远对江帆、白桦发号施令，是主犯；江帆、白桦受雇于路远，系从犯。",
        "路远系主犯。江帆在路远的劝说下参与，是从犯。白桦驾车接送路远，属从犯。",
        "路远系主犯江帆、白桦系从犯。",
        "路远系主犯，江帆、白桦在与路远共同作案时作用较小，系从犯。对各从犯比照主犯处罚，依照第二十六条[主犯]之规定。",
        "在盗窃共同犯罪中，路远系主犯；江帆、白桦系从犯。在抢劫犯罪中，江帆系主犯，路远系从犯。",
        "三被告人均系主犯。在盗窃犯罪中，江帆、白桦作用较小，系从犯。",
    ],
)
def test_a_role_goes_to_those_of_whom_it_is_said(reasoning):
    assert roles(reasoning) == ["P", "A", "A"]


def test_the_court_s_word_on_a_role_overrules_the_prosecution_s():
    facts = "公诉机关指控，被告人路远、江帆、白桦均系主犯。" + THREE
    assert roles("路远系主犯，江帆、白桦系从犯。", facts) == ["P", "A", "A"]


def test_one_who_led_in_one_act_and_helped_in_another_has_both_roles():
    assert roles("路远在第一起中系主犯，在第二起中系从犯。")[0] == "PA"


def test_the_last_word_on_the_victim_s_fault_stands():
    assert factors(STORY, "就起因而言双方均有过错；但不应认定被害人具有刑法上的过错。") == set()


@pytest.mark.parametrize(
    ("reasoning", "theft", "robbery"),
    [
        ("被告人路远在实施抢劫犯罪过程中自动放弃犯罪，系犯罪中止。", set(), {Factor.DISCONTINUATION}),
        ("被告人路远在盗窃、抢劫犯罪中，均系未遂。", {Factor.ATTEMPT}, {Factor.ATTEMPT}),
        ("被告人路远主动交代其盗窃的犯罪事实，系自首。", {Factor.SURRENDER}, {Factor.CONFESSION}),
        ("在抢劫犯罪中，路远系从犯；其系自首。", {Factor.SURRENDER}, {Factor.ACCESSORY, Factor.SURRENDER}),
    ],
)
def test_a_circumstance_of_one_offence_stays_with_it(reasoning, theft, robbery):
    case, charges = read_case(STORY, reasoning, "路远"), ["盗窃罪", "抢劫罪"]
    assert [profile_of(case, "路远", charge, charges).factors for charge in charges] == [theft, robbery]
