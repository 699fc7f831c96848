"""Every word about a case passes through here: into one language, and masked where it must be."""

from datetime import date, datetime

from cptp_core.judgment.minors import is_sealed
from cptp_core.judgment.model import Judgment
from cptp_core.messages import Language, Message
from cptp_core.report.masking import Masker
from cptp_core.report.privacy import Privacy
from cptp_core.text.clean import clean
from cptp_core.text.span import Span


class Voice:
    def __init__(self, judgment: Judgment, language: Language, privacy: Privacy) -> None:
        self.language = language
        self.sealed = is_sealed(judgment) and not privacy.unsealed
        self._text = judgment.text
        self._masker = Masker(judgment) if privacy.masked or self.sealed else None

    @property
    def masked(self) -> bool:
        return self._masker is not None

    def __call__(self, entry: str, /, **values: str | int | float | Message) -> str:
        """An entry of the reports' own catalogue."""
        return Message(f"report.{entry}", values).render(self.language)

    def say(self, words: Message | str) -> str:
        """A defendant's name, or a message that may hold one."""
        text = words if isinstance(words, str) else words.render(self.language)
        return self._masker.names(text) if self._masker else text

    def typed(self, text: str) -> str:
        """What a person wrote, such as a note or a file's name."""
        if self.sealed and text:
            return self("withheld")
        return self._masker.text(text) if self._masker else text

    def quote(self, span: Span) -> dict[int, str]:
        """The judgment's characters by their places, without hard wraps and page numbers."""
        cleaned = clean(self._text)
        start, end = cleaned.locate(span)
        places, plain = cleaned.origins[start:end].tolist(), cleaned.text[start:end]
        changes = self._masker.changes if self._masker else {}
        return {place: changes.get(place, character) for place, character in zip(places, plain, strict=True)}

    def day(self, day: date) -> str:
        day = day.astimezone() if isinstance(day, datetime) else day
        return self("date", year=day.year, month=day.month, day=day.day)
