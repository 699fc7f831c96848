import json

import docx
import pytest
from library_support import appeal, judgment, number, published, rows_file
from typer.testing import CliRunner

from cptp_core.cli import build
from cptp_core.errors import CptpError
from cptp_core.settings import Settings, save_settings

MINOR = judgment(3, born=2002, reasons="被告人犯罪时未满十八周岁，应当从轻处罚。")


def cptp(*arguments, status=0):
    result = CliRunner().invoke(build([arguments[0]]), list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return (
        [json.loads(line) for line in result.stdout.splitlines()] if "--json" in arguments else result.output
    )


def words_of(path):
    document = docx.Document(path)
    cells = [cell.text for table in document.tables for row in table.rows for cell in row.cells]
    return "\n".join([*(paragraph.text for paragraph in document.paragraphs), *cells])


@pytest.fixture
def case(tmp_path):
    path = tmp_path / "case.txt"
    path.write_text(judgment(9, reasons="辩护人提出被告人系初犯的意见，予以采纳。"), "utf-8")
    return path


def test_add_tells_what_became_of_each_input(settings, tmp_path):
    texts = {"a": judgment(1), "again": judgment(1), "facts": "被告人某某盗走车辆。", "b": judgment(2)}
    rows = cptp(
        "library", "add", rows_file(tmp_path / "c.jsonl", **texts), tmp_path / "gone.txt", "--json", status=1
    )
    outcomes = [(row["id"], row.get("outcome", "error")) for row in rows]
    assert outcomes == [
        ("a", "added"),
        ("again", "duplicate"),
        ("facts", "skipped"),
        ("b", "added"),
        ("gone.txt", "error"),
    ]
    cptp("library", "remove", "a")
    assert "1 cases" in cptp("library", "rebuild")
    assert [row["id"] for row in cptp("library", "list", "--json")] == ["b"]


def test_similar_lists_each_case_once_and_best_first(stock, tmp_path):
    both = "有期徒刑七个月；犯诈骗罪，判处有期徒刑六个月，决定执行有期徒刑一年"
    fraud = judgment(4, charge="诈骗罪", story="虚构事实，骗取被害人人民币{yuan}元。")
    stock(far=judgment(1, 80000), both=judgment(2, term=both), fraud=fraud, minor=MINOR)
    asked = rows_file(tmp_path / "q.jsonl", case=judgment(9, term=both), civil="民事判决书\n原告甲诉被告乙。")
    row, failed = cptp("similar", asked, "--json", status=1)
    scores = [found["score"] for found in row["similar"]]
    assert sorted(found["id"] for found in row["similar"]) == ["both", "far", "fraud"]
    assert scores == sorted(scores, reverse=True)
    assert failed["code"] == "precedents.is-not-criminal"


def test_bare_facts_find_cases_too(stock, tmp_path):
    stock(
        theft=judgment(1),
        bribe=judgment(2, charge="受贿罪", story="利用职务便利，收受他人所送人民币{yuan}元。"),
    )
    [row] = cptp(
        "similar", rows_file(tmp_path / "q.jsonl", q="2019年5月，被告人在停车棚盗走电动自行车。"), "--json"
    )
    assert row["similar"][0]["id"] == "theft"


def test_an_empty_library_says_how_to_fill_it(settings, case):
    assert "cptp library add" in cptp("similar", case)


def test_english_precedents_answer_the_point_that_is_cited(settings, tmp_path):
    priors = {
        "lease": "A tenant who holds over after the lease ends must pay mesne profits to the landlord.",
        "dying": "A dying declaration needs no corroboration if it is voluntary and true.",
        "tax": "Income from the sale of standing timber is a capital receipt.",
    }
    query = "It was held in [?CITATION?] that a voluntary dying declaration needs no corroboration."
    cptp("library", "add", rows_file(tmp_path / "p.jsonl", **priors, itself=query), "--language", "en")
    [row] = cptp("similar", rows_file(tmp_path / "q.jsonl", q=query), "--language", "en", "--json")
    assert [found["id"] for found in row["similar"]] == ["dying"]


def test_phrases_come_best_first(case):
    [row] = cptp("phrases", case, "--top", 2, "--json")
    assert (row["id"], len(row["phrases"]), row["phrases"][0]["text"]) == ("case.txt", 2, "盗窃罪")


def test_sealed_records_stay_out_of_lists_and_exports(stock, tmp_path):
    stock(adult=judgment(1), minor=MINOR, reversed=judgment(2), remand=appeal(2, "撤销原判，发回重审。"))
    for flags, expected in [((), ["adult"]), (["--include-sealed"], ["adult", "minor"])]:
        path = tmp_path / f"{len(flags)}.jsonl"
        cptp("library", "export", path, *flags)
        assert [json.loads(line)["id"] for line in path.read_text("utf-8").splitlines()] == expected
        assert sorted(row["id"] for row in cptp("library", "search", "停车棚", *flags, "--json")) == expected
        assert ("minor" in cptp("library", "list", *flags)) == bool(flags)
    with pytest.raises(CptpError, match="could not be written"):
        cptp("library", "export", path)


def test_the_report_has_what_the_rules_require(stock, settings, case, tmp_path):
    save_settings(Settings(reviewer="检索法官", database=settings.database))
    stock(near=judgment(1, 3100), other=judgment(2), guiding=published("指导案例901号"), minor=MINOR)
    path = tmp_path / "report.docx"
    cptp(
        "library",
        "report",
        case,
        "--out",
        path,
        "--pick",
        "near",
        "--pick",
        "guiding",
        "--analysis",
        "拟予参考。",
    )
    words = words_of(path)
    required = [
        " ".join("类案检索报告"),
        "检索法官",
        "检索时间",
        "检索平台",
        "检索方法",
        "检索结果",
        "争议焦点",
        "裁判要点",
    ]
    contents = [
        "系初犯的意见",
        "指导性案例901号",
        "共用的停车棚不是住所",
        "□参照",
        "□参考",
        "拟予参考。",
        number(1),
        "不作统计",
    ]
    assert [part for part in required + contents if part not in words] == []
    assert number(2) not in words and number(3) not in words


def test_a_masked_report_names_nobody(stock, case, tmp_path):
    stock(near=judgment(1))
    for flags in ([], ["--mask"]):
        cptp("library", "report", case, "--out", tmp_path / "report.docx", *flags)
        assert ("小川" in words_of(tmp_path / "report.docx")) == (not flags)
