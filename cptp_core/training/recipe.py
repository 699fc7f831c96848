"""What to train, and how."""

from dataclasses import dataclass, replace


@dataclass(frozen=True, slots=True)
class Recipe:
    """The defaults are those of the shipped checker."""

    encoder: str = "dgn"
    head: str = "terms"  # a distribution over terms; "paper" is one ReLU unit
    loss: str = "log-huber"  # of the paper's head
    width: int = 64
    depth: int = 2
    filters: int = 24
    residual: bool = True
    pretrained: bool = True  # start from word vectors counted in the training cases
    members: int = 4  # networks trained from different seeds, then averaged
    epochs: int = 4
    wordless_epochs: int = 10  # before those: amounts and circumstances take more steps to learn than words
    batch: int = 32
    rate: float = 2.5e-3
    word_rate: float = 0.1  # the share of that rate at which word vectors move
    decay: float = 0.05
    dropout: float = 0.3
    word_dropout: float = 0.15
    joined: float = 0.25  # the share of cases that get another charge's story joined on
    sparsity: float = 0.1
    longest: int = 300  # words of a case in one training step; a review reads them all
    seed: int = 0


SHIPPED = Recipe()
PAPER = Recipe(
    head="paper",
    width=128,
    depth=3,
    filters=256,
    residual=False,
    pretrained=False,
    members=1,
    rate=1e-3,
    word_rate=1,
    wordless_epochs=0,
    epochs=8,
    longest=500,
    decay=0,
    dropout=0,
    word_dropout=0,
    joined=0,
    sparsity=0,
)
PAPER_SMALL = replace(PAPER, width=32, filters=16, epochs=4, rate=4e-3, longest=160)
RECIPES = {"shipped": SHIPPED, "paper": PAPER, "paper-small": PAPER_SMALL}
