import gzip
import json
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from saved_files import LINES, TEXT, docx, html, paragraphs, pdf, zipped

from cptp_core.errors import CptpError
from cptp_core.files import isolation, limits, read_documents
from cptp_core.files.rtf import rtf_text


def nested(depth):
    return zipped({"a": nested(depth - 1)}) if depth else TEXT


@pytest.mark.parametrize(
    ("limit", "value", "content", "code"),
    [
        ("TEXT_CHARACTERS", 100, TEXT, "text-too-long"),
        ("TEXT_CHARACTERS", 100, docx(paragraphs()), "text-too-long"),
        ("FILE_BYTES", 100, TEXT, "too-large"),
        ("FILE_BYTES", 1000, gzip.compress(b"a" * 2000), "too-large"),
        ("MARKUP_BYTES", 100, html(), "too-large"),
        ("ARCHIVE_BYTES", 100, nested(1), "archive-too-large"),
        ("ARCHIVE_FILES", 2, nested(3), "archive-too-large"),
        ("ARCHIVE_DEPTH", 3, nested(4), "archive-too-deep"),
        ("MARKUP_BYTES", 1000, zipped({"a": "a" * 999_999}), "overcompressed"),
        ("ARCHIVE_DEPTH", 3, zipped({"a": TEXT}, zipfile.ZIP_BZIP2), "other-archive"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isascii() else "",
)
def test_input_past_a_limit_is_refused(read, monkeypatch, limit, value, content, code):
    monkeypatch.setattr(limits, limit, value)
    assert [result for _, result in read(content)] == [f"files.{code}"]


def test_input_at_the_limits_is_read(read):
    assert read(nested(limits.ARCHIVE_DEPTH)) == [("a", TEXT)]
    assert len(read("判" * limits.TEXT_CHARACTERS)[0][1]) == limits.TEXT_CHARACTERS


def test_a_long_rtf_is_refused_before_its_end(monkeypatch):
    monkeypatch.setattr(limits, "TEXT_CHARACTERS", 10)
    with pytest.raises(CptpError, match="longer than the limit"):
        rtf_text(rb"{\rtf1 " + rb"\u21028?" * 11)


def test_too_many_pages(read):
    assert read(pdf(*[[]] * (limits.PAGES + 1))) == [("case", "files.too-many-pages")]


def test_an_overlong_row_fails_alone(read, monkeypatch):
    monkeypatch.setattr(limits, "ROW_CHARACTERS", 50)
    rows = json.dumps({"text": "a" * 500}) + '\n{"text": "b"}'
    assert read(rows) == [("case:1", "files.text-too-long"), ("case:2", "b")]


@pytest.mark.parametrize(
    ("fault", "code"),
    [
        ("os.abort()", "crashed"),
        ("re.match('(a+)+b', 'a' * 99)", "timed-out"),  # holds the interpreter's lock, as native code can
        pytest.param(
            "bytes(3 << 30)",
            "out-of-memory",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="memory is capped on Linux only"),
        ),
    ],
)
def test_a_failing_parser_costs_one_file(read, monkeypatch, fault, code):
    imports = "import os, re; from cptp_core.files import parsers, worker"
    script = f"{imports}; parsers.PARSERS['pdf'] = lambda *_: {fault}"
    monkeypatch.setattr(isolation, "COMMAND", [sys.executable, "-c", f"{script}; worker.serve()"])
    monkeypatch.setattr(isolation, "_idle", [])
    monkeypatch.setattr(limits, "PARSER_SECONDS", 2 if code == "timed-out" else 60)
    results = read(zipped({"1": pdf(LINES), "2": docx(paragraphs())}))
    isolation.stop_workers()
    assert results == [("1", f"files.{code}"), ("2", TEXT)]


def test_plain_text_and_json_start_no_process(read, monkeypatch):
    monkeypatch.delattr(isolation, "_take")
    assert read(zipped({"1": TEXT, "2": json.dumps({"id": "x", "text": TEXT})})) == [("1", TEXT), ("x", TEXT)]


def test_threads_get_their_own_answers(tmp_path):
    paths = [tmp_path / str(n) for n in range(12)]
    for path in paths:
        path.write_bytes(pdf([path.name]))
    with ThreadPoolExecutor(2) as pool:
        texts = pool.map(lambda path: next(read_documents([path])).text, paths)
    assert list(texts) == [path.name for path in paths]
