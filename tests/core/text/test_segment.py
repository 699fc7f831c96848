from hypothesis import given, settings
from hypothesis import strategies as st

from cptp_core.text.segment import cut, tokenizer_of

TOKENIZER = tokenizer_of({"盗窃": 50, "窃取": 40, "盗": 9, "取款": 30, "盗窃犯": 5})


@settings(derandomize=True)
@given(st.text("盗窃取款犯他", max_size=12))
def test_a_run_is_cut_as_jieba_cuts_it(run):
    assert list(cut(TOKENIZER, run)) == [word[1:] for word in TOKENIZER.tokenize(run, HMM=False)]
