import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from library_support import judgment

from cptp_core.precedents.catchphrases.candidates import find_candidates, keys_of
from cptp_core.precedents.catchphrases.features import Count, paper_features
from cptp_core.precedents.catchphrases.model import SHIPPED, catchphrases, load_model, load_network
from cptp_core.precedents.languages import GRAMMARS, TextLanguage
from cptp_core.text.clean import clean
from cptp_core.training.catchphrases.corpus import Example, count, gather, load_examples, split_keywords
from cptp_core.training.catchphrases.scores import SCORERS, ranking_figures

ZH, EN = TextLanguage.CHINESE, TextLanguage.ENGLISH
ENGLISH = (
    "Ramaswamy Iyengar was convicted on circumstantial evidence and on two dying declarations. "
    "The dying declarations were not recorded by a magistrate. The appeal is allowed."
)


def example(text, *phrases):
    return Example(find_candidates(text, GRAMMARS[EN]), frozenset(phrases), True)


def test_a_judgment_gives_its_charge_and_none_of_its_forms():
    text = judgment(1, reasons="被告人系累犯，应当从重处罚。")
    found = [phrase.text for phrase in catchphrases(text)]
    assert {"盗窃罪", "累犯"} <= set(found[:4])
    assert not any(word in phrase for phrase in found for word in ("小川", "书记员", "本院", "上诉"))


def test_the_title_of_a_cited_law_gives_no_catchphrase():
    text = judgment(1, reasons="被告人系自首，适用《关于处理自首和立功若干问题的解释》，可以从轻处罚。")
    found = [phrase.text for phrase in catchphrases(text, 100)]
    assert "自首" in found and "立功" not in found


def test_english_phrases_come_in_the_singular_and_without_names():
    found = {phrase.text: phrase.span.of(ENGLISH) for phrase in catchphrases(ENGLISH, 100, EN)}
    assert "circumstantial evidence" in list(found)[:3]
    assert found["dying declaration"] == "dying declarations"
    assert not any("iyengar" in phrase for phrase in found)


@given(
    st.lists(
        st.sampled_from(["盗窃罪", "自", "首", "\n", " ", "𠮷", "。", "Ａb", "3", "\ud800", "正当防卫"]),
        max_size=20,
    )
)
def test_each_phrase_leads_to_its_place(pieces):
    text = "".join(pieces)
    found = catchphrases(text)
    assert [phrase.score for phrase in found] == sorted((phrase.score for phrase in found), reverse=True)
    assert all(clean(phrase.span.of(text)).text.lower() == phrase.text for phrase in found)


@given(st.text(max_size=30))
def test_any_text_can_be_taken_as_english(text):
    assert all(0 <= phrase.score <= 1 and phrase.span.of(text) for phrase in catchphrases(text, 5, EN))


def test_a_joined_keyword_line_is_cut_at_the_texts_own_phrases():
    assert split_keywords("刑事盗窃罪停车棚入户盗窃", ["停车棚", "入户盗窃", "盗窃"]) == [
        "盗窃罪",
        "停车棚",
        "入户盗窃",
    ]


def test_the_figures_of_a_ranking():
    figures = ranking_figures(["a", "x", "b", "y"], {"a", "b", "c", "d"})
    assert (figures["R-precision"], figures["P@10"], figures["recall"]) == (0.5, 0.2, 0.5)
    assert figures["MAP"] == pytest.approx((1 + 2 / 3) / 4)


def test_a_document_takes_no_vote_from_itself():
    examples = [example(ENGLISH, "magistrate"), example("The appeal on the lease failed.", "lease", "appeal")]
    candidates, neighbours = examples[0].candidates, gather(examples)
    row, listed = candidates.phrases.index("magistrate"), np.ones(len(candidates.phrases), bool)
    chosen = [np.exp(neighbours.votes(candidates, listed, without)[row, 1]) for without in (-1, 0)]
    assert chosen[0] > 0.5 > 0.01 > chosen[1]


def test_no_name_is_counted_even_as_a_hash():
    lexicon = count([example(ENGLISH, "circumstantial evidence")] * 5, GRAMMARS[EN])
    keys = keys_of(["iyengar", "magistrate"])
    assert lexicon.look_up(keys)[:, Count.SEEN].tolist() == [0, 5]
    assert not lexicon.look_up(keys[0] + np.arange(5, dtype=np.uint32)).any()  # as a first, last or next word


def test_the_shipped_models_hold_numbers_alone_and_stay_small():
    for path in SHIPPED.glob("*.npz"):
        with np.load(path) as arrays:
            assert all(array.dtype.kind in "uf" for array in arrays.values())
    assert 0 < sum(path.stat().st_size for path in SHIPPED.iterdir()) < 7_000_000


def test_training_gives_the_papers_network_and_a_ranker_that_has_learnt(tmp_path):
    pytest.importorskip("torch")
    from cptp_core.training.catchphrases.fit import fit
    from cptp_core.training.catchphrases.networks import PaperNetwork, paper_labels

    things = ["lease", "cheque", "will", "pension", "licence", "mortgage"] * 4
    examples = [
        example(f"The court heard of the {thing} and of natural justice.", "natural justice")
        for thing in things
    ]
    fit(examples, EN, tmp_path)
    model, new = load_model(EN, tmp_path), example("A clerk denied natural justice to the tenant.").candidates
    assert new.phrases[next(model.rank(new))[0]] == "natural justice"

    rows = paper_features(new, model.lexicon.look_up)
    assert load_network(tmp_path / "en-paper.onnx")(rows).shape == (len(rows),)
    assert [len(weight) for weight in PaperNetwork(rows).parameters() if weight.ndim == 2] == [28, 28, 2]
    # TF-IDF, position, part of speech, exact matches, word matches, words matched
    rule = np.array(
        [[0, 0, 0, 1, 0, 0], [1, 0, 1, 0, 1, 1], [0, 0, 1, 0, 1, 1], [1, 0, 0, 0, 1, 1], [1, 0, 1, 0, 0, 0]]
    )
    assert paper_labels(rule).tolist() == [True, True, False, False, False]


@pytest.mark.parametrize(
    ("language", "row", "floors"),
    [
        (ZH, "Reference cases, published keywords", {"F1@5": 0.20}),
        (EN, "IRLeD, the ranker", {"R-precision": 0.38, "P@10": 0.40}),
    ],
)
def test_the_shipped_models_keep_their_figures(shared, language, row, floors):
    figures = SCORERS[language](load_examples(shared / "data", language, "test"), SHIPPED)[row]
    assert all(figures[name] >= floor for name, floor in floors.items()), figures
