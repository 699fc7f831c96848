"""Tasks for the docket's workers, which import this by name."""

import os
import time

from cptp_core.errors import CptpError


def misbehave(document):
    if document.text == "crash":
        os._exit(1)
    if document.text == "refuse":
        raise CptpError("files.empty")
    if document.text.startswith("raise"):
        raise ValueError(document.text)
    time.sleep({"hang": 600, "slow": 0.5}.get(document.text, 0))
    return document.id, os.getpid()


def review_by_name(document):
    """A fictional review, as bad as the document's name says."""
    from dataclasses import replace

    from log_support import make_review

    from cptp_core.log.cases import prepare

    misbehave(document)
    severity = next((word for word in ("error", "warning") if word in document.id), None)
    review = make_review(
        text=document.text, case_number=document.id, flagged="flag" in document.id, severity=severity
    )
    return prepare(replace(review, id=document.id))
