"""The search engine's copy of the library. It holds terms but no text, and can always be rebuilt."""

import shutil
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from math import log
from pathlib import Path

import tantivy
from filelock import FileLock
from tantivy import Query

from cptp_core.errors import CptpError
from cptp_core.paths import home
from cptp_core.precedents.courts import circles
from cptp_core.precedents.languages import GRAMMARS, TextLanguage
from cptp_core.precedents.likeness import traits
from cptp_core.precedents.model import Reading
from cptp_core.precedents.queries import SCHEMA, among, shelf
from cptp_core.store.tables import storable
from cptp_core.text.clean import clean

Hits = dict[int, float]  # scores by revision, best first
_WRITER_BYTES = 200_000_000
_COMMIT_EVERY = 20_000
_MOST_TERMS = 20_000


def index_folder() -> Path:
    return home() / "library-index"


def discard_index() -> None:
    """Leaves no trace of any case. The next search builds the index again."""
    with _locked():
        _discard()


def _discard() -> None:
    if index_folder().exists():
        shutil.rmtree(index_folder())


@contextmanager
def _locked() -> Iterator[None]:
    try:
        with FileLock(home() / "library-index.lock", mode=0o600):
            yield
    except (OSError, ValueError) as error:  # tantivy raises ValueError for everything
        raise CptpError("precedents.index-failed", cause=str(error)) from error


def open_index(
    generation: str,
    stamp: str,
    revisions: Callable[[], set[int]],
    load: Callable[[list[int]], Iterable[tuple[int, Reading]]],
) -> "Index":
    """Brought up to date if `stamp` has changed, and built anew if `generation` has."""
    folder = index_folder()
    with _locked():
        try:
            if (_note("generation"), _note("stamp")) == (generation, stamp):
                return Index(_engine().searcher())
            _engine()  # to learn whether it still opens
        except BaseException as error:  # missing, of another format, or so damaged that Rust panics
            if type(error).__name__ not in ("ValueError", "PanicException"):
                raise
            (folder / "generation").unlink(missing_ok=True)
        if _note("generation") != generation:
            _discard()
            folder.mkdir(mode=0o700)
            (folder / "generation").write_text(generation, "utf-8")
        (folder / "stamp").unlink(missing_ok=True)
        engine = _engine()
        _catch_up(engine, revisions(), load)
        (folder / "stamp").write_text(stamp, "utf-8")
        return Index(engine.searcher())


def _engine() -> tantivy.Index:
    engine = tantivy.Index(SCHEMA, str(index_folder()))
    engine.config_reader("manual")  # or a thread would watch the folder
    return engine


def _note(name: str) -> str | None:
    path = index_folder() / name
    return path.read_text("utf-8") if path.exists() else None


def _catch_up(
    engine: tantivy.Index, wanted: set[int], load: Callable[[list[int]], Iterable[tuple[int, Reading]]]
) -> None:
    index = Index(engine.searcher())
    held = set(index.search(Query.all_query(), index.size))
    pairs = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.ngram(2, 2)).filter(tantivy.Filter.lowercase())
    engine.register_tokenizer("pairs", pairs.build())
    writer = engine.writer(_WRITER_BYTES, num_threads=1)
    if held - wanted:
        writer.delete_documents_by_query(among(held - wanted))
    for done, (revision, reading) in enumerate(load(sorted(wanted - held)), 1):
        writer.add_document(_document(revision, reading))
        if done % _COMMIT_EVERY == 0:
            writer.commit()
    writer.commit()
    writer.wait_merging_threads()
    engine.reload()


def _document(revision: int, reading: Reading) -> tantivy.Document:
    case = reading.precedent
    terms = GRAMMARS[case.language].terms
    tags = [shelf(case.language, case.status, case.sealed), f"region:{case.province}", *circles(case)]
    tags += [f"authority:{case.authority}", *["fictional"] * case.fictional]
    for entry in case.entries:
        tags += [f"charge:{entry.charge}", *traits(entry.profile)]
    document = tantivy.Document()
    document.add_integer("revision", revision)
    document.add_integer("decided", case.heard.toordinal() if case.heard else 0)
    document.add_text("tags", " ".join(tags))
    document.add_text("court", case.court)
    if case.language is TextLanguage.CHINESE:
        document.add_text("text", storable(f"{clean(reading.text).text}。{case.id}"))
    document.add_text("story", " ".join(terms(reading.story)))
    return document


class Index:
    """The index as it was when opened."""

    def __init__(self, searcher: tantivy.Searcher) -> None:
        self._searcher = searcher
        self.size = searcher.num_docs

    def search(self, query: Query, limit: int, newest: bool = False) -> Hits:
        limit = min(limit, self.size) or 1  # the engine sets aside room for as many as are asked for
        order = "decided" if newest else None
        hits = self._searcher.search(query, limit, count=False, order_by_field=order).hits
        revisions = self._searcher.fast_field_values("revision", [address for _, address in hits])
        return {int(revision or 0): score for revision, (score, _) in zip(revisions, hits, strict=True)}

    def count(self, query: Query) -> int:
        return self._searcher.search(query, 1).count  # type: ignore[attr-defined]

    def frequency(self, term: str) -> int:
        return self._searcher.doc_freq("story", term)

    def rarity(self, frequency: int) -> float:
        """BM25's inverse document frequency."""
        return log(1 + (max(self.size - frequency, 0) + 0.5) / (frequency + 0.5))

    def telling(self, terms: Iterable[str], most: int) -> dict[str, float]:
        """The terms that best tell a text from the library's others, best first.

        Their weights are such that a story like the text itself scores about one.
        """
        weights = {term: 1 + log(count) for term, count in Counter(terms).most_common(_MOST_TERMS)}
        worth = {t: weight * self.rarity(n) for t, weight in weights.items() if (n := self.frequency(t))}
        best = sorted(worth, key=worth.__getitem__, reverse=True)[:most]
        total = sum(worth[term] for term in best)
        return {term: weights[term] / total for term in best}
