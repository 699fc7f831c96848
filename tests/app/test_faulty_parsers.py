import pytest
from parser_support import CRASH, HANG, faulty_pdf_parser
from window_support import TWO_CHARGES


@pytest.mark.parametrize(("fault", "code"), [(CRASH, "files.crashed"), (HANG, "files.timed-out")])
def test_the_window_outlives_a_parser_and_reviews_the_next_file(launch, settle, tmp_path, fault, code):
    (tmp_path / "1.pdf").write_bytes(b"%PDF-1.7")
    session = launch().session
    with faulty_pdf_parser(fault):
        session.open_paths([tmp_path / "1.pdf", TWO_CHARGES])
        settle()
    assert session.inbox.items[0].error.message.code == code and session.review.id == TWO_CHARGES.name
