import io
import random

import pypdfium2
import pytest
from PIL import Image
from saved_files import LINES, docx, ofd, pdf, zipped

from cptp_core.files import ocr, read_documents
from cptp_core.files.parsers import parse

NOISE = Image.frombytes("L", (200, 200), random.Random(0).randbytes(40_000))


def png(image):
    image.save(data := io.BytesIO(), "PNG")
    return data.getvalue()


@pytest.mark.parametrize(
    ("format", "content"),
    [
        ("pdf", pdf(NOISE)),
        ("pdf", pdf(LINES, NOISE)),
        ("pdf", pdf(NOISE, decorate=lambda canvas: canvas.drawString(9, 9, "扫描软件创建"))),
        ("image", png(NOISE)),
        ("package", ofd([], page=png(NOISE))),
        ("package", docx("<w:p/>", **{"media/1.png": png(NOISE)})),
    ],
    ids=["pdf", "one page of a pdf", "stamped", "png", "ofd", "docx"],
)
def test_without_the_extra_a_scan_says_what_to_install(monkeypatch, format, content):
    monkeypatch.setattr(ocr, "find_spec", lambda name: None)
    [failure] = parse(format, content, "a")
    assert "scan" in str(failure.error) and "cptp-reviewer[ocr]" in str(failure.error)


def test_a_scanners_own_hidden_text_must_be_confirmed():
    def recognised(canvas):
        text = canvas.beginText(72, 700)
        text.setTextRenderMode(3)
        text.textLines(LINES)
        canvas.drawText(text)

    [scan], [typed] = parse("pdf", pdf(NOISE, decorate=recognised), "a"), parse("pdf", pdf(LINES), "a")
    assert scan.text == typed.text and scan.needs_confirmation and not typed.needs_confirmation


def test_an_ofd_with_a_scanned_page_is_not_read_in_part(read):
    assert read(ofd(LINES, [], page=png(NOISE))) == [("case", "files.partly-scanned")]


def test_a_scan_is_read_and_marked(tmp_path):
    pytest.importorskip("rapidocr")
    page = pypdfium2.PdfDocument(pdf(LINES[7:8]))[0].render(scale=2).to_pil()
    if page.convert("L").getextrema()[0] == 255:
        pytest.skip("no Chinese font to draw the page with")
    (tmp_path / "a.zip").write_bytes(zipped({"a.pdf": pdf(LINES[:7], page)}))
    [document] = read_documents([tmp_path / "a.zip"])
    assert document.needs_confirmation and document.text == "\n".join(LINES[:8])
