"""How many names the reports' masking misses, and how much else it hides.

python benchmarks/masking.py JUDGMENTS.jsonl.gz [COUNT]

Published judgments mask victims and witnesses already. Each gets a made-up full name back: its own
surname, and the given name of a defendant in another judgment.
"""

import random
import re
import sys
from collections import Counter
from pathlib import Path

from cptp_core.files import Document, read_documents
from cptp_core.judgment.reader import read_judgment
from cptp_core.report.masking import Masker
from cptp_core.text.clean import clean
from cptp_core.text.surnames import COMMON_SURNAMES

MASKED_NAME = re.compile(rf"[{COMMON_SURNAMES}]某+[甲乙丙丁戊己庚]?")
FULL_NAME = re.compile(rf"被告人[{COMMON_SURNAMES}]([^某甲乙丙丁\W\da-zA-Z×]{{1,2}})，[男女]")


def with_full_names(text: str, given: list[str], chance: random.Random) -> tuple[str, set[str]]:
    names = {masked: masked[0] + chance.choice(given) for masked in sorted(set(MASKED_NAME.findall(text)))}
    return MASKED_NAME.sub(lambda masked: names[masked[0]], text), set(names.values())


def main(source: str, count: str = "300") -> None:
    chance = random.Random(0)
    texts = [one.text for one in read_documents([Path(source)]) if isinstance(one, Document)]
    given = [name for text in texts for name in FULL_NAME.findall(text)]
    counts = Counter[str]()
    for original in chance.sample(texts, int(count)):
        text, names = with_full_names(clean(original).text, given, chance)
        judgment = read_judgment(text)
        changes = Masker(judgment).changes
        masked = "".join(changes.get(at, character) for at, character in enumerate(text))
        defendants = {one.name for one in judgment.defendants if not re.search(r"[某*×xX\d甲乙]", one.name)}
        for kind, people in (("defendants", defendants), ("others", names - defendants)):
            counts[kind] += len(people)
            counts[f"{kind} left"] += sum(name in masked for name in people)
        counts["characters"] += len(text)
        counts["characters left"] += len(text) - len(changes)
    for kind in ("defendants", "others", "characters"):
        left = counts[f"{kind} left"]
        print(f"{kind}: {left} of {counts[kind]} left ({left / counts[kind]:.1%})")


if __name__ == "__main__":
    main(*sys.argv[1:])
