import io
import random

import pytest
from PIL import Image, ImageDraw, ImageFont
from saved_files import LINES, docx, ofd, pdf, zipped

from cptp_core.files import ocr, read_documents
from cptp_core.files.parsers import parse
from cptp_core.paths import FONT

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


def drawn(lines):
    """Black on nothing, as a screenshot or an export may be."""
    pytest.importorskip("rapidocr")
    page = Image.new("RGBA", (595, 842) if len(lines) == 1 else (520, 200))
    ImageDraw.Draw(page).text((20, 20), "\n".join(lines), "black", ImageFont.truetype(FONT, 22), spacing=20)
    return page


def test_a_scan_is_read_and_marked(tmp_path):
    page = ocr._on_white(drawn(LINES[7:8]))
    (tmp_path / "a.zip").write_bytes(zipped({"a.pdf": pdf(LINES[:7], page)}))
    [document] = read_documents([tmp_path / "a.zip"])
    assert document.needs_confirmation and document.text == "\n".join(LINES[:8])


@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
def test_a_turned_page_is_read_in_order(read, degrees):
    assert read(png(drawn(LINES[6:9]).rotate(degrees, expand=True))) == [("case", "\n".join(LINES[6:9]))]
