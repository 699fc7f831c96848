"""Make the font that PDF reports embed: Noto Serif CJK SC's GBK characters, with TrueType outlines.

python tools/build_font.py /usr/share/fonts/opentype/noto/NotoSerifCJK-Regular.ttc    (needs fonttools)
"""

import sys
from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection

TARGET = Path(__file__).parents[1] / "resources" / "fonts" / "serif.ttf"
CURVE_ERROR = 2  # thousandths of an em


def is_wanted(code: int) -> bool:
    latin_or_punctuation = code < 0x180 or 0x2000 <= code < 0x2300
    return latin_or_punctuation or len(chr(code).encode("gb18030")) == 2


def main(collection: str) -> None:
    source = next(f for f in TTCollection(collection, lazy=True) if f["name"].getDebugName(1).endswith("SC"))
    characters = {code: name for code, name in source.getBestCmap().items() if is_wanted(code)}
    outlines, glyphs = source.getGlyphSet(), {}
    for name in dict.fromkeys([".notdef", *characters.values()]):
        pen = TTGlyphPen(None)
        outlines[name].draw(Cu2QuPen(pen, CURVE_ERROR, reverse_direction=True))
        glyphs[name] = pen.glyph(dropImpliedOnCurves=True)

    font = FontBuilder(source["head"].unitsPerEm)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap(characters)
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics({n: (outlines[n].width, getattr(g, "xMin", 0)) for n, g in glyphs.items()})
    font.setupHorizontalHeader(ascent=880, descent=-120)
    names = {"familyName": "CPTP Serif", "styleName": "Regular", "psName": "CPTPSerif-Regular"}
    notices = {"copyright": 0, "licenseDescription": 13}
    font.setupNameTable(names | {key: source["name"].getDebugName(id) for key, id in notices.items()})
    font.setupOS2(sTypoAscender=880, sTypoDescender=-120, usWinAscent=1000, usWinDescent=250, fsType=0)
    font.setupPost(keepGlyphNames=False)
    font.save(TARGET)


if __name__ == "__main__":
    main(*sys.argv[1:])
