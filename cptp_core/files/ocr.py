"""Scans, through the `ocr` extra. Only the models inside its wheel are used: nothing is downloaded."""

import io
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from cptp_core.errors import CptpError
from cptp_core.files import limits
from cptp_core.files.confinement import made_progress

_VOTING_LINES = 7
_STEPS = ("Det", "Cls", "Rec")
_SETTINGS: dict[str, object] = {
    "Global.log_level": "critical",
    # Lines are found on a smaller copy of the page, and then read at full size, each without padding.
    "Det.limit_type": "max",
    "Det.limit_side_len": 1280,
    "Rec.rec_batch_num": 1,
}


def require() -> None:
    if find_spec("rapidocr") is None:
        raise CptpError("files.scan")


def read_picture(data: bytes) -> list[str]:
    """The text of each page of an image file; a TIFF may have many."""
    require()
    from PIL import Image, ImageOps, ImageSequence

    with Image.open(io.BytesIO(data)) as picture:
        limits.check_pages(getattr(picture, "n_frames", 1))
        frames = ImageSequence.Iterator(picture) if picture.format == "TIFF" else [picture]
        return [read_image(ImageOps.exif_transpose(frame)) for frame in frames]


def read_image(image: Any) -> str:
    found = _recognised(image := _on_white(image))
    if found.txts and (degrees := _turn_needed(image, found.boxes)):
        found = _recognised(image.rotate(degrees, expand=True))
    if not found.txts:
        return ""
    # A line with wide gaps comes as several boxes: those at one height are read from the left.
    lines: list[list[tuple[float, str]]] = []
    bottom = 0.0
    for box, words in sorted(
        zip(found.boxes, found.txts, strict=True), key=lambda pair: pair[0][:, 1].mean()
    ):
        middle = box[:, 1].mean()
        if not lines or middle > bottom:
            lines.append([])
            bottom = middle + (box[3, 1] - box[0, 1]) / 2
        lines[-1].append((box[0, 0], words))
    return "\n".join(" ".join(words for _, words in sorted(line)) for line in lines)


def _on_white(image: Any) -> Any:
    """What is transparent would otherwise turn as black as the words."""
    from PIL import Image

    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image.convert("RGB")


def _recognised(image: Any) -> Any:
    made_progress()
    return _engine()(image, use_det=True, use_rec=True)  # it remembers these from call to call


def _turn_needed(image: Any, boxes: Any) -> int:
    """Anticlockwise, by a vote of the longest lines. A turned page's lines come in the wrong order."""
    crops = (image.crop((*box.min(axis=0).tolist(), *box.max(axis=0).tolist())) for box in boxes)
    lines = sorted(crops, key=lambda line: -max(line.size))[:_VOTING_LINES]
    sideways = 90 * (sum(line.height > line.width for line in lines) > len(lines) / 2)
    votes = (_engine()(line.rotate(sideways, expand=True), use_det=False, use_rec=False) for line in lines)
    return sideways + 180 * (sum(vote.cls_res[0][0] == "180" for vote in votes) > len(lines) / 2)


@cache
def _engine() -> Any:
    import rapidocr

    models = Path(rapidocr.__file__).with_name("models")
    # Given no path, it would download a model that is missing or changed.
    paths = {f"{step}.model_path": min(models.glob(f"*_{step.lower()}_*.onnx")) for step in _STEPS}
    return rapidocr.RapidOCR(params=_SETTINGS | paths)
