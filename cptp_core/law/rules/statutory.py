"""A charge's penalty against its maximum and minimum (arts. 12 and 63)."""

import re

from cptp_core.judgment.terms import Penalty
from cptp_core.law.general import provision
from cptp_core.law.ladders import heaviest, lightest, severity
from cptp_core.law.rules.case import Case
from cptp_core.law.rules.words import Results, cite, finding, not_run, say


def check(case: Case) -> Results:
    for charge in case.sentence.charges:
        ladders = case.ladders(charge.name) if charge.name else ()
        if not ladders or not (term := charge.term):
            yield not_run("bands", "no-term" if ladders else "no-charge", charge=charge.written)
            continue
        bands = [band for ladder in ladders for band in ladder]
        top = max(bands, key=lambda band: severity(heaviest(band)))
        bottom = min(bands, key=lambda band: severity(lightest(band)))
        if severity(term) > severity(heaviest(top)):
            words = say("above-maximum", charge=charge.written, term=term, limit=heaviest(top))
            yield finding("above-maximum", words, top.citation, term.span, certain=True)
        elif severity(term) < severity(lightest(bottom)) and term.penalty is not Penalty.EXEMPT:
            if not re.search("减\\s*轻|核\\s*准", case.judgment.text):
                words = say("below-minimum", charge=charge.written, term=term, band=bottom)
                yield finding("below-minimum", words, cite(bottom.citation, provision("mitigation").citation), term.span)
