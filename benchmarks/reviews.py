"""How often a review gives an estimate, and how good it is, on whole first-instance judgments.

Usage: python benchmarks/reviews.py DATA [SPLIT]
"""

import sys
from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path

from cptp_core.api import CptpError, review
from cptp_core.judgment.model import Kind
from cptp_core.review.model import SentenceReview
from cptp_core.training.corpus import SELECTED_BY_OUTCOME, records
from cptp_core.training.trials import share


def main(data: str, split: str = "test") -> None:
    groups: dict[str, list[SentenceReview]] = defaultdict(list)
    for row in records(Path(data) / "judgments", split):
        with suppress(CptpError):
            reviewed = review(row["text"])
            first, *others = reviewed.sentences
            term = first.sentence.total
            if reviewed.judgment.kind is Kind.FIRST_INSTANCE and not others and term and term.is_fixed:
                groups["selected by outcome" if row["source"] in SELECTED_BY_OUTCOME else "others"].append(
                    first
                )
    for name, sentences in groups.items():
        charges = [charge for sentence in sentences for charge in sentence.charges]
        made = [charge.comparison for charge in charges if charge.comparison]
        estimated = share(all(charge.comparison for charge in sentence.charges) for sentence in sentences)
        print(
            f"{name}: {len(sentences)} judgments with one defendant and a fixed term, {estimated}% estimated"
        )
        print(
            f"  S {100 * sum(c.s for c in made) / len(made):.1f}, {share(c.flagged for c in made)}% flagged"
        )
        print(f"  {share(bool(sentence.probation_note) for sentence in sentences)}% with a note on probation")
        print("  abstained:", dict(Counter(charge.abstained.code for charge in charges if charge.abstained)))


if __name__ == "__main__":
    main(*sys.argv[1:])
