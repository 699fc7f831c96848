"""A court's own model: made from its library, compared with the one in use, and kept until it is chosen."""

import json
import multiprocessing
import shutil
import tempfile
import zlib
from collections import defaultdict
from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum
from multiprocessing.connection import Connection
from pathlib import Path

from cptp_core.checker.card import Card
from cptp_core.checker.model import MODEL_FILES, SHIPPED_MODEL, Checker, load_checker
from cptp_core.errors import CptpError
from cptp_core.judgment.reader import read_judgment
from cptp_core.messages import Message, message
from cptp_core.paths import home
from cptp_core.precedents.library import open_library
from cptp_core.precedents.model import Authority, Precedent, Status, is_exact
from cptp_core.settings import Settings
from cptp_core.training import require_torch
from cptp_core.training.calibration import FEWEST_TRIALS, calibrate
from cptp_core.training.corpus import LabelledCase, cases_of
from cptp_core.training.trials import predictions, summary, trials_of

PARTS = 5  # of the library: one to compare on, one to calibrate a fine-tuned model on, the rest to learn from
FEWEST_CASES = 2 * PARTS * FEWEST_TRIALS


class Method(StrEnum):
    RECALIBRATE = "recalibrate"
    FINE_TUNE = "fine-tune"


@dataclass(frozen=True, slots=True)
class OwnModel:
    folder: str
    version: str
    method: Method
    made: str  # an ISO date
    old: dict[str, float]  # the figures of the model then in use, on the cases held out
    new: dict[str, float]


def make_own_model(
    method: Method, settings: Settings, base: Path = SHIPPED_MODEL
) -> Iterator[Message | OwnModel]:
    """Tells its progress, and ends with the model. Closing the iterator stops the work and leaves nothing."""
    if method is Method.FINE_TUNE:
        require_torch()
    compared, calibrating, *learning = yield from _library_parts(settings)
    learnt = [case for part in learning for case in part]
    with tempfile.TemporaryDirectory(dir=_shelf(), prefix=".draft") as scratch:
        draft = Path(scratch) / "model"
        draft.mkdir()
        if method is Method.FINE_TUNE:
            yield from _fine_tune_apart(base, learnt, calibrating, draft)
        else:
            yield message("training.calibrating")
            for name in MODEL_FILES:
                shutil.copyfile(base / name, draft / name)
            calibrate(draft, learnt + calibrating, shift=True)
        yield message("training.comparing")
        checkers = load_checker(settings.model), Checker(draft)
        old, new = (summary(trials_of(predictions(checker, compared))) for checker in checkers)
        record = {"method": method, "made": date.today().isoformat(), "old": old, "new": new}
        (draft / "comparison.json").write_text(json.dumps(record, indent=1), "utf-8")
        folder = _shelf() / checkers[1].card.version
        if not folder.exists():
            draft.rename(folder)
    yield _described(folder)


def own_models() -> list[OwnModel]:
    """Newest first."""
    records = sorted(_shelf().glob("*/comparison.json"), key=lambda path: -path.stat().st_mtime)
    return [_described(record.parent) for record in records]


def with_model(settings: Settings, wanted: str) -> Settings:
    """`wanted` is "shipped", an own model's version, or a folder. The model must load."""
    shelved = {model.version: model.folder for model in own_models()}
    folder = "" if wanted == "shipped" else shelved.get(wanted) or str(Path(wanted).resolve())
    load_checker(folder)
    return replace(settings, model=folder)


def _library_parts(settings: Settings) -> Generator[Message, None, list[list[LabelledCase]]]:
    """A case's part follows from its number, so no later run compares on what an earlier one learnt from."""
    library = open_library(settings)
    seen: dict[str, list[Precedent]] = defaultdict(list)  # by each number and fingerprint
    parts: list[list[LabelledCase]] = [[] for _ in range(PARTS)]
    size = library.size()
    for done, reading in enumerate(library.readings()):
        if done % 50 == 0:
            yield message("training.reading-library", done=done, size=size)
        case = reading.precedent
        usable = case.status is Status.FINAL and case.authority is Authority.JUDGMENT and not case.sealed
        marks = [*filter(is_exact, (case.number, *case.earlier)), *case.fingerprints]
        repeated = any(case.is_same_case(other) for mark in marks for other in seen[mark])  # by its appeal
        if usable and case.entries and not repeated:
            for mark in marks:
                seen[mark].append(case)
            origin = (*case.earlier, case.number)[0] or case.key
            parts[zlib.crc32(origin.encode()) % PARTS] += cases_of(read_judgment(reading.text))
    found = sum(any(case.terms) for part in parts for case in part)
    if found < FEWEST_CASES:
        raise CptpError("training.small-library", found=found, fewest=FEWEST_CASES)
    return parts


def _fine_tune_apart(*arguments: object) -> Iterator[Message]:
    """In a process of its own, which keeps torch out of the window and can be stopped at once."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_fine_tune, args=[theirs, *arguments], daemon=True)
    process.start()
    theirs.close()
    progress = message("training.tuning", percent=0)
    try:
        while True:
            if ours.poll(1):
                news = ours.recv()
                if news is None:
                    return
                if isinstance(news, CptpError):
                    raise news
                progress = message("training.tuning", percent=news)
            yield progress
    except EOFError as error:
        raise CptpError("training.tuning-failed") from error
    finally:
        process.kill()
        process.join()


def _fine_tune(
    pipe: Connection, base: Path, train: list[LabelledCase], held_out: list[LabelledCase], folder: Path
) -> None:
    from cptp_core.training.tuning import fine_tune

    try:
        fine_tune(base, train, held_out, folder, pipe.send)
        pipe.send(None)
    except CptpError as error:
        pipe.send(error)


def _described(folder: Path) -> OwnModel:
    record = json.loads((folder / "comparison.json").read_bytes())
    return OwnModel(str(folder), Card.load(folder).version, Method(record.pop("method")), **record)


def _shelf() -> Path:
    folder = home() / "models"
    folder.mkdir(exist_ok=True)
    return folder
