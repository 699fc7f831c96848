import ctypes
import json
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import pytest
from parser_support import CRASH, HANG, faulty_pdf_parser
from saved_files import LINES, TEXT, docx, paragraphs, pdf, zipped

from cptp_core.files import confinement, isolation, limits, read_documents

CAPPED = pytest.mark.skipif(sys.platform not in ("linux", "win32"), reason="no cap on memory here")


@pytest.mark.parametrize(
    ("fault", "code"),
    [(CRASH, "crashed"), (HANG, "timed-out"), pytest.param("bytes(3 << 30)", "out-of-memory", marks=CAPPED)],
)
def test_a_failing_parser_costs_one_file(read, fault, code):
    with faulty_pdf_parser(fault):
        results = read(zipped({"1": pdf(LINES), "2": docx(paragraphs())}))
    assert results == [("1", f"files.{code}"), ("2", TEXT)]


def test_an_abandoned_reading_ends_at_once_and_is_no_failure(read):
    with faulty_pdf_parser(HANG, seconds=600), ThreadPoolExecutor(1) as pool:
        thread = pool.submit(threading.get_ident).result()
        reading = pool.submit(read, pdf(LINES))
        while thread not in isolation._busy and not reading.done():
            time.sleep(0.01)
        isolation.abandon(thread)
        assert isinstance(reading.exception(), isolation.Abandoned)
        assert pool.submit(read, docx(paragraphs())).result() == [("case", TEXT)]


@pytest.mark.skipif(sys.maxsize < 2**32, reason="the offsets are those of 64-bit Windows")
def test_the_job_that_windows_is_asked_for_has_the_cap_where_its_headers_put_it():
    kernel = Mock(**{"CreateJobObjectW.return_value": 7})
    confinement._join_job(kernel, limits.PARSER_BYTES)
    job, kind, given, size = kernel.SetInformationJobObject.call_args.args
    fields = memoryview(ctypes.string_at(given, size)).cast("Q")
    assert (job.value, kind, size) == (7, 9, 144)
    assert {8 * at: value for at, value in enumerate(fields) if value} == {16: 0x500, 112: 2 << 30}
    assert kernel.AssignProcessToJobObject.call_args.args[0] is job


def test_json_lines_start_no_process(read, monkeypatch):
    monkeypatch.delattr(isolation, "_take")
    assert read(zipped({"1": json.dumps({"id": "x", "text": TEXT})})) == [("x", TEXT)]


def test_chinese_after_many_rows_of_ascii_is_utf8(read):
    rows = [json.dumps({"id": "x", "text": TEXT}, ensure_ascii=n < 20) for n in range(21)]
    assert read("\n".join(rows).encode()) == [("x", TEXT)] * 21


def test_threads_get_their_own_answers(tmp_path):
    paths = [tmp_path / str(n) for n in range(12)]
    for path in paths:
        path.write_bytes(pdf([path.name]))
    with ThreadPoolExecutor(2) as pool:
        texts = pool.map(lambda path: next(read_documents([path])).text, paths)
    assert list(texts) == [path.name for path in paths]
