import gzip
import json
import os

import pytest
from saved_files import LINES, TEXT, delimited, docx, html, paragraphs, xlsx, zipped

from cptp_core.files import Failure, read_documents, read_json_rows

OTHER = TEXT.replace("三年", "四年")
ROWS = [["案号", "法院", "全文"], ["甲1号", "虚构县", TEXT], ["甲2号", "虚构县", OTHER]]
BOTH = [("甲1号", TEXT), ("甲2号", OTHER)]
PAGE = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in ROWS)
JSONL = "".join(json.dumps({"id": id, "text": text}, ensure_ascii=False) + "\n" for id, text in BOTH)

TABLES = {
    "xlsx": xlsx(ROWS),
    "title and blank rows": xlsx([["评查清单"], [], *ROWS[:2], [], ROWS[2], ["", "共两件"]]),
    "two sheets": xlsx([["说明"]], ROWS[:2], [ROWS[0], ROWS[2]]),
    "unknown heading": xlsx([["案 号", "法院", "材料"], *ROWS[1:]]),
    "csv": delimited(ROWS),
    "gbk csv": delimited(ROWS, "gbk"),
    "semicolons": delimited(ROWS, delimiter=";"),
    "unicode text": delimited(ROWS, "utf-16", delimiter="\t"),
    "html named xls": "<table>" + PAGE.replace("\n", "<br>"),
    "web pages in cells": xlsx([["案号", "全文"], *([id, html(text.splitlines())] for id, text in BOTH)]),
    "jsonl": JSONL,
    "json array": json.dumps([{"id": id, "text": text} for id, text in BOTH], indent=2),
    "jsonl from windows": JSONL.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
    "gbk jsonl": JSONL.encode("gbk"),
    "utf-16 jsonl": JSONL.encode("utf-16"),
    "jsonl.gz": gzip.compress(JSONL.encode()),
    "zip of jsonl.gz": zipped({"a.gz": gzip.compress(JSONL.encode())}),
    "zip of zip of xlsx": zipped({"a.zip": zipped({"b.xlsx": xlsx(ROWS)})}),
}


@pytest.mark.parametrize("format", TABLES)
def test_each_row_is_a_document(read, format):
    assert read(TABLES[format]) == BOTH


@pytest.mark.parametrize(
    ("written", "id", "code"),
    [
        ("[{},]", "case", "bad-json"),
        ("```json\n[{}]\n```", "case", "bad-json"),
        ("[\n// 导出\n{}]", "case", "bad-json"),
        ("[{}]", "case:1", "row-without-text"),
    ],
)
def test_json_that_gives_no_rows_is_not_taken_for_one_judgment(read, written, id, code):
    assert read(written.format(json.dumps({"content": TEXT}, ensure_ascii=False))) == [(id, f"files.{code}")]


def test_a_judgment_that_quotes_json_is_text(read):
    assert read(text := f'{TEXT}\n{{"text": "聊天记录"}}') == [("case", text)]


def test_an_array_named_as_json_lines(read):
    assert read(TABLES["json array"], "a.jsonl") == BOTH


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (xlsx([[TEXT], [OTHER]]), [("a.csv:1", TEXT), ("a.csv:2", OTHER)]),
        (delimited([[TEXT], [OTHER]]), [("a.csv:1", TEXT), ("a.csv:2", OTHER)]),
        (xlsx([["ID", "text"], [7, TEXT], [8, ""]]), [("7", TEXT), ("8", "files.empty")]),
        (xlsx([["案号", "查明", "理由", "结果"], ["甲", *LINES[5:8]]]), [("甲", "\n".join(LINES[5:8]))]),
        (xlsx([["id", "text"], [1, TEXT.ljust(32767, "。")]]), [("1", "files.cut-cell")]),
        (f"id,text\n1,{LINES[5]}\n2,{LINES[7]}", [("1", "files.ragged-row"), ("2", LINES[7])]),
        (f'id,text\n1,"{TEXT}\n2,{OTHER}', [("a.csv", "files.bad-quotes")]),
    ],
    ids=["no header", "no header csv", "numeric ids", "sections", "cut", "unquoted comma", "open quote"],
)
def test_odd_tables(read, content, expected):
    assert read(content, "a.csv") == expected


@pytest.mark.parametrize("save", [xlsx, delimited])
def test_a_table_without_judgments_is_named_as_one(tmp_path, save):
    (tmp_path / "a.csv").write_bytes(save([["文件", "事由"], ["1.xml", "无证驾驶。"]]))
    assert [(one.id, one.table) for one in read_documents([tmp_path / "a.csv"])] == [("a.csv", True)]


@pytest.mark.parametrize(
    ("row", "id", "code"),
    [
        (b"{broken", "a.jsonl:1", "bad-row"),
        (b"[1]", "a.jsonl:1", "bad-row"),
        (b"[" * 9999, "a.jsonl:1", "bad-row"),
        (b'{"id": 0, "text": 5}', "0", "row-without-text"),
        (b'{"text": ""}', "a.jsonl:1", "empty"),
        (rb'{"id": "x", "text": "\ud800"}', "x", "row-encoding"),
        ('{"id": "x", "text": "被告人甄某犯盗窃罪"}'.encode("gbk"), "x", "row-encoding"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_json_row_fails_alone(read, row, id, code):
    assert read(row + b"\n" + JSONL.encode(), "a.jsonl") == [(id, f"files.{code}"), *BOTH]


def test_json_rows_keep_their_fields(tmp_path):
    (tmp_path / "a.gz").write_bytes(gzip.compress('{"id": 1, "facts": " 甲\u2028\\r\\n"}\nx\n{}'.encode()))
    first, bad, last = read_json_rows(tmp_path / "a.gz")
    assert (first, bad.id, last) == ({"id": 1, "facts": " 甲\u2028\r\n"}, "a.gz:2", {"id": "a.gz:3"})


def test_rows_before_a_break_in_the_file_are_kept(read):
    rows = "".join(json.dumps({"id": n, "text": os.urandom(40).hex()}) + "\n" for n in range(300))
    *kept, last = read(gzip.compress(rows.encode())[:-2000])
    assert len(kept) > 100 and last == ("case", "files.damaged")


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
def test_zip_names_in_an_unmarked_encoding(read, encoding):
    name = "卷宗/甄某盗窃案.docx".encode(encoding)
    archive = zipped({"x" * len(name): docx(paragraphs())}).replace(b"x" * len(name), name)
    assert read(archive) == [("甄某盗窃案.docx", TEXT)]


FILES = {
    "10.txt": "十",
    "2.txt": "二",
    "3.pdf": "%PDF-1.7",
    "a/判决.txt": "甲",
    "b/判决.txt": "乙",
    "page.html": "<p>丙</p>",
    **dict.fromkeys(["~$2.docx", ".DS_Store", "a/Thumbs.db", "__MACOSX/a.txt", "page_files/a.js"], "x"),
}
READ = [("2.txt", "二"), ("3.pdf", None), ("10.txt", "十"), ("a/判决.txt", "甲"), ("b/判决.txt", "乙")]


@pytest.mark.parametrize("packed", [False, True])
def test_folders_and_archives_are_read_in_order_without_clutter(tmp_path, packed):
    for name, text in FILES.items():
        (tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "in" / name).write_text(text, "utf-8")
    (tmp_path / "in.zip").write_bytes(zipped(FILES))
    results = read_documents([tmp_path / ("in.zip" if packed else "in")])
    assert [(one.id, getattr(one, "text", None)) for one in results] == [*READ, ("page.html", "丙")]


@pytest.mark.skipif(os.name != "posix", reason="needs links, pipes and names that are bytes")
def test_a_folder_with_a_loop_a_pipe_and_a_gbk_name(tmp_path):
    (tmp_path / "loop").symlink_to(tmp_path)
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / os.fsdecode("甄某盗窃案.txt".encode("gbk"))).write_text("甲", "utf-8")
    pipe, document = read_documents([tmp_path])
    assert (pipe.error.message.code, document.id) == ("files.not-a-file", "甄某盗窃案.txt")


def test_a_missing_file_and_an_empty_folder(tmp_path):
    results = [*read_documents([tmp_path / "none", tmp_path]), *read_json_rows(tmp_path / "none")]
    assert all(isinstance(one, Failure) for one in results)
    assert [one.error.message.code for one in results] == [
        "files.missing",
        "files.no-documents",
        "files.missing",
    ]
