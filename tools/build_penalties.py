"""Writes resources/law/penalties.csv from the texts of the Criminal Law and its amendments.

python tools/build_penalties.py ../shared/law [OTHER_OUTPUT]
"""

import csv
import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from penalties.clauses import bands_in
from penalties.consolidate import FOREX, Code, number, versions
from penalties.places import places_of_charges

from cptp_core.judgment.terms import Penalty
from cptp_core.law.bands import TABLE, Band
from cptp_core.law.cited import article_name
from cptp_core.law.ladders import weight

COLUMNS = (
    "charge since subject article paragraph terms penalties min_months max_months property"
    " fine_low fine_high fine_basis citation"
)
# Art. 113 lets a court pass death for these, and art. 433 did for the last until 2015.
CAPITAL = ("102", "103.1", "104", "108", "110", "111", "112")
DEATH = (Penalty.DEATH_REPRIEVED, Penalty.DEATH)
FINANCIAL_FRAUD = {"192": "第一百九十二条", "194": "第一百九十四条", "195": "第一百九十五条"}  # art. 200


def rows(law: Path) -> Iterator[list[object]]:
    history = list(versions(law))
    for charge, dated in places_of_charges(law).items():
        previous: dict[str, list[Band]] = {}
        for since, amendment, code in history:
            places = next((dated[day] for day in sorted(dated, reverse=True) if day <= since), [])
            current = {"person": _person(code, places), "officer": _officer(code, places)}
            if current["person"] and current != previous:
                previous = current
                for subject, bands in current.items():
                    for band in sorted(bands, key=weight):
                        yield [charge, since, subject, *_cells(band), _citation(band, code, amendment)]
        if not previous:
            raise ValueError(f"no penalty found for {charge}")


def _person(code: Code, places: list[str]) -> list[Band]:
    bands = []
    for place in places:
        article, paragraph, clause = re.split("[.#]", place + "..")[:3]
        found = [
            band
            for n, text in enumerate(code.get(article, []), 1)
            if not text.startswith("单位犯") and paragraph in ("", str(n))
            for band in bands_in(text, article, n) or (_borrowed(code, article, n) if paragraph else [])
        ]
        found = found[int(clause) - 1 : int(clause)] if clause else found
        if place in CAPITAL:
            found.append(replace(found[0], penalties=DEATH, min_months=180, article="113", paragraph=1))
            found[-1] = replace(found[-1], max_months=180, terms=("情节特别恶劣",))
        elif article == "433" and "可以判处死刑" in "".join(code[article]):
            found[-1] = replace(found[-1], penalties=found[-1].penalties + DEATH)
        bands += found
    return _distinct(bands)


def _borrowed(code: Code, article: str, paragraph: int) -> list[Band]:
    """The bands of a paragraph that is punished under an earlier one."""
    reference = re.search("依照(前款|前两款|第(.)款)的?规定", code[article][paragraph - 1])
    if not reference:
        return []
    if reference[2]:
        sources = [number(reference[2])]
    else:
        sources = [paragraph - 1] if reference[1] == "前款" else [paragraph - 2, paragraph - 1]
    return [
        replace(band, paragraph=paragraph)
        for n in sources
        for band in bands_in(code[article][n - 1], article, n) or _borrowed(code, article, n)
    ]


def _officer(code: Code, places: list[str]) -> list[Band]:
    article = places[0].partition(".")[0] if places else ""
    if article in FINANCIAL_FRAUD and FINANCIAL_FRAUD[article] in code["200"][0]:
        article = "200"
    return [
        band
        for n, text in enumerate(code.get(article, []), 1)
        if text.startswith("单位犯")
        for band in bands_in(text, article, n)
    ]


def _distinct(bands: list[Band]) -> list[Band]:
    """One row for a band that two paragraphs repeat."""
    first: dict[Band, Band] = {}
    for band in bands:
        first.setdefault(replace(band, paragraph=0), band)
    return list(first.values())


def _cells(band: Band) -> list[object]:
    return [
        band.article,
        band.paragraph,
        " ".join(band.terms),
        " ".join(band.penalties),
        band.min_months,
        band.max_months,
        band.property,
        *(band.fine_yuan or band.fine_share or ("", "")),
        band.fine_basis,
    ]


def _citation(band: Band, code: Code, amendment: str) -> str:
    if band.article == FOREX:
        return f"{amendment}第1条第{band.paragraph}款"
    place = article_name(band.article)
    if len(code[band.article]) > 1:
        place += f"第{band.paragraph}款"
    return f"《刑法》{place}（{f'{amendment}施行后' if amendment else '1997年文本'}）"


def main() -> None:
    table = list(rows(Path(sys.argv[1])))
    output = Path(sys.argv[2]) if len(sys.argv) > 2 else TABLE
    with output.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([COLUMNS.split(), *table])


if __name__ == "__main__":
    main()
