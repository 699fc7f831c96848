"""Every word about a case passes through here: into one language, and masked where it must be."""

from collections.abc import Iterable, Mapping
from datetime import date, datetime

from cptp_core.judgment.minors import is_sealed
from cptp_core.judgment.model import Judgment
from cptp_core.messages import Language, Message, message
from cptp_core.precedents.model import Precedent
from cptp_core.report.blocks import Block, Heading, Paper, Signatures
from cptp_core.report.masking import Masker
from cptp_core.report.privacy import Privacy
from cptp_core.text.clean import clean
from cptp_core.text.span import Span


class Voice:
    def __init__(
        self, judgment: Judgment, language: Language, privacy: Privacy, catalogue: str = "report"
    ) -> None:
        self.language = language
        self.sealed = is_sealed(judgment) and not privacy.unsealed
        self._judgment, self._catalogue = judgment, catalogue
        self._masker = Masker(judgment) if privacy.masked or self.sealed else None

    @property
    def masked(self) -> bool:
        return self._masker is not None

    def __call__(self, entry: str, /, **values: str | int | float | Message) -> str:
        """An entry of this report's catalogue."""
        return Message(f"{self._catalogue}.{entry}", values).render(self.language)

    def paper(
        self, sections: Mapping[str, Iterable[Block]], signers: Iterable[str], cites_minors: bool = False
    ) -> Paper:
        """These sections under the case's court and number. The names are entries of the catalogue."""
        blocks: list[Block] = []
        for name, section in sections.items():
            blocks += [Heading(self(f"section-{name}")), *section]
        blocks.append(Signatures(list(map(self, signers))))
        mark = message("report.mark-sealed" if self.sealed else "report.mark-unsealed").render(self.language)
        number = "" if self.sealed else self._judgment.case_number or ""
        marked = cites_minors or is_sealed(self._judgment)
        return Paper(self._judgment.court or "", self("title"), number, self.language, blocks, mark * marked)

    def title_of(self, case: Precedent) -> str:
        """Without a number it goes by its file's name, which may be a person's."""
        return case.number or (case.key[:12] if self.masked else case.id)

    def say(self, words: Message | str) -> str:
        """A defendant's name, or a message that may hold one."""
        text = words if isinstance(words, str) else words.render(self.language)
        return self._masker.names(text) if self._masker else text

    def typed(self, text: str) -> str:
        """What a person wrote, such as a note or a file's name."""
        if self.sealed and text:
            return message("report.withheld").render(self.language)
        return self._masker.text(text) if self._masker else text

    def quote(self, span: Span) -> dict[int, str]:
        """The judgment's characters by their places, without hard wraps and page numbers."""
        cleaned = clean(self._judgment.text)
        start, end = cleaned.locate(span)
        places, plain = cleaned.origins[start:end].tolist(), cleaned.text[start:end]
        changes = self._masker.changes if self._masker else {}
        return {place: changes.get(place, character) for place, character in zip(places, plain, strict=True)}

    def day(self, day: date) -> str:
        day = day.astimezone() if isinstance(day, datetime) else day
        return message("report.date", year=day.year, month=day.month, day=day.day).render(self.language)
