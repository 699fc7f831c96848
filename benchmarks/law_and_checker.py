"""Measures how many doubled or halved sentences the law checks and the checker catch together.

python benchmarks/law_and_checker.py ../shared/data/judgments/test.jsonl.gz [--model FOLDER]

A judge who meant another term would also write another kind of penalty, last day and period of
probation. So the altered sentence gets the kind that fits its length, and only findings on the
length itself count: a doubled term is never caught by the dates left beside it.
"""

import argparse
from collections import Counter
from dataclasses import replace

from law import LARGE_SOURCE, load

from cptp_core.judgment.model import Kind
from cptp_core.judgment.reader import read_judgment
from cptp_core.judgment.terms import Duration, Penalty, Term
from cptp_core.law.checks import check_sentence
from cptp_core.review.flags import compare
from cptp_core.review.reviewer import review_judgment
from cptp_core.settings import Settings

ON_LENGTH = {"penalty-limits", "above-maximum", "above-band", "below-minimum", "below-band", "band-amount"}
ON_LENGTH |= {
    "mitigation-unstated",
    "two-bands-down",
    "not-mitigated",
    "plea-departure",
    "recommendation-contradicted",
}
FACTORS = {"real": 1, "doubled": 2, "halved": 0.5}


def scaled(term, factor):
    months, days = divmod(max(round(term.length.in_months * factor * 30), 30), 30)
    shortest = 7 if term.penalty is Penalty.DETENTION else 6
    kind = Penalty.IMPRISONMENT if months >= shortest else Penalty.DETENTION
    return term if factor == 1 else Term(kind, Duration(months, days), term.span)


def alarms(review, factor):
    """For each fixed term on a single charge: whether the checker flags it, and whether the law does."""
    for each in review.sentences:
        sentence, (reviewed, *others) = each.sentence, each.charges
        term = reviewed.charge.term
        if others or sentence.carried or not term or not term.is_fixed:
            continue
        altered = scaled(term, factor)
        if factor != 1 and altered.length == term.length:  # one month cannot be halved
            continue
        charge = replace(reviewed.charge, term=altered)
        found = check_sentence(review.judgment, replace(sentence, charges=(charge,), total=altered)).findings
        estimate = reviewed.comparison and reviewed.comparison.estimate
        flagged = bool(estimate and compare(altered.length.in_months, estimate, review.flag_at_s).flagged)
        yield flagged, any(finding.rule in ON_LENGTH for finding in found)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("judgments")
    parser.add_argument("--model", default="")
    options = parser.parse_args()
    counts = {name: Counter() for name in FACTORS}
    for row in load(options.judgments):
        judgment = row["source"] != LARGE_SOURCE and read_judgment(row["text"])
        if judgment and judgment.kind is Kind.FIRST_INSTANCE and judgment.sentences:
            review = review_judgment(judgment, row["id"], Settings(model=options.model))
            for name, factor in FACTORS.items():
                for checker, law in alarms(review, factor):
                    counts[name].update(all=1, checker=checker, law=law, either=checker or law)
    counts["doubled or halved"] = counts["doubled"] + counts["halved"]
    print("| Sentences | Count | Checker | Law checks | Together |\n|---|---|---|---|---|")
    for name, count in counts.items():
        shares = (f"{count[who] / count['all']:.1%} |" for who in ("checker", "law", "either"))
        print(f"| {name} | {count['all']} |", *shares)


if __name__ == "__main__":
    main()
