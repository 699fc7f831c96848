"""`cptp train phrases` and `cptp evaluate phrases`: the catchphrase models and their figures."""

from pathlib import Path
from typing import Annotated

import typer

from cptp_core.cli.output import AsJson, Row, emit
from cptp_core.errors import CptpError
from cptp_core.precedents.languages import TextLanguage

Data = Annotated[Path, typer.Argument(help="The folder that holds irled/ and reference-cases/.")]
Only = Annotated[TextLanguage | None, typer.Option(help="One language; by default, both.")]
_FOLDS = 4


def train_phrases(
    data: Data,
    out: Annotated[Path, typer.Option(help="The folder to write the models to.")],
    language: Only = None,
    hold_out: Annotated[
        bool, typer.Option(help="Leave out a quarter of the training set, and score on it.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Train the catchphrase models: the ranker, and for English the paper's network too."""
    from cptp_core.training.catchphrases.corpus import load_examples

    try:
        from cptp_core.training.catchphrases.fit import fit
    except ModuleNotFoundError as error:
        raise CptpError("precedents.no-torch") from error
    from cptp_core.training.catchphrases.scores import SCORERS

    for each in [language] if language else TextLanguage:
        examples = load_examples(data, each, "train")
        fit([e for i, e in enumerate(examples) if i % _FOLDS or not hold_out], each, out)
        if hold_out:
            _report(SCORERS[each](examples[::_FOLDS], out), as_json)


def evaluate_phrases(
    data: Data,
    model: Annotated[Path | None, typer.Option(help="A folder that `cptp train phrases` wrote.")] = None,
    language: Only = None,
    as_json: AsJson = False,
) -> None:
    """Score the catchphrase models on the test sets, beside the published figures."""
    from cptp_core.precedents.catchphrases.model import SHIPPED
    from cptp_core.training.catchphrases.corpus import load_examples
    from cptp_core.training.catchphrases.scores import SCORERS

    for each in [language] if language else TextLanguage:
        _report(SCORERS[each](load_examples(data, each, "test"), model or SHIPPED), as_json)


def _report(results: dict[str, dict[str, float]], as_json: bool) -> None:
    emit(({"id": name, **figures} for name, figures in results.items()), as_json, _describe)


def _describe(row: Row) -> str:
    figures = (f"{name} {value:.3f}" for name, value in row.items() if name not in ("id", "n"))
    return f"{row['id']:<44}{'  '.join(figures)}" + (f"  ({row['n']} documents)" if "n" in row else "")
