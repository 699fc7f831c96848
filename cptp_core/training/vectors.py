"""The vocabulary and its first word vectors, both counted in the training cases."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
import torch
from torch import Tensor

from cptp_core.checker.blind import BlindFacts
from cptp_core.checker.vocabulary import Vocabulary, Words
from cptp_core.text.segment import general_tokenizer
from cptp_core.text.surnames import COMMON_SURNAMES

LARGEST_VOCABULARY = 9000
FEWEST_CASES = 6
_PROPER = ("nr", "ns", "nt", "nz")
# Alone, these are what is left of a name, a place or a number that no mask caught.
_STRAY = set(
    COMMON_SURNAMES
    + "一二两三四五六七八九十百千万零某甲乙丙丁族省市县区镇乡村路街州于由经从向入在至到的了是及与和并且"
    "东南西北中大小新老阿建国军明强伟勇平刚杰涛超辉波斌峰鹏飞亮志永德福生海山林玉秀英芳兰红丽娟敏静燕霞春光文学成天云庆兴安"
    "婷娜妮婧琪赟煜晟璟芬彬楠怡珍琴菊莲艳雄贤馨铭晶昕娇尧豪宏佳俊骏健晨诚洋仁逸勤洁弘辰荷淑孝帆灿良森茂旺畅彩乾仪冬扬禧雪"
    "京津沪渝冀豫辽黑湘皖苏浙赣鄂桂晋陕吉闽贵粤青藏川琼"  # on number plates
)
_PLACE_OR_PEOPLE = re.compile(".+[省州族]$")


def count_vocabulary(cases: Iterable[BlindFacts]) -> Vocabulary:
    """Common words of jieba's dictionary. Names are kept out, so that none reaches the network."""
    tokenizer = general_tokenizer()
    with tokenizer.get_dict_file() as dictionary:
        rows = map(str.split, dictionary.read().decode().splitlines())
        tags = {word: tag for word, _, tag in rows}
    counts: Counter[str] = Counter()
    for case in cases:
        runs = {piece.text for clause in case.clauses for piece in clause}
        counts.update({word for run in runs for word in tokenizer.cut(run, HMM=False) if word in tags})
    ranked = sorted(counts.items(), key=lambda entry: (-entry[1], entry[0]))
    kept = [
        (word, count) for word, count in ranked if count >= FEWEST_CASES and _is_ordinary(word, tags[word])
    ]
    return Vocabulary(dict(kept[:LARGEST_VOCABULARY]))


def _is_ordinary(word: str, tag: str) -> bool:
    if len(word) == 1:
        return word not in _STRAY and not tag.startswith(_PROPER)
    if len(word) == 2 and tag.startswith(_PROPER):  # many are towns and given names, whatever their tag
        return False
    if tag.startswith("nr"):
        return word[0] not in COMMON_SURNAMES and word[-1] not in "港江山城" and tag != "nrt"
    return not (tag.startswith(("ns", "nt")) or _PLACE_OR_PEOPLE.match(word) or "某" in word)


def word_vectors(texts: Sequence[Words], size: int, width: int) -> Tensor:
    """Factorises the positive pointwise mutual information of words within five of each other."""
    together = np.zeros(size * size, dtype=np.float32)
    ids = np.concatenate([np.append(words.ids[:2000], [0] * 5) for words in texts])
    for distance in range(1, 6):
        np.add.at(together, ids[:-distance] * size + ids[distance:], np.float32(1 / distance))
    counts = torch.from_numpy(together.reshape(size, size))
    counts[0], counts[:, 0] = 0, 0
    counts = counts + counts.T
    totals = counts.sum(1) + 1e-3
    contexts = totals**0.75 / (totals**0.75).sum()
    information = counts.div_(totals[:, None]).div_(contexts).clamp_(min=1).log_()
    directions, strengths, _ = torch.svd_lowrank(information, q=width + 1, niter=3)
    vectors = (directions * strengths.sqrt())[:, 1:]  # the first only tells how common a word is
    vectors = torch.nn.functional.normalize(vectors, dim=1) * 0.4 * width**0.5
    vectors[0] = 0
    return torch.nn.functional.pad(vectors, (0, width - vectors.shape[1]))  # a few words span fewer
