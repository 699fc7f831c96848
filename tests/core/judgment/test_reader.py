"""Whole documents: their kind, their heading, text as it comes, and the limits. All are fiction."""

import json
from dataclasses import fields, is_dataclass
from datetime import date

import pytest
from effort import calls
from hypothesis import given
from hypothesis import strategies as st
from judgment_support import CLOSING, FACTS, first_instance, heading, in_short, on_appeal, read, unread
from typer.testing import CliRunner

from cptp_core.cli import build
from cptp_core.errors import CptpError
from cptp_core.files.limits import TEXT_CHARACTERS
from cptp_core.judgment.corrections import corrected, typed_sentence
from cptp_core.judgment.model import Kind
from cptp_core.judgment.names import MOST_DEFENDANTS
from cptp_core.judgment.profile import profile_of
from cptp_core.judgment.reader import read_case, read_judgment
from cptp_core.judgment.terms import Duration, Penalty, Term, describe
from cptp_core.paths import RESOURCES
from cptp_core.text.span import Span

SAMPLES = [path.read_text("utf-8") for path in sorted((RESOURCES / "samples").glob("*.txt"))]
VERDICT = (
    "一、被告人周山犯盗窃罪，判处有期徒刑3年6个月，并处罚金人民币12,000元；犯诈骗罪，判处有期徒刑一年；决定执行有期徒刑四年，并处罚金12000元。\n"
    "（刑期自2018年3月6日起至2022年3月5日止。）\n二、被告人吴某甲犯盗窃罪，判处拘役五个月，缓刑十个月。"
)
TEXT = first_instance(VERDICT, ("周山", "吴某甲"))
READ = "周山 盗窃罪42 诈骗罪12 =48; 吴某甲 盗窃罪5 =5/10"
WIDE = {code: code + 0xFEE0 for code in range(ord("0"), ord("9") + 1)}


def test_the_heading_and_the_sections():
    judgment = read_judgment(TEXT)
    assert (judgment.court, judgment.case_number) == ("示例市南屏区人民法院", "（2018）示0101刑初12号")
    assert (judgment.kind, judgment.decided) == (Kind.FIRST_INSTANCE, date(2018, 7, 9))
    assert judgment.sections.facts.of(TEXT) == f"经审理查明：{FACTS}"
    assert judgment.sections.reasoning.of(TEXT).startswith("本院认为")
    assert judgment.sections.verdict.of(TEXT) == VERDICT
    assert [charge.term.span.of(TEXT) for charge in judgment.sentences[0].charges] == [
        "有期徒刑3年6个月",
        "有期徒刑一年",
    ]


def wrapped(text, width, lines_a_page=5):
    flat = text.replace("\n", "")
    lines = [flat[at : at + width] for at in range(0, len(flat), width)]
    pages = ["\r\n".join(lines[at : at + lines_a_page]) for at in range(0, len(lines), lines_a_page)]
    return "".join(f"{page}\r\n- {number} -\r\n\f" for number, page in enumerate(pages, 1))


@pytest.mark.parametrize(
    "text",
    [
        TEXT.translate(WIDE),
        TEXT.translate(str.maketrans("，；：（）。", ",;:().")),
        TEXT.replace("\n", ""),
        TEXT.replace("\n", "\r\n\r\n　　"),
        " ".join(TEXT),
        TEXT.replace("有期", "有\u200b期").replace("犯", "&nbsp;犯"),
        TEXT[TEXT.index("公诉机关") :],
        TEXT.removesuffix(CLOSING),
        TEXT.replace("判决如下：", "判决："),
        TEXT.replace("判决如下：", ""),
        TEXT.replace("本院认为，", ""),
        TEXT + "附：甲条　处三年以下有期徒刑。乙条　应当分别作出以下判决：（一）作出有罪判决。",
        TEXT + TEXT,
        TEXT.translate(str.maketrans("一十月日人", "⼀⼗⽉⽇⼈")),
        TEXT.replace("3年6个月", "3年零\n6\n个月"),
    ],
    ids=range(15),
)
def test_text_as_it_comes(text):
    judgment = read_judgment(text)
    assert (in_short(judgment.sentences), unread(judgment), judgment.slips) == (READ, [], ())
    assert (judgment.sentences[0].supplements.fine, judgment.sentences[0].ends) == (12000, date(2022, 3, 5))


@given(st.integers(6, 45), st.integers(1, 30))
def test_hard_wraps_and_page_numbers_change_nothing(width, lines_a_page):
    judgment = read_judgment(wrapped(TEXT, width, lines_a_page))
    assert (in_short(judgment.sentences), unread(judgment)) == (READ, [])
    assert (judgment.sentences[0].supplements.fine, judgment.sentences[0].ends) == (12000, date(2022, 3, 5))


lengths = st.builds(Duration, st.integers(1, 300), st.integers(0, 29))
terms = st.builds(
    Term, st.sampled_from([Penalty.IMPRISONMENT, Penalty.DETENTION, Penalty.SURVEILLANCE]), lengths
)


@given(
    st.lists(st.tuples(terms, st.none() | lengths), min_size=1, max_size=3),
    st.sampled_from(["。", "；", "\n"]),
)
def test_any_sentences_are_read_back(given_sentences, stop):
    names = ["周山", "吴林", "郑河"][: len(given_sentences)]
    verdict = "".join(
        f"被告人{name}犯盗窃罪，判处{describe(term).render('zh')}"
        + (f"，缓刑{describe(probation).render('zh')}" if probation else "")
        + stop
        for name, (term, probation) in zip(names, given_sentences, strict=True)
    )
    assert [
        (sentence.total, sentence.probation) for sentence in read(verdict, names).sentences
    ] == given_sentences


def spans_in(value):
    if isinstance(value, Span):
        yield value
    elif isinstance(value, tuple):
        for item in value:
            yield from spans_in(item)
    elif is_dataclass(value):
        yield from spans_in(tuple(getattr(value, field.name) for field in fields(value)))


@given(
    st.sampled_from([TEXT, *SAMPLES]),
    st.lists(st.tuples(st.floats(0, 1), st.floats(0, 1), st.integers(0, 40)), max_size=6),
)
def test_a_scrambled_text_is_read_with_spans_inside_it(text, moves):
    for source, target, length in moves:
        start, at = int(source * len(text)), int(target * len(text))
        text = text[:at] + text[start : start + length] + text[at + length // 2 :]
    assert all(0 <= span.start <= span.end <= len(text) for span in spans_in(read_judgment(text)))


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (FACTS, Kind.FACTS),
        (FACTS + "被告人周山犯盗窃罪，建议判处有期徒刑一年。", Kind.FACTS),
        (first_instance("", parties="代理人郑河，代为和解、提出上诉。"), Kind.FIRST_INSTANCE),
        (SAMPLES[3], Kind.INDICTMENT),
        (TEXT[: TEXT.index("本院认为")], Kind.FIRST_INSTANCE),
        (
            "示例市人民法院\n民事判决书\n原告周山。被告吴林。被告曾因盗窃被判刑。判决如下：驳回诉讼请求。",
            Kind.NOT_CRIMINAL,
        ),
        ("原告周山。被告吴林。现已审理终结。判决如下：被告给付原告三千元。", Kind.NOT_CRIMINAL),
        (
            "刑事裁定书\n罪犯周山。原判有期徒刑十年。裁定如下：对罪犯周山减去有期徒刑六个月。",
            Kind.OTHER_CRIMINAL,
        ),
        ("刑事裁定书\n公诉机关示例检察院。被告人周山。裁定如下：本案中止审理。", Kind.OTHER_CRIMINAL),
        ("驳回申诉通知书\n周山：你因犯盗窃罪一案提出申诉。本院认为，申诉理由不能成立。", Kind.OTHER_CRIMINAL),
        ("今天的天气很好。", Kind.NOT_CRIMINAL),
        ("", Kind.NOT_CRIMINAL),
    ],
    ids=range(12),
)
def test_a_document_without_a_sentence_is_named(text, kind):
    judgment = read_judgment(text)
    assert (judgment.kind, judgment.sentences) == (kind, ())


def test_a_judgment_set_out_as_a_form():
    text = (
        f"刑事判决书\n被告人基本情况\n{heading(['周山'])}指控事实\n{FACTS}\n量刑建议\n有期徒刑七个月。\n"
        f"判决理由\n指控成立。\n判决结果\n被告人周山犯盗窃罪，判处有期徒刑六个月。\n权利告知\n{CLOSING}"
    )
    judgment = read_judgment(text)
    assert (in_short(judgment.sentences), judgment.first_offence) == ("周山 盗窃罪6 =6", date(2018, 3, 5))
    assert judgment.defendants[0].recommended.high.length == Duration(7)


def test_a_second_judgment_in_the_text_is_reported():
    judgment = read_judgment(TEXT + first_instance("被告人周山犯赌博罪，判处拘役二个月。"))
    assert (in_short(judgment.sentences), [slip.code for slip in judgment.slips]) == (
        READ,
        ["reading.second-verdict"],
    )


def test_a_record_is_read_like_its_judgment():
    whole = read_judgment(SAMPLES[1])
    facts, reasoning = whole.sections.facts.of(whole.text), whole.sections.reasoning.of(whole.text)
    case = read_case(facts, reasoning, "陶某乙")
    assert (case.sections.facts.of(case.text), case.sections.reasoning.of(case.text)) == (facts, reasoning)
    assert [defendant.name for defendant in case.defendants] == ["陶某乙", "冯某甲"]
    assert (case.first_offence, case.last_offence) == (date(2017, 10, 1), date(2018, 1, 31))
    assert [(a.value, set(a.persons)) for a in case.amounts] == [
        (a.value, set(a.persons)) for a in whole.amounts
    ]


def test_an_indictment_takes_a_typed_draft():
    indictment = read_judgment(SAMPLES[3])
    draft = corrected(indictment, [typed_sentence("沈某丁", [("危险驾驶", "拘役2个月")], probation="4")])
    assert (in_short(draft.sentences), draft.corrected) == ("沈某丁 危险驾驶2 =2/4", True)
    assert [(d.name, d.age_at_offence) for d in draft.defendants] == [("沈某丁", 37)]


def test_a_typed_name_replaces_one_guessed_from_bare_facts():
    facts = read_judgment("2019年3月9日，被告人路远窃得手机一部，价值3200元。")
    draft = corrected(facts, [typed_sentence("路远", [("盗窃罪", "拘役四个月")])])
    assert [defendant.name for defendant in draft.defendants] == ["路远"]
    assert profile_of(draft, "路远", "盗窃罪").amounts["money"].value == 3200


def test_a_correction_keeps_what_was_not_typed():
    sentence = read_judgment(TEXT).sentences[0]
    typed = typed_sentence("周山", [("盗窃罪", "三年"), ("诈骗罪", "1y")], "三年六个月", read=sentence)
    assert in_short([typed]) == "周山 盗窃罪36 诈骗罪12 =42"
    assert (typed.charges[0].supplements.fine, typed.ends) == (12000, sentence.ends)
    assert typed.charges[1].term.span == sentence.charges[1].term.span


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ((" ", [("盗窃罪", "一年")]), "no-defendant"),
        (("周山", []), "no-charge"),
        (("周山", [("莫须有罪", "一年")]), "unknown-charge"),
        (("周山", [("盗窃罪", "一年"), ("诈骗罪", "一年")]), "no-total"),
        (("周山", [("盗窃罪", "一年")], "二年"), "total-differs"),
    ],
)
def test_a_typed_sentence_is_checked(arguments, code):
    with pytest.raises(CptpError) as refused:
        typed_sentence(*arguments)
    assert refused.value.message.code == f"reading.{code}"


def many(count):
    return [f"周某{number}号" for number in range(count)]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (lambda: "盗" * (TEXT_CHARACTERS + 1), "too-long"),
        (lambda: first_instance("", many(MOST_DEFENDANTS + 1)), "too-many-defendants"),
        (
            lambda: first_instance(
                "".join(f"被告人{n}犯盗窃罪，判处拘役一个月。" for n in many(MOST_DEFENDANTS + 1))
            ),
            "too-many-defendants",
        ),
    ],
)
def test_a_text_past_a_limit_is_refused(text, code):
    with pytest.raises(CptpError) as refused:
        read_judgment(text())
    assert refused.value.message.code == f"reading.{code}"


@pytest.mark.parametrize(
    "repeated",
    [
        lambda n: first_instance("被告人周山" + "犯盗窃罪，判处有期徒刑一年；" * n),
        lambda n: first_instance(
            "撤销缓刑，与前罪判处的有期徒刑一年并罚。被告人周山犯盗窃罪，判处拘役一个月。" * n
        ),
        lambda n: first_instance(
            VERDICT, parties="被告人周山，男。" + "2010年1月2日因犯盗窃罪被判处拘役一个月，次日被逮捕，" * n
        ),
        lambda n: on_appeal(VERDICT * n, "维持原判，即被告人周山犯盗窃罪，判处拘役一个月；" * n),
    ],
    ids=["charges", "quotes", "convictions", "appeal"],
)
def test_work_grows_with_the_length(repeated):
    _, short, long = (calls(read_judgment, repeated(count)) for count in (10, 100, 800))  # the first warms up
    assert long < 12 * short  # eight times the length; its square is 64


def test_the_command(tmp_path):
    rows = [
        {"id": "a", "text": TEXT},
        {"id": "b", "text": ""},
        {"id": "c", "text": first_instance("被告人周山犯盗窃罪，判处有期徒刑三年六。")},
    ]
    path = tmp_path / "rows.jsonl"
    path.write_text("\n".join(map(json.dumps, rows)), "utf-8")
    result = CliRunner().invoke(build(["read"]), ["read", str(path), "--json"])
    whole, empty, partly = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, "error" in empty) == (1, True)
    assert [(s["total_months"], s["probation_months"], s["fine"]) for s in whole["sentences"]] == [
        (48, None, 12000),
        (5, 10, None),
    ]
    assert (
        whole["sentences"][0]["charges"][0].items()
        >= {"name": "盗窃罪", "written": "盗窃罪", "months": 42}.items()
    )
    assert (partly["sentences"][0]["total_months"], partly["sentences"][0]["partly_read"]) == (None, True)
    assert (
        "not understood: 犯盗窃罪，判处有期徒刑三年六"
        in CliRunner().invoke(build(["read"]), ["read", str(path)]).stdout
    )


@pytest.mark.parametrize("times", ["&times;", "&times；", "&amp;times;", "&#215;"])
def test_an_entity_left_in_plain_text_is_its_character(times):
    facts = "2018年3月5日，被告人周××驾驶示A××××号轿车，窃得现金3200元。"
    text = first_instance("被告人周××犯盗窃罪，判处有期徒刑一年。", ["周××"], facts=facts).replace("×", times)
    judgment = read_judgment(text)
    assert (in_short(judgment.sentences), judgment.slips) == ("周×× 盗窃罪12 =12", ())
    assert [amount.span.of(text) for amount in judgment.amounts] == ["3200元"]
