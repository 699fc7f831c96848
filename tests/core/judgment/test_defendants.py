"""What a judgment says of a defendant and of the offences' dates. All is fiction."""

import pytest
from judgment_support import FACTS, read

from cptp_core.cli.read import months
from cptp_core.judgment.minors import is_sealed

VERDICT = "被告人周山犯盗窃罪，判处有期徒刑一年。"


def described(words, **parts):
    (defendant,) = read(VERDICT, parties=f"被告人周山，男，{words}", **parts).defendants
    return defendant


def days(*dates):
    return " ".join(str(day) for day in dates)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (
            "2012年3月4日因犯抢夺罪被判处有期徒刑二年，2013年11月5日刑满释放。",
            ["抢夺罪 24 2012-03-04 2013-11-05"],
        ),
        (
            "曾因贩卖毒品罪于2012年3月被示例县人民法院判处拘役三个月，同年5月6日释放。",
            ["走私、贩卖、运输、制造毒品罪 3 None 2012-05-06"],
        ),
        (
            "因犯盗窃罪，于2012年3月4日被判处有期徒刑一年（刑期至2013年1月2日止）。",
            ["盗窃罪 12 2012-03-04 2013-01-02"],
        ),
        ("因犯盗窃罪于2012年3月4日被判处有期徒刑五年，2015年1月2日被假释。", ["盗窃罪 60 2012-03-04 None"]),
        (
            "2010年1月2日因赌博被行政拘留五日；2012年3月4日因犯盗窃罪被判处拘役四个月；2014年5月6日因犯诈骗罪被判处有期徒刑一年，2015年2月3日刑满释放。",
            ["盗窃罪 4 2012-03-04 None", "诈骗罪 12 2014-05-06 2015-02-03"],
        ),
        (
            "2012年3月4日因犯盗窃罪被判处有期徒刑一年，犯诈骗罪判处有期徒刑二年，决定执行有期徒刑二年六个月，2014年6月7日刑满释放。",
            ["盗窃罪 12 2012-03-04 2014-06-07", "诈骗罪 24 2012-03-04 2014-06-07"],
        ),
        ("2010年1月2日因盗窃被劳动教养一年。", []),
        (
            "因犯诈骗罪，分别于2009年3月4日被判处拘役四个月，2012年5月6日被判处有期徒刑一年。",
            ["诈骗罪 4 2009-03-04 None", "诈骗罪 12 2012-05-06 None"],
        ),
        (
            "曾因犯抢夺罪和诈骗罪于2009年3月4日被判处有期徒刑五年。",
            ["抢夺罪 60 2009-03-04 None", "诈骗罪 60 2009-03-04 None"],
        ),
        (
            "2009年3月4日被法院以抢夺罪判处有期徒刑一年、诈骗罪判处有期徒刑二年，数罪并罚，判处有期徒刑二年六个月。",
            ["抢夺罪 12 2009-03-04 None", "诈骗罪 24 2009-03-04 None"],
        ),
    ],
)
def test_earlier_convictions(words, expected):
    convictions = described(f"1990年2月1日出生。{words}因本案于2018年3月6日被刑事拘留。").convictions
    assert [f"{c.charge} {months(c.term)} {days(c.sentenced, c.released)}" for c in convictions] == expected


@pytest.mark.parametrize("heading", ["", "2012年3月4日因犯抢夺罪被判处有期徒刑二年。"])
def test_a_record_among_the_findings(heading):
    record = "于2012年3月4日因犯抢夺罪被判处有期徒刑二年，2013年11月5日刑满释放。"
    (earlier,) = described(f"汉族。{heading}", facts=f"{FACTS}另查明，被告人周山{record}").convictions
    assert days(earlier.charge, earlier.sentenced, earlier.released) == "抢夺罪 2012-03-04 2013-11-05"
    assert not described("汉族。", facts=f"{FACTS}另查明，与周山同案的郑某{record}").convictions


def test_an_earlier_probation_has_no_release():
    (earlier,) = described(
        "2016年3月4日因犯盗窃罪被判处有期徒刑一年，缓刑二年（缓刑考验期自2016年3月15日起至2018年3月14日止）。"
    ).convictions
    assert (earlier.probation.months, earlier.released) == (24, None)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (
            "因本案于2018年3月6日被抓获，次日被刑事拘留，同月20日被逮捕。现羁押于看守所。",
            ["custody 2018-03-06 None"],
        ),
        (
            "2018年3月6日被刑事拘留，同年4月2日被取保候审，6月1日经本院决定逮捕，同月4日由公安机关执行。",
            ["custody 2018-03-06 2018-04-02", "bail 2018-04-02 2018-06-04", "custody 2018-06-04 None"],
        ),
        (
            "2018年3月8日被刑事拘留（3月6日被羁押），同月15日被监视居住。",
            ["custody 2018-03-06 2018-03-15", "residence 2018-03-15 None"],
        ),
        (
            "2018年3月6日被刑事拘留，同月20日经检察院以涉嫌盗窃罪批准逮捕。",
            ["custody 2018-03-06 None"],
        ),
        ("2018年3月6日被批准逮捕，在逃。2018年5月2日被抓获。", ["custody 2018-05-02 None"]),
        ("2017年1月5日因吸毒被行政拘留十日。因本案于2018年3月6日被取保候审。", ["bail 2018-03-06 None"]),
        (
            "2012年1月5日被逮捕，同年3月4日因犯盗窃罪被判处拘役四个月，同年5月4日释放。因本案于2018年3月6日被逮捕。",
            ["custody 2018-03-06 None"],
        ),
    ],
)
def test_custody_and_bail(words, expected):
    assert [
        f"{period.kind} {days(period.start, period.end)}" for period in described(words).restraints
    ] == expected


@pytest.mark.parametrize(
    ("born", "facts", "age"),
    [
        ("1990年2月1日出生", FACTS, 28),
        ("生于二〇〇〇年三月五日", FACTS, 17),  # on the birthday itself
        ("2000年3月4日生", FACTS, 18),
        ("2000年3月4日生", "2018年1月至5月，被告人多次窃得财物。", None),
        ("2000年3月出生", FACTS, None),
    ],
)
def test_age_at_the_offence(born, facts, age):
    assert described(f"{born}，汉族。", facts=facts).age_at_offence == age


def test_aliases():
    (defendant,) = read(VERDICT, parties="被告人周山（曾用名周小山、周大山，绰号“山子”），男。").defendants
    assert defendant.aliases == ("周小山", "周大山", "山子")


@pytest.mark.parametrize(
    ("facts", "expected"),
    [
        (f"{FACTS}2018年4月9日，被告人被抓获。同年5月2日，其家属退赔了损失。", "2018-03-05 2018-03-05"),
        ("2014年5月至2015年11月期间，被告人多次窃得财物。", "2014-05-01 2015-11-30"),
        ("1、2016年6、7月份，被告人窃得手机一部。2、2017年上半年，被告人窃得现金。", "2016-06-01 2017-06-30"),
        ("被告人自2009年起任示例局局长。2015年春节前，被告人收受现金三万元。", "2015-01-01 2015-03-31"),
        (
            f"{FACTS}另查明，被告人曾因2012年4月5日盗窃被判刑。保险期间自2018年1月1日至2018年12月31日。",
            "2018-03-05 2018-03-05",
        ),
        ("2018年3月5日，被告人殴打被害人（2001年4月5日出生）致其轻伤。", "2018-03-05 2018-03-05"),
        ("被告人窃得手机一部。", "None None"),
        (f"{FACTS}2018年4月9日，被告人如实交代了盗窃的经过。", "2018-03-05 2018-03-05"),
        (f"{FACTS}2018年4月9日，被告人将窃得的车辆退还失主。", "2018-03-05 2018-03-05"),
        (f"{FACTS}2018年4月9日，被告人到反贪污贿赂局说明情况。", "2018-03-05 2018-03-05"),
        (f"{FACTS}2018年4月9日，被告人再次行窃时被传唤。", "2018-03-05 2018-04-09"),
        (f"{FACTS}2018年4月9日，民警抓获被告人，从其包内查获冰毒二包。", "2018-03-05 2018-04-09"),
        ("2016年7月，被告人为申报2016年水利项目，送给郑某二万元。", "2016-07-01 2016-07-31"),
        ("自2017年10月起，被告人多次骗取财物。2018年2月6日，被告人被抓获。", "2017-10-01 2018-02-06"),
        ("自2017年10月起，被告人多次骗取财物。", "2017-10-01 None"),
        ("2016年以来，被告人多次行窃。其中，2017年5月6日，被告人窃得现金。", "2016-01-01 2017-05-06"),
    ],
)
def test_the_dates_of_the_offences(facts, expected):
    judgment = read(VERDICT, facts=facts)
    assert days(judgment.first_offence, judgment.last_offence) == expected


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("公诉机关建议判处被告人周山有期徒刑一年，并处罚金。", (12, 12, False)),
        ("公诉机关建议在有期徒刑八个月至一年二个月幅度内量刑，可适用缓刑。", (8, 14, True)),
        ("公诉机关建议判处三至五年有期徒刑，不适用缓刑。", (36, 60, False)),
        ("公诉机关建议判处六个月以上一年以下有期徒刑。", (6, 12, False)),
        ("公诉机关建议判处二年以下有期徒刑。", (None, 24, False)),
        ("公诉机关建议判处有期徒刑一年。庭审中公诉人调整量刑建议为有期徒刑十个月。", (10, 10, False)),
        ("公诉机关建议判处有期徒刑一年。辩护人提出系初犯，建议判处拘役三个月。", (12, 12, False)),
        ("辩护人对公诉机关指控的事实无异议。建议判处拘役三个月。", None),
        ("公诉机关的量刑建议适当；辩护人请求判处拘役三个月。", None),
        ("公诉机关建议判处六个月有期徒刑以下。", (None, 6, False)),
        ("辩护人提出系初犯，建议判处拘役三个月。", None),
        ("公诉机关建议以盗窃罪判处有期徒刑一年，以诈骗罪判处有期徒刑二年。", None),
    ],
)
def test_the_recommended_sentence(words, expected):
    proposed = read(VERDICT, facts=FACTS + words).defendants[0].recommended
    assert (proposed and (months(proposed.low), months(proposed.high), proposed.probation)) == expected


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("判处被告人周山有期徒刑一年；判处被告人吴林拘役三个月", [12, 3]),
        ("对二被告人均判处有期徒刑一年", [12, 12]),
        ("对周山、吴林分别判处有期徒刑九个月、六个月", [None, None]),
        ("判处有期徒刑一年", [None, None]),
    ],
)
def test_each_defendant_has_their_own_recommendation(words, expected):
    defendants = read(VERDICT, ("周山", "吴林"), facts=f"{FACTS}公诉机关建议{words}。").defendants
    assert [person.recommended and months(person.recommended.high) for person in defendants] == expected


@pytest.mark.parametrize(
    ("words", "sealed"),
    [
        ("1990年2月1日出生。", False),
        ("2001年2月1日出生。", True),
        ("汉族。因涉及未成年人犯罪，不公开审理。", True),
    ],
)
def test_a_minors_record_is_sealed(words, sealed):
    assert is_sealed(read(VERDICT, parties=f"被告人周山，男，{words}")) is sealed
