"""`cptp read`: what each document is, and what its verdict says."""

from dataclasses import asdict
from datetime import date

import typer

from cptp_core.cli.output import AsJson, Files, Row, emit
from cptp_core.docket.parallel import map_documents
from cptp_core.files import Document, read_documents
from cptp_core.judgment.model import Charge, Defendant, Judgment, Sentence, Supplements
from cptp_core.judgment.terms import Duration, Penalty, Term, describe

app = typer.Typer()


@app.command()
def read(files: Files, as_json: AsJson = False) -> None:
    """Name each document's kind, and read its verdict."""
    emit(map_documents(_row, read_documents(files)), as_json, _describe)


def _row(document: Document) -> Row:
    from cptp_core.judgment.reader import read_judgment

    if document.table:
        return {"id": document.id, "kind": "table", "sentences": []}
    row = judgment_row(document.id, read_judgment(document.text))
    return row | {"needs_confirmation": document.needs_confirmation}


def judgment_row(id: str, judgment: Judgment) -> Row:
    appeal = judgment.appeal
    unread = sorted(
        {*judgment.unread, *(span for s in (*judgment.sentences, *judgment.units) for span in s.unread)}
    )
    return {
        "id": id,
        "kind": str(judgment.kind),
        "sentences": [sentence_row(sentence) for sentence in judgment.sentences],
        "units": [sentence_row(sentence) for sentence in judgment.units],
        "acquitted": list(judgment.acquitted),
        "appeal": appeal
        and {
            "first_instance": [sentence_row(sentence) for sentence in appeal.first_instance],
            "appellants": list(appeal.appellants),
            "outcome": str(appeal.outcome),
            "protested": appeal.protested,
            "new_facts": appeal.new_facts,
        },
        "court": judgment.court,
        "case_number": judgment.case_number,
        "decided": _day(judgment.decided),
        "first_offence": _day(judgment.first_offence),
        "last_offence": _day(judgment.last_offence),
        "defendants": [_defendant_row(defendant) for defendant in judgment.defendants],
        "amounts": [asdict(amount) for amount in judgment.amounts],
        "circumstances": [asdict(circumstance) for circumstance in judgment.circumstances],
        "slips": [slip.render("en") for slip in judgment.slips],
        "unread": [{"text": span.of(judgment.text), "span": span} for span in unread],
    }


def sentence_row(sentence: Sentence) -> Row:
    return {
        "defendant": sentence.defendant,
        "charges": [_charge_row(charge) for charge in sentence.charges],
        **{f"total_{field}": value for field, value in _term_fields(sentence.total).items()},
        "probation_months": _length(sentence.probation),
        **_supplement_fields(sentence.supplements),
        "carried": [_charge_row(charge) | {"remaining": charge.remaining} for charge in sentence.carried],
        "probation_revoked": sentence.probation_revoked,
        "parole_revoked": sentence.parole_revoked,
        "then_served": sentence.then_served and _term_fields(sentence.then_served),
        "starts": _day(sentence.starts),
        "ends": _day(sentence.ends),
        "credited_days": sentence.credited_days,
        "span": sentence.span,
        "partly_read": bool(sentence.unread),
    }


def months(term: Term | None) -> float | str | None:
    """A term as scripts get it: months in custody, 0 without custody, "life" or "death"."""
    if term is None:
        return None
    if term.penalty in (Penalty.DEATH, Penalty.DEATH_REPRIEVED):
        return "death"
    return "life" if term.penalty is Penalty.LIFE else term.length.in_months if term.is_fixed else 0


def _charge_row(charge: Charge) -> Row:
    fields = _term_fields(charge.term) | _supplement_fields(charge.supplements)
    return {"name": charge.name, "written": charge.written, **fields, "span": charge.span}


def _term_fields(term: Term | None) -> Row:
    return {
        "months": months(term),
        "penalty": term and str(term.penalty),
        "term": term and describe(term).render("en"),
    }


def _supplement_fields(supplements: Supplements) -> Row:
    return {
        "fine": supplements.fine,
        "confiscation": supplements.confiscation,
        "rights_lost_months": "life"
        if supplements.rights_lost_for_life
        else _length(supplements.rights_lost),
    }


def _defendant_row(defendant: Defendant) -> Row:
    proposed = defendant.recommended
    return {
        "name": defendant.name,
        "aliases": list(defendant.aliases),
        "born": _day(defendant.born),
        "age_at_offence": defendant.age_at_offence,
        "convictions": [
            {
                "name": earlier.charge,
                **_term_fields(earlier.term),
                "probation_months": _length(earlier.probation),
                "sentenced": _day(earlier.sentenced),
                "released": _day(earlier.released),
                "span": earlier.span,
            }
            for earlier in defendant.convictions
        ],
        "restraints": [
            {"kind": period.kind, "start": _day(period.start), "end": _day(period.end), "span": period.span}
            for period in defendant.restraints
        ],
        "recommended": proposed
        and {
            "low_months": months(proposed.low),
            "high_months": months(proposed.high),
            "probation": proposed.probation,
            "span": proposed.span,
        },
    }


def _length(duration: Duration | None) -> float | None:
    return duration.in_months if duration else None


def _day(day: date | None) -> str | None:
    return day.isoformat() if day else None


def _describe(row: Row) -> str:
    lines = [f"{row['id']}: {row['kind']}"]
    for sentence in (*row["sentences"], *row.get("units", ())):
        lines.append(f"  {sentence['defendant']}")
        lines += [f"    {c['written']}: {_in_words(c['term'], c)}" for c in sentence["charges"]]
        lines += [f"    {c['written']} (earlier): {_in_words(c['term'], c)}" for c in sentence["carried"]]
        if len(sentence["charges"]) > 1 or sentence["carried"]:
            lines.append(f"    to be served: {_in_words(sentence['total_term'], sentence)}")
        if sentence["probation_months"]:
            lines.append(f"    probation: {sentence['probation_months']} months")
    lines += [f"  {name}: acquitted" for name in row.get("acquitted", ())]
    lines += [f"  note: {slip}" for slip in row.get("slips", ())]
    lines += [f"  not understood: {''.join(words['text'].split())}" for words in row.get("unread", ())]
    if row.get("needs_confirmation"):
        lines.append("  recognised from a scan: check every figure against the page")
    return "\n".join(lines)


def _in_words(term: str | None, row: Row) -> str:
    return (term or "not read") + (f", fined {row['fine']:,.0f} yuan" if row["fine"] else "")
