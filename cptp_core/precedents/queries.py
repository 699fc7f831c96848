"""The index's fields, and the questions that can be put to it."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date

import tantivy
from tantivy import FieldType, Occur, Query

from cptp_core.precedents.languages import TextLanguage
from cptp_core.precedents.model import Status


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_integer_field("revision", indexed=True, fast=True)
    builder.add_integer_field("decided", fast=True)
    builder.add_text_field("story", tokenizer_name="whitespace", index_option="freq")
    builder.add_text_field("tags", tokenizer_name="whitespace", index_option="basic")
    for field in ("text", "court"):
        builder.add_text_field(field, tokenizer_name="pairs", index_option="basic")
    return builder.build()


SCHEMA = _schema()


def shelf(language: TextLanguage, status: Status, sealed: bool) -> str:
    """One tag for the three things that every search asks."""
    return f"shelf:{language}:{status}:{'sealed' if sealed else 'open'}"


def tagged(*tags: str) -> Query:
    """With any of these."""
    return any_of(Query.term_query(SCHEMA, "tags", str(tag), "basic") for tag in tags)


def containing(field: str, terms: Sequence[str]) -> Query:
    """With all of these. A lone Chinese character may stand on either side of a pair."""
    return all_of(
        Query.regex_query(SCHEMA, field, f".?{term}.?")
        if len(term) == 1
        else Query.term_query(SCHEMA, field, term, "basic")
        for term in terms
    )


def resembling(weights: Mapping[str, float], scale: float = 1.0) -> Query:
    """Scored by BM25 on the story."""
    return any_of(
        Query.boost_query(Query.term_query(SCHEMA, "story", term, "freq"), weight * scale)
        for term, weight in weights.items()
    )


def decided_between(first: date, last: date) -> Query:
    return Query.range_query(SCHEMA, "decided", FieldType.Integer, first.toordinal(), last.toordinal())


def undated() -> Query:
    return Query.range_query(SCHEMA, "decided", FieldType.Integer, 0, 0)


def among(revisions: Iterable[int]) -> Query:
    return Query.term_set_query(SCHEMA, "revision", list(revisions))


def worth(query: Query, score: float) -> Query:
    return Query.const_score_query(query, score)


def all_of(queries: Iterable[Query]) -> Query:
    return Query.boolean_query([(Occur.Must, query) for query in queries])


def any_of(queries: Iterable[Query]) -> Query:
    return Query.boolean_query([(Occur.Should, query) for query in queries])


def without(query: Query, unwanted: Query) -> Query:
    return Query.boolean_query([(Occur.Must, query), (Occur.MustNot, unwanted)])


def ranked(required: Query, preferred: Query) -> Query:
    return Query.boolean_query([(Occur.Must, worth(required, 0)), (Occur.Should, preferred)])
