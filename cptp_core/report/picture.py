"""The picture of a sentence against its estimate and interval."""

import io
from functools import cache
from math import log1p

from PIL import Image, ImageDraw, ImageFont

from cptp_core.judgment.terms import Duration, Term, describe
from cptp_core.messages import Language, Message, message
from cptp_core.paths import FONT
from cptp_core.report.blocks import Picture
from cptp_core.review.model import Comparison

# In pixels, at about 300 to the inch.
_WIDTH, _HEIGHT, _AXIS, _INSET = 1840, 330, 160, 30
_BAND, _ESTIMATE, _FLAGGED, _INK, _MUTED = "#c9d8ec", "#1f4e8c", "#b3261e", "#000000", "#555555"


def interval_picture(comparison: Comparison, term: Term, language: Language) -> Picture:
    """On a log scale, as S is. Each mark has its words, so it reads in black and white too."""
    estimate, months = comparison.estimate, term.length.in_months
    first, last = log1p(min(estimate.low, months)), log1p(max(estimate.high, months))
    room = max(last - first, 0.5) * 0.15
    low, middle, high, sentence = (
        _INSET + (log1p(value) - first + room) / (last - first + 2 * room) * (_WIDTH - 2 * _INSET)
        for value in (estimate.low, estimate.months, estimate.high, months)
    )
    image = Image.new("RGB", (_WIDTH, _HEIGHT), "white")
    draw = ImageDraw.Draw(image)

    def write(words: Message, centre: float, height: int, colour: str) -> None:
        text = words.render(language)
        half = _font().getlength(text) / 2
        draw.text((min(max(centre, half), _WIDTH - half), height), text, colour, _font(), "mm")

    draw.line((_INSET, _AXIS, _WIDTH - _INSET, _AXIS), "#999999", 3)
    draw.rounded_rectangle((low - 3, _AXIS - 20, high + 3, _AXIS + 20), 10, _BAND, _ESTIMATE, 2)
    draw.line((middle, _AXIS - 28, middle, _AXIS + 36), _ESTIMATE, 7)
    colour = _FLAGGED if comparison.flagged else _INK
    draw.line((sentence, _AXIS - 60, sentence, _AXIS + 20), colour, 5)
    draw.polygon([(sentence - 20, _AXIS - 76), (sentence + 20, _AXIS - 76), (sentence, _AXIS - 40)], colour)

    lengths = {name: describe(Duration(getattr(estimate, name))) for name in ("months", "low", "high")}
    labels = [
        message("report.picture-sentence", term=describe(term)),
        message("report.picture-estimate", **lengths),
        message("report.picture-interval", **lengths),
    ]
    write(labels[0], sentence, _AXIS - 115, colour)
    write(labels[1], middle, _AXIS + 68, _ESTIMATE)
    write(labels[2], (low + high) / 2, _AXIS + 132, _MUTED)
    image.save(data := io.BytesIO(), "PNG")
    return Picture(data.getvalue(), " / ".join(label.render(language) for label in labels))


@cache
def _font() -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT, 46)
