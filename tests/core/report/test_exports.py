import json
import zipfile
from dataclasses import replace
from datetime import date

import pytest
from log_support import make_review, prison, sentence_review
from typer.testing import CliRunner

from cptp_core.cli import build
from cptp_core.judgment.model import Appeal, Charge, Defendant, Sentence, Supplements
from cptp_core.judgment.terms import Duration, Penalty, Term
from cptp_core.law.findings import Severity
from cptp_core.log.log import case_key, open_log
from cptp_core.log.model import Decision, Opinion, Outcome
from cptp_core.messages import message
from cptp_core.paths import RESOURCES
from cptp_core.precedents.library import open_library
from cptp_core.precedents.reading import read_precedent
from cptp_core.report.exports import export_review, file_name
from cptp_core.report.list_exports import export_docket, export_log
from cptp_core.report.privacy import Privacy
from cptp_core.report.sentences import sentence_words
from cptp_core.report.voice import Voice
from cptp_core.review.model import ChargeReview
from cptp_core.settings import Settings

SETTINGS = Settings(reviewer="易评查")
SAMPLE = next((RESOURCES / "samples").glob("1-*"))
TEXT = "被告人甄虚构窃取被害人贾子虚的财物。（虚构案例）"


def of_a_minor(review):
    return replace(
        review, judgment=replace(review.judgment, defendants=(Defendant("甄虚构", age_at_offence=17),))
    )


def decided(review):
    log = open_log(SETTINGS)
    log.decide(review, Decision(Opinion.AGREE, 0, 0, reason="初看无误"))
    id = log.decide(review, Decision(Opinion.DISAGREE, 0, 0, prison(14), reason="=甄虚构已赔偿贾子虚")).id
    log.answer(id, "已复议")
    log.close(id, Outcome.CHANGED)
    return review


@pytest.fixture
def review():
    return replace(make_review(1, text=TEXT, flagged=True, severity=Severity.ERROR), id="甄虚构案.txt")


def everything_in(path, words_of):
    if path.suffix in (".pdf", ".csv"):
        return words_of(path) if path.suffix == ".pdf" else path.read_text("utf-8")
    package = zipfile.ZipFile(path)
    parts = (package.read(name).decode(errors="ignore") for name in package.namelist())
    return "".join(parts) + (words_of(path) if path.suffix == ".docx" else "")


@pytest.mark.parametrize("name", ["a.docx", "a.pdf"])
def test_the_report_holds_the_whole_review(tmp_path, words_of, review, name):
    export_review(tmp_path / name, decided(review), SETTINGS, Privacy())
    words = words_of(tmp_path / name)
    assert words.startswith("虚构县人民法院量刑评查报告（2024）虚01刑初1号")
    for part in [
        "违反法律规定1处",
        "被告人甄虚构犯盗窃罪，判处有期徒刑三年。",
        "刑法第二百六十四条",
        "模型估计一年，95%区间为七个月至一年八个月，S值0.2。提示偏重。",
        "金额：52,000元",
        "1.甄虚构",
        "不同意评查人刑期有期徒刑一年二个月理由=甄虚构已赔偿贾子虚记录人易评查",
        "已复议",
        "已调整量刑",
        "另有1条意见",
        "截至2024-03-01",
        "评查人：",
    ]:
        assert part in words
    assert "初看无误" not in words
    assert (b"media/image1.png" if name == "a.docx" else b"/Subtype /Image") in (tmp_path / name).read_bytes()


def test_an_undecided_abstention_in_english(tmp_path, words_of):
    life = Charge("抢劫罪", "抢劫罪", Term(Penalty.LIFE))
    reviewed = replace(
        sentence_review(), charges=(ChargeReview(life, abstained=message("review.unread-term")),)
    )
    review = make_review(1, reviewed, sentence_review("贾假托"))
    appeal = Appeal((Sentence("甄虚构", (life,), life.term),))
    review = replace(review, judgment=replace(review.judgment, appeal=appeal))
    export_review(tmp_path / "a.docx", review, Settings(language="en"), Privacy())
    words = words_of(tmp_path / "a.docx")
    assert all(
        part in words for part in ["Notcompared.Thischarge", "Atfirstinstance", "Defendant贾假托", "□Agree"]
    )


@pytest.mark.parametrize(("s", "result"), [(0.8, "与估计相近"), (0.6, "在区间内")])
def test_an_unflagged_term_is_called_close_only_if_it_is(tmp_path, rows_of, s, result):
    reviewed = sentence_review()
    charge = replace(reviewed.charges[0], comparison=replace(reviewed.total, s=s))
    export_review(
        tmp_path / "a.xlsx", make_review(1, replace(reviewed, charges=(charge,))), SETTINGS, Privacy()
    )
    assert rows_of(tmp_path / "a.xlsx")[0]["比对结果"] == result


def test_a_combined_sentence_in_words(review):
    theft = Charge("盗窃罪", "盗窃罪", prison(12), Supplements(fine=2000))
    earlier = Charge(None, "某罪", None)
    whole = Supplements(fine=1_500_000, rights_lost=Duration(12))
    sentence = Sentence("甄某", (theft,), prison(18), None, whole, (earlier,), probation_revoked=True)
    assert sentence_words(sentence, Voice(review.judgment, "zh", Privacy())) == (
        "被告人甄某犯盗窃罪，判处有期徒刑一年，罚金2000元；撤销缓刑；与前罪某罪所判（未能读出）并罚；"
        "决定执行有期徒刑一年六个月，剥夺政治权利一年，罚金1500000元。"
    )


@pytest.mark.parametrize("name", ["a.docx", "a.pdf", "a.xlsx", "docket.csv", "log.xlsx"])
@pytest.mark.parametrize("minor", [False, True])
def test_masking_and_sealing_leave_no_name_in_any_export(tmp_path, words_of, review, name, minor):
    review = decided(of_a_minor(review) if minor else review)

    def exported(privacy):
        if name.startswith("a."):
            export_review(tmp_path / name, review, SETTINGS, privacy)
        else:
            (export_log if name.startswith("log") else export_docket)(tmp_path / name, SETTINGS, privacy)
        return everything_in(tmp_path / name, words_of)

    hidden, shown = exported(Privacy(masked=not minor)), exported(Privacy(unsealed=True))
    assert "甄虚构" in shown and "刑初1号" in shown
    assert "甄虚构" not in hidden and "贾子虚" not in hidden
    assert ("封存" in hidden, "刑初1号" in hidden) == (minor, not minor)
    assert not (minor and "已赔偿" in hidden)


def test_a_sealed_case_is_not_named_by_its_number(review):
    key = case_key(review)[:12]
    assert [file_name(one, Privacy()) for one in (review, of_a_minor(review))] == [
        f"（2024）虚01刑初1号-{key}",
        key,
    ]


def test_the_docket_is_worst_first_and_keeps_a_hidden_estimate_hidden(tmp_path, rows_of):
    for n, options in enumerate([{}, {"flagged": True}, {"severity": Severity.ERROR}]):
        open_log(SETTINGS).save(make_review(n, name="甲乙丙"[n] + "某", **options))
    export_docket(tmp_path / "a.xlsx", SETTINGS, Privacy())
    assert [(row["被告人"], row["偏离提示"], row["裁判日期"]) for row in rows_of(tmp_path / "a.xlsx")] == [
        (name, flags, date(2024, 3, 1)) for name, flags in [("丙某", 0), ("乙某", 1), ("甲某", 0)]
    ]
    export_docket(tmp_path / "a.xlsx", replace(SETTINGS, hide_estimate=True), Privacy())
    assert [(row["被告人"], row["偏离提示"]) for row in rows_of(tmp_path / "a.xlsx")] == [
        (name, "") for name in ["丙某", "甲某", "乙某"]
    ]


def test_the_log_has_a_row_for_every_decision_and_reply(tmp_path, rows_of, review):
    decided(review)
    export_log(tmp_path / "a.xlsx", SETTINGS, Privacy(masked=True))
    assert [(row["事项"], row["意见"], row["理由"], row["状态"]) for row in rows_of(tmp_path / "a.xlsx")] == [
        ("意见", "同意", "初看无误", "已被取代"),
        ("意见", "不同意", "=甄某已赔偿贾某某", "异议已办结"),
        ("答复", "", "已复议", ""),
        ("办结", "已调整量刑", "", ""),
    ]


def cptp(*arguments):
    return CliRunner().invoke(build(["report"]), ["report", *map(str, arguments)])


def test_the_command_reports_a_saved_case_and_overwrites_only_when_told(tmp_path, rows_of, review):
    open_log(SETTINGS).save(review)
    (path := tmp_path / "a.xlsx").write_bytes(b"mine")
    assert "--overwrite" in str(cptp("case", review.id, path).exception) and path.read_bytes() == b"mine"
    assert cptp("case", review.id, path, "--overwrite").exit_code == 0
    [row] = rows_of(path)
    assert (row["刑期（月）"], row["估计（月）"], row["比对结果"]) == (36, 12, "偏重")


def test_the_command_reports_on_a_file_with_its_similar_cases(tmp_path, words_of):
    other = (
        "虚构县人民法院\n刑事判决书\n（2019）虚01刑初77号\n被告人甄某，男。现已审理终结。经审理查明，2019年3月，"
        "被告人甄某窃得现金9000元。本院认为，被告人甄某构成盗窃罪。判决如下：\n被告人甄某犯盗窃罪，判处有期徒刑十一个月。"
    )
    open_library(SETTINGS).add([read_precedent("other", other)])
    result = cptp("files", SAMPLE, "--to", tmp_path, "--json")
    [path] = tmp_path.glob("*.docx")
    assert json.loads(result.stdout) == {"id": SAMPLE.name, "report": str(path)}
    assert "三年以下有期徒刑（《刑法》第264条" in words_of(path) and "按量刑指导意见计算为" in words_of(path)
    assert "（2019）虚01刑初77号虚构县人民法院有期徒刑十一个月" in words_of(path)


def test_a_revoked_parole_and_a_second_penalty_are_told(review):
    carried = Charge("抢劫罪", "抢劫罪", prison(12), remaining=True)
    control = Term(Penalty.SURVEILLANCE, Duration(6))
    sentence = replace(
        review.sentences[0].sentence, carried=(carried,), parole_revoked=True, then_served=control
    )
    words = sentence_words(sentence, Voice(review.judgment, "zh", Privacy()))
    assert "撤销假释" in words and "决定执行有期徒刑三年，管制六个月" in words
