import gzip
import json
import zipfile

import pytest
from saved_files import TEXT, docx, html, paragraphs, pdf, zipped

from cptp_core.errors import CptpError
from cptp_core.files import limits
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
        ("CELLS", 9, "id,全文\n1,判决。" + "\n" * 9, "too-many-cells"),
        ("CELLS", 9, '[{"text": "a"}' + ", {}" * 4 + "]", "too-many-cells"),
        ("COLUMNS", 9, "id,全文\n1,判决。" + "," * 9, "too-many-cells"),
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
