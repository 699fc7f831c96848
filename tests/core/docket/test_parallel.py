import multiprocessing
import os
import threading
import time
from functools import partial
from itertools import count, islice

import pytest
from docket_support import misbehave
from fiction import judgment

from cptp_core.docket import workers
from cptp_core.docket.intake import review_and_prepare
from cptp_core.docket.parallel import in_batches, map_documents
from cptp_core.errors import CptpError, SetupError
from cptp_core.files import Document, Failure
from cptp_core.settings import Settings


def outcome(result):
    return (result.id, result.error.message.code) if isinstance(result, Failure) else result[0]


def test_results_keep_their_order_and_a_bad_case_fails_alone():
    texts = ["slow", "crash", "b", "refuse", "raise 案情", "crash", "c"]
    unread = Failure("unread", CptpError("files.empty"))
    results = list(map_documents(misbehave, [*(Document(text, text) for text in texts), unread], jobs=2))
    assert list(map(outcome, results)) == [
        *("slow", ("crash", "docket.crashed"), "b", ("refuse", "files.empty")),
        *(("raise 案情", "docket.unexpected"), ("crash", "docket.crashed"), "c", ("unread", "files.empty")),
    ]
    assert "案情" not in str(results[4].error)
    assert len({results[0][1], results[2][1], os.getpid()}) == 3


def test_a_case_that_hangs_is_given_up(monkeypatch):
    def documents():
        yield from (Document("a", "a"), Document("b", "b"))
        begun.wait()
        monkeypatch.setattr(workers, "CASE_SECONDS", 0.2)
        yield Document("hang", "hang")
        given_up.wait()
        monkeypatch.setattr(workers, "CASE_SECONDS", 180)
        yield Document("c", "c")

    begun, given_up = threading.Event(), threading.Event()
    results = map_documents(misbehave, documents(), jobs=1)
    assert list(map(outcome, islice(results, 2))) == ["a", "b"]
    begun.set()
    assert outcome(next(results)) == ("hang", "docket.timed-out")
    given_up.set()
    assert list(map(outcome, results)) == ["c"]


@pytest.mark.parametrize("jobs", [None, 1])
def test_a_broken_model_stops_the_work_and_is_not_blamed_on_each_case(jobs, tmp_path):
    task = partial(review_and_prepare, Settings(model=str(tmp_path)))
    with pytest.raises(SetupError):
        next(map_documents(task, [Document("a", judgment("犯盗窃罪，判处拘役五个月。"))], jobs))


def test_a_few_documents_need_no_process_and_many_do():
    assert list(map_documents(misbehave, [Document("a", "a")] * 5)) == [("a", os.getpid())] * 5
    texts, pids = zip(*map_documents(misbehave, (Document(str(n), str(n)) for n in range(40))), strict=True)
    assert texts == tuple(map(str, range(40))) and os.getpid() not in pids


def test_reading_stays_near_the_work_and_closing_ends_it():
    read = count()
    batches = in_batches(misbehave, (Document(str(next(read)), "hang") for _ in count()), 2, 0.05)
    assert list(islice(batches, 5)) == [[]] * 5
    children = multiprocessing.active_children()
    batches.close()
    assert children and next(read) < 100
    deadline = time.monotonic() + 30
    while set(children) & set(multiprocessing.active_children()):
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize("read", [2, 40])
def test_an_error_in_reading_comes_after_what_was_read(read):
    def documents():
        yield from [Failure("a", CptpError("files.empty"))] * read
        raise CptpError("files.missing")

    results = map_documents(misbehave, documents())
    assert len(list(islice(results, read))) == read
    with pytest.raises(CptpError):
        next(results)
