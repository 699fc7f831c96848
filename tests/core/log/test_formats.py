"""What was once saved opens in every later version.

`stored/` holds reviews of the fictional samples in each format. They are never rewritten: after
a new format, `python tests/core/log/test_formats.py` adds its own.
"""

import json
import zlib
from dataclasses import replace
from pathlib import Path

import pytest

from cptp_core import messages
from cptp_core.errors import CptpError
from cptp_core.log import snapshot
from cptp_core.log.chain import hash_of
from cptp_core.paths import RESOURCES
from cptp_core.settings import Settings

STORED = Path(__file__).parent / "stored"


def samples():
    from cptp_core.review.reviewer import review_text

    paths = sorted((RESOURCES / "samples").iterdir())[:3]
    return [review_text(path.read_text("utf-8"), path.name, Settings()) for path in paths]


def lost(stored, reopened, place=""):
    """The places whose stored value the reopened review no longer has."""
    if isinstance(stored, dict) and "words" in stored and "code" in stored:
        stored = {"words": stored["words"]}
    if isinstance(stored, dict) and isinstance(reopened, dict):
        return [p for key in stored for p in lost(stored[key], reopened.get(key, ...), f"{place}.{key}")]
    if isinstance(stored, list) and isinstance(reopened, list) and len(stored) == len(reopened):
        return [p for pair in zip(stored, reopened, strict=True) for p in lost(*pair, place)]
    return [] if stored == reopened else [place]


def plain(frozen):
    return json.loads(zlib.decompress(frozen))


def test_every_stored_review_opens_with_all_that_it_showed():
    paths = sorted(STORED.glob("*.bin"))
    assert snapshot.FORMAT in {plain(path.read_bytes())["format"] for path in paths}
    for path in paths:
        stored, again = plain(path.read_bytes()), plain(snapshot.freeze(snapshot.thaw(path.read_bytes())))
        if stored["format"] == snapshot.FORMAT:
            assert set(lost(stored, again)) == set(), (
                "a field was renamed or removed: add a step to _UPGRADES"
            )


def test_todays_reviews_reopen_equal():
    reviews = samples()
    assert [snapshot.thaw(snapshot.freeze(review)) for review in reviews] == reviews


def test_a_finding_keeps_its_words_when_the_catalogue_changes(monkeypatch):
    from log_support import make_review

    review = make_review(severity="error")
    frozen, words = snapshot.freeze(review), review.sentences[0].law.findings[0].message.render("zh")
    catalogue = messages._catalogue("log") | {"long-note": {"en": "{other}", "zh": "另一种说法"}}
    monkeypatch.setattr(messages, "_catalogue", lambda name: catalogue)
    assert snapshot.thaw(frozen).sentences[0].law.findings[0].message.render("zh") == words


def test_an_older_format_is_upgraded_and_a_newer_one_refused(monkeypatch):
    from log_support import make_review

    older = snapshot.freeze(make_review())
    with monkeypatch.context() as later:
        later.setattr(
            snapshot, "_UPGRADES", [*snapshot._UPGRADES, lambda review: review | {"id": "upgraded"}]
        )
        later.setattr(snapshot, "FORMAT", snapshot.FORMAT + 1)
        assert snapshot.thaw(older) == replace(make_review(), id="upgraded")
        newer = snapshot.freeze(make_review())
    with pytest.raises(CptpError, match="newer version"):
        snapshot.thaw(newer)


def test_an_entrys_hash_is_the_documented_one():
    from hashlib import sha256

    names = "id chain sequence previous at author kind case_key body content_hash"
    entry = dict(zip(names.split(), ["i", "c", 1, "", "t", "甲", "review", "k", "{}", "h"], strict=True))
    assert hash_of(entry) == sha256(rb'["i","c",1,"","t","\u7532","review","k","{}","h"]').hexdigest()


if __name__ == "__main__":
    for number, review in enumerate(samples(), 1):
        with (STORED / f"format-{snapshot.FORMAT}-sample-{number}.bin").open("xb") as file:
            file.write(snapshot.freeze(review))
