import pytest
from parser_support import CRASH, HANG, faulty_pdf_parser
from window_support import APPEAL, TWO_CHARGES

from cptp_core.files import isolation
from reviewer_app.launch import ReadAhead


@pytest.mark.parametrize(("fault", "code"), [(CRASH, "files.crashed"), (HANG, "files.timed-out")])
def test_the_window_outlives_a_parser_and_reviews_the_next_file(launch, settle, tmp_path, fault, code):
    (tmp_path / "1.pdf").write_bytes(b"%PDF-1.7")
    session = launch().session
    with faulty_pdf_parser(fault):
        session.open_paths([tmp_path / "1.pdf", TWO_CHARGES])
        settle()
    assert session.inbox.items[0].error.message.code == code and session.review.id == TWO_CHARGES.name


def test_another_file_does_not_wait_for_a_parser_that_hangs(launch, settle, qtbot, tmp_path):
    (tmp_path / "1.pdf").write_bytes(b"%PDF-1.7")
    window = launch()
    with faulty_pdf_parser(HANG, seconds=600):
        window.session.open_paths([tmp_path / "1.pdf"])
        qtbot.waitUntil(lambda: bool(isolation._busy), timeout=60_000)
        window.session.open_paths([TWO_CHARGES])
        settle()
    assert window.session.review.id == TWO_CHARGES.name and not window.pages.banner.isVisible()


def test_another_file_does_not_wait_for_one_that_hangs_from_the_launch(launch, settle, qtbot, tmp_path):
    (tmp_path / "1.pdf").write_bytes(b"%PDF-1.7")
    window = launch()
    with faulty_pdf_parser(HANG, seconds=600):
        window.session.open_paths(ReadAhead([tmp_path / "1.pdf"]))
        qtbot.waitUntil(lambda: bool(isolation._busy), timeout=60_000)
        window.session.open_paths(ReadAhead([TWO_CHARGES, APPEAL]))
        settle()
    assert [item.id for item in window.session.inbox.items] == [TWO_CHARGES.name, APPEAL.name]
