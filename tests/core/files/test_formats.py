import base64
import gzip
import json
import quopri

import pytest
import saved_files as saved
from hypothesis import given
from hypothesis import strategies as st
from saved_files import LINES, SAMPLES, TEXT, WORD, docx, html, ole, paragraphs, run

from cptp_core.files import Document, read_documents
from cptp_core.files.rtf import rtf_text

MIME = "From: <Saved>\nMIME-Version: 1.0\nContent-Type: text/html\nContent-Transfer-Encoding: {}\n\n"
RELATED = "<div><p>同类案例</p><p>被告人乙某犯盗窃罪，判处有期徒刑九年。</p></div>"
BODY = "".join(f"<p>{line}</p>" for line in LINES)

SAME_TEXT = {
    **{name: TEXT.encode(name) for name in ("utf-8", "utf-8-sig", "gb18030", "utf-16", "utf-16-le")},
    "gzip": gzip.compress(TEXT.encode()),
    "docx": docx(paragraphs()),
    "docx around html": docx('<w:altChunk w:id="page"/>', page=html()),
    "word 2003 xml": f"<w:wordDocument {WORD}><w:body>{paragraphs()}</w:body></w:wordDocument>",
    "html": html(),
    "gbk html after long css": html().replace("<body>", f"<style>{'p{}' * 30000}</style>").encode("gbk"),
    "html in ole": ole(html().encode("gbk")),
    "pkulaw": f"<html>{RELATED}<div id='divFullText'><i style='display:none'>当事人</i>{BODY}</div>{RELATED}",
    "wenshu": f"<html><div id='contentTitle'>标题</div><div id='DivContent'>{BODY}</div>",
    "unknown site": f"<html><nav>首页</nav><div>{RELATED}<div>{BODY}</div>{RELATED}</div>",
    "base64 mhtml": MIME.format("base64").encode() + base64.encodebytes(html().encode()),
    "quoted mhtml": MIME.format("quoted-printable").encode() + quopri.encodestring(html().encode("gbk")),
    "rtf": saved.rtf(),
    "pdf": saved.pdf(LINES[:6], LINES[6:]),
    "ofd": saved.ofd(LINES[:6], LINES[6:]),
    "gbk writ": '<?xml version="1.0" encoding="GBK"?><writ><QW value="{}"/></writ>'.format(
        "&#10;".join(LINES)
    ).encode("gbk"),
}


@pytest.mark.parametrize("name", ["case.doc", "case.txt", "case.csv"])
@pytest.mark.parametrize("format", SAME_TEXT)
def test_the_content_decides_the_format(read, format, name):
    assert read(SAME_TEXT[format], name) == [(name, TEXT)]


@pytest.mark.parametrize("text", ["\r\n  𠮷某\u3000\xa0判处\r\r\n- 2 -\n", TEXT.replace("，", ","), "a < b"])
def test_plain_text_is_passed_on_unchanged(read, text):
    assert read(text) == [("case", text)]


@pytest.mark.parametrize(
    ("middle", "expected"),
    [
        (f"<w:del><w:r><w:delText>五</w:delText></w:r></w:del><w:ins>{run('三')}</w:ins>", "三"),
        (f"<w:moveFrom>{run('五')}</w:moveFrom><w:moveTo>{run('三')}</w:moveTo>", "三"),
        (run("五", "<w:strike/>") + run("三", '<w:strike w:val="0"/>') + run("六", "<w:vanish/>"), "三"),
        (run("三", "<w:rPrChange><w:rPr><w:strike/></w:rPr></w:rPrChange>"), "三"),
        (f"<w:smartTag>{run('三')}</w:smartTag>", "三"),
        (f"<w:sdt><w:sdtContent>{run('三')}</w:sdtContent></w:sdt>", "三"),
        (f"<w:r><w:instrText>REF a</w:instrText></w:r>{run('三')}", "三"),
        (f"<w:pPr><w:rPr><w:del/></w:rPr></w:pPr></w:p><w:p>{run('三')}", "三"),
        ("<w:r><w:br/></w:r>", "\n"),
    ],
)
def test_word_is_read_with_changes_accepted(read, middle, expected):
    assert read(docx(f"<w:p>{run('判处')}{middle}{run('年')}</w:p>")) == [("case", f"判处{expected}年")]


@pytest.mark.parametrize("name", ["revised.doc", "revised.rtf"])
def test_a_revised_draft_loses_its_deletions_comments_and_headers(read, name):
    [(_, text)] = read((SAMPLES / name).read_bytes(), "case.wps")
    assert text.startswith("虚构县人民法院\n被告人𠮷某犯盗窃罪，判处有期徒刑三年。\n")
    assert text.endswith("\n书记员某某")


def test_automatic_numbers_are_written_out(read):
    levels = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:numFmt w:val="chineseCounting"/><w:lvlText w:val="{label}"/></w:lvl>'
        for depth, label in enumerate(["%1、", "（%2）"])
    )
    numbering = (
        f'<w:numbering {WORD}><w:abstractNum w:abstractNumId="0">{levels}</w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num></w:numbering>'
    )
    item = '<w:p><w:pPr><w:numPr><w:ilvl w:val="{}"/><w:numId w:val="1"/></w:numPr></w:pPr></w:p>'
    [(_, text)] = read(docx("".join(map(item.format, "01101" + "0" * 9)), numbering=numbering))
    assert text.split()[:5] + text.split()[-2:] == [
        "一、",
        "（一）",
        "（二）",
        "二、",
        "（一）",
        "十、",
        "十一、",
    ]


@pytest.mark.parametrize(
    "markup",
    [
        "判处<span>三</span>年",
        "判处<del>五</del><ins>三</ins>年",
        "判处<span style='text-decoration: line-through'>五</span>三年<!-- 六年 --><script>七年</script>",
        "&#21028;处三年<a class='msocomanchor'>[甲1]</a><div style='mso-element:comment'>改为五年</div>",
    ],
)
def test_html_gives_what_stands_on_the_page(read, markup):
    assert read(html([markup])) == [("case", "判处三年")]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (rb"\u19977?\u24180?", "三年"),
        (rb"\uc2\u19977\'c8\'fd\'c4\'ea", "三年"),
        (rb"\u-10174?\u-8265?", "𠮷"),
        (b"\\'c8\r\n\\'fd", "三"),
        (rb"{\deleted \'ce\'e5}\'c8\'fd\strike 5\strike0 3", "三3"),
        (rb"{\*\x hidden}{\header top}a\{\\\}", "a{\\}"),
        (rb"{\pict\bin3 }}}}a", "a"),
        ("判処\\par 年".encode("gbk"), "判処\n年"),
    ],
)
def test_rtf(source, expected):
    assert rtf_text(rb"{\rtf1\ansicpg936 " + source + b"}") == expected


@given(st.text(st.characters(min_codepoint=32, exclude_categories=["Cs"])))
def test_any_text_survives_rtf(text):
    units = memoryview(text.encode("utf-16-le")).cast("h")
    assert rtf_text(rb"{\rtf1 " + b"".join(rb"\u%d?" % unit for unit in units) + b"}") == text


@pytest.mark.parametrize("save", [saved.pdf, saved.ofd])
def test_running_heads_and_page_numbers_leave_the_sentence(read, save):
    pages = [
        ["内部资料", *LINES[:7], "被告人甄某犯盗窃罪，判处有期", "第1页"],
        ["内部资料", "徒刑三年。", "第2页"],
    ]
    [(_, text)] = read(save(*pages))
    assert text.endswith("判处有期\n徒刑三年。")


def test_a_character_drawn_after_its_line_is_read_in_its_place(read):
    def decorate(canvas):
        line = canvas.beginText(72, 400)
        line.setCharSpace(16)  # leaves a gap after each character
        line.textOut("甄犯")
        canvas.drawText(line)
        canvas.drawString(88, 400, "堃")

    [(_, text)] = read(saved.pdf(LINES, decorate=decorate))
    assert text.replace(" ", "") == f"{TEXT}\n甄堃犯"


def test_a_pdf_loses_its_watermark_and_printed_deletions(read):
    def decorate(canvas):
        for left, words in [(72, "判处"), (104, "五年"), (136, "三年。")]:
            canvas.drawString(left, 400, words)
        canvas.line(104, 405, 136, 405)
        canvas.line(136, 397, 168, 397)  # the insertion is underlined
        canvas.line(20, 765, 570, 765)  # a rule that happens to cross the title
        canvas.rotate(45)
        canvas.drawString(400, 0, "内部资料")

    [(_, text)] = read(saved.pdf(LINES, decorate=decorate))
    assert text.replace(" ", "") == f"{TEXT}\n判处三年。"


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b"", "empty"),
        (" \r\n", "empty"),
        (ole(b"null"), "empty"),
        (bytes(range(256)) * 9, "unsupported"),
        (bytes(999), "unsupported"),
        (TEXT.encode()[:90] + b"\xff" + TEXT.encode()[90:], "mixed-encoding"),
        (saved.zipped({"[Content_Types].xml": "", "ppt/presentation.xml": ""}), "unsupported"),
        (b"Rar!\x1a\x07\x00", "other-archive"),
        (saved.pdf(LINES, encrypt="secret"), "encrypted"),
        (ole(b"\xec\xa5" + bytes(9) + b"\1"), "encrypted"),
        (saved.rtf()[:-40], "damaged"),
        (saved.pdf(LINES)[:300], "damaged"),
        (docx(paragraphs())[:-30], "damaged"),
        (docx("<w:p>"), "damaged"),
        (ole(b"")[:600], "damaged"),
        (gzip.compress(TEXT.encode())[:-20], "damaged"),
        ('<writ><QW value="判', "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_names_its_cause(read, content, code):
    assert read(content) == [("case", f"files.{code}")]


def test_every_real_file_gives_its_text(shared):
    folder = shared / "data" / "files"
    expected = json.loads((folder / "expected.json").read_bytes())
    for name, result in zip(expected, read_documents(folder / name for name in expected), strict=True):
        assert isinstance(result, Document) and result.id == name
        assert result.table == (expected[name]["kind"] == "table")
        assert "sentences" not in expected[name] or "判处" in result.text
        assert "\ufffd" not in result.text and "</" not in result.text


def test_a_list_whose_start_is_no_number_starts_at_one(read):
    level = '<lvl ilvl="0"><start val="x"/><numFmt val="chineseCounting"/><lvlText val="%1、"/></lvl>'
    body = f'<w:p><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr>{saved.run("甲")}</w:p>'
    content = saved.docx(body, numbering=f'<numbering><num numId="1">{level}</num></numbering>')
    assert read(content) == [("case", "一、甲")]
