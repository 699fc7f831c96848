"""Mean average precision on IRLeD's precedent task, and what each kind of evidence adds to it.

python benchmarks/irled_precedents.py ../shared/data /tmp/irled [--half choosing]

The set has no training queries. The weights were chosen on the first, third, fifth… query ("choosing"),
and the figures are for the others ("reporting").
"""

import argparse
import os
from pathlib import Path

from cptp_core.docket.parallel import map_documents
from cptp_core.precedents.citing import SHARES, Shares, gather_evidence, rank
from cptp_core.precedents.filters import Filters
from cptp_core.precedents.importing import run_import
from cptp_core.precedents.jobs import Import
from cptp_core.precedents.languages import TextLanguage
from cptp_core.precedents.library import open_library
from cptp_core.training.catchphrases.corpus import read_rows
from cptp_core.training.catchphrases.scores import mean, ranking_figures

VARIANTS = {
    "As shipped": SHARES,
    "Without catchphrases": SHARES._replace(phrases=0),
    "Catchphrases alone": Shares(0, 0, 1),
    "Passages alone": Shares(1, 0, 0),
    "Whole text alone": Shares(0, 1, 0),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("home", type=Path)
    parser.add_argument("--half", choices=["choosing", "reporting"], default="reporting")
    options = parser.parse_args()
    os.environ["CPTP_HOME"] = str(options.home)
    library, filters = open_library(), Filters(language=TextLanguage.ENGLISH)
    priors = Import([options.data / "irled" / "priors.jsonl.gz"], TextLanguage.ENGLISH)
    print(
        sum(1 for _ in run_import(library, priors, map_documents)),
        "priors,",
        library.size(),
        "in the library",
    )

    index = library.index()
    queries = read_rows(options.data, "irled/queries")[options.half == "reporting" :: 2]

    def figures(gathered: list, shares: Shares) -> dict:
        rankings = ([names[revision] for revision in rank(evidence, shares)] for evidence in gathered)
        return mean(ranking_figures(r, set(q["relevant"])) for r, q in zip(rankings, queries, strict=True))

    marked = [gather_evidence(index, query["text"], filters) for query in queries]
    bare = [gather_evidence(index, query["text"].replace("[?CITATION?]", ""), filters) for query in queries]
    names = {revision: case.id for revision, case in library.by_revision(set().union(*marked, *bare)).items()}
    for name, shares in VARIANTS.items():
        print(f"{name:<28}", figures(marked, shares))
    print(f"{'Citation marks deleted':<28}", figures(bare, SHARES))
