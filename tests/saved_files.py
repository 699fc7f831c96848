"""A fictional judgment, and ways to save text as courts' software does."""

import csv
import io
import zipfile
from pathlib import Path

import olefile
import xlsxwriter
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas

SAMPLES = Path(__file__).parent / "core" / "files" / "samples"
LINES = [
    "虚构县人民法院",
    "刑事判决书",
    "（2024）虚0101刑初1号",
    "公诉机关虚构县人民检察院。",
    "被告人甄某，男，1990年1月2日出生。",
    "经审理查明，被告人甄某窃得现金48,000元。",
    "本院认为，被告人甄某构成盗窃罪。判决如下：",
    "被告人甄某犯盗窃罪，判处有期徒刑三年。",
    "审判员贾某",
    "书记员易某",
]
TEXT = "\n".join(LINES)
WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def zipped(members, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def run(text, format=""):
    return f"<w:r><w:rPr>{format}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraphs(lines=LINES):
    return "".join(f"<w:p>{run(line)}</w:p>" for line in lines)


def docx(body, **parts):
    links = "".join(f'<Relationship Id="{name}" Type="x/{name}" Target="{name}"/>' for name in parts)
    return zipped(
        {
            "[Content_Types].xml": "<Types/>",
            "word/document.xml": f"<w:document {WORD}><w:body>{body}</w:body></w:document>",
            "word/_rels/document.xml.rels": f"<Relationships>{links}</Relationships>",
            **{f"word/{name}": content for name, content in parts.items()},
        }
    )


def html(lines=LINES):
    return "<html><body>" + "".join(f"<div>{line}</div>" for line in lines) + "</body></html>"


def ole(content):
    """A real container, with other content in place of Word's own stream."""
    data = io.BytesIO((SAMPLES / "revised.doc").read_bytes())
    container = olefile.OleFileIO(data, write_mode=True)
    container.write_stream("WordDocument", content.ljust(container.get_size("WordDocument"), b"\0"))
    return data.getvalue()


def rtf(text=TEXT):
    escaped = "".join(r"\par " if byte == 10 else rf"\'{byte:02x}" for byte in text.encode("gbk"))
    return (r"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0\fcharset134 SimSun;}}\f0 " + escaped + "}").encode()


def pdf(*pages, decorate=lambda canvas: None, **options):
    """A page is its lines, or a picture."""
    pdfmetrics.registerFont(UnicodeCIDFont("STSong-Light"))
    canvas = Canvas(data := io.BytesIO(), **options)
    for page in pages:
        canvas.setFont("STSong-Light", 16)
        if isinstance(page, Image.Image):
            canvas.drawImage(ImageReader(page), 0, 0, 595, 842)
        else:
            for number, line in enumerate(page):
                canvas.drawString(72, 760 - 30 * number, line)
        decorate(canvas)
        canvas.showPage()
    canvas.save()
    return data.getvalue()


def ofd(*pages, **files):
    ns = 'xmlns="http://www.ofdspec.org/2016"'
    listing = "".join(f'<Page ID="{n}" BaseLoc="{n}.xml"/>' for n in range(len(pages)))
    members = {
        "OFD.xml": f"<OFD {ns}><DocBody><DocRoot>Doc_0/Document.xml</DocRoot></DocBody></OFD>",
        "Doc_0/Document.xml": f"<Document {ns}><Pages>{listing}</Pages></Document>",
    }
    for n, lines in enumerate(pages):
        objects = "".join(
            f'<TextObject Boundary="25 {20 + 10 * at} 160 6" Size="5"><TextCode X="0" Y="5">{line}</TextCode>'
            "</TextObject>"
            for at, line in enumerate(lines)
        )
        members[f"Doc_0/{n}.xml"] = f"<Page {ns}><Content><Layer>{objects}</Layer></Content></Page>"
    return zipped(members | {f"Doc_0/{name}.png": content for name, content in files.items()})


def xlsx(*sheets):
    with xlsxwriter.Workbook(data := io.BytesIO(), {"in_memory": True}) as workbook:
        for rows in sheets:
            sheet = workbook.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return data.getvalue()


def delimited(rows, encoding="utf-8-sig", **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue().encode(encoding)
