import errno
import os
import zipfile

import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cptp_core.errors import CptpError
from cptp_core.report.blocks import Heading, Paper, Run, Signatures, Table, Text
from cptp_core.report.lines import break_lines
from cptp_core.report.saving import save_paper

FORMATS = pytest.mark.parametrize("name", ["a.docx", "a.PDF"])


def paper(*blocks):
    return Paper("虚构县人民法院", "报告", "（2024）虚01刑初1号", "zh", blocks)


@FORMATS
def test_every_block_is_written_as_plain_text(tmp_path, words_of, name):
    odd = "<b>堃&amp;</b>{0}\x00\x0b\ud800喆"
    save_paper(
        paper(Heading("一、概况"), Text(odd), Table([["甲"], [odd]], [1]), Signatures(["评查人"])),
        tmp_path / name,
    )
    shown = "<b>堃&amp;</b>{0}喆"
    assert words_of(tmp_path / name).startswith(
        f"虚构县人民法院报告（2024）虚01刑初1号一、概况{shown}甲{shown}评查人："
    )


@FORMATS
def test_nothing_is_lost_from_text_and_cells_longer_than_a_page(tmp_path, words_of, name):
    save_paper(
        paper(Text("文。" * 900), Table([["头", "栏"], ["格，" * 1500, "短"]], [1, 1])), tmp_path / name
    )
    words = words_of(tmp_path / name)
    assert (words.count("文"), words.count("格"), words.count("短")) == (900, 1500, 1)


def test_a_pdf_embeds_its_only_font_and_names_a_character_that_it_lacks(tmp_path, words_of):
    save_paper(paper(Text("𠮷某"), Table([["甲"]], [1])), tmp_path / "a.pdf")
    data = (tmp_path / "a.pdf").read_bytes()
    assert data.count(b"/BaseFont") == data.count(b"/FontFile2") == 1
    assert "[U+20BB7]某" in words_of(tmp_path / "a.pdf")


def test_a_weight_shades_its_words(tmp_path):
    for name in ("a.pdf", "a.docx"):
        save_paper(paper(Text([Run("淡"), Run("浓" * 9, 1.0)])), tmp_path / name)
    page = pypdfium2.PdfDocument(tmp_path / "a.pdf")[0].render().to_pil().convert("RGB")
    assert (255, 190, 60) in {colour for _, colour in page.getcolors(1 << 20)}
    assert zipfile.ZipFile(tmp_path / "a.docx").read("word/document.xml").count(b'w:fill="FFBE3C"') == 1


@given(st.text("判处ab1 ，。（）\n", max_size=80), st.integers(1, 12))
def test_lines_keep_every_character_and_fit(text, width):
    lines = ["".join(run.text for run in line) for line in break_lines([Run(text)], len, width, 0)]
    assert "".join(lines) == text + "\n"
    assert all(len(line.rstrip()) <= width for line in lines)


def test_no_line_starts_with_a_comma_or_splits_a_number():
    lines = break_lines([Run("判处徒刑，罚金48,000元；（一）")], len, 6, 2)
    assert ["".join(run.text for run in line) for line in lines] == [
        "判处徒",
        "刑，罚金",
        "48,000",
        "元；（一）\n",
    ]


def test_a_full_disk_leaves_the_earlier_file_whole(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "a.docx").write_bytes(b"earlier")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(CptpError, match="disk is full"):
        save_paper(paper(), tmp_path / "a.docx")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"earlier"]


@pytest.mark.parametrize(
    ("name", "cause"), [("a.doc", ".docx .pdf"), ("none/a.docx", "folder doesn't exist")]
)
def test_a_bad_name_is_explained(tmp_path, name, cause):
    with pytest.raises(CptpError, match=cause):
        save_paper(paper(), tmp_path / name)
