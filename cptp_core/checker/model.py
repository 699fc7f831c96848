"""A trained checker, served by ONNX Runtime."""

import threading
from contextlib import nullcontext
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from cptp_core.checker.card import Card
from cptp_core.checker.distribution import Distribution
from cptp_core.checker.estimate import Estimate
from cptp_core.checker.inputs import Inputs
from cptp_core.checker.vocabulary import Vocabulary, Words
from cptp_core.errors import CptpError, SetupError
from cptp_core.paths import RESOURCES

SHIPPED_MODEL = RESOURCES / "model"
MODEL_FILES = ("meta.json", "vocabulary.txt", "network.onnx")
MOST_WORDS = 250_000  # each takes about 4 KB while the network runs
_LONG = 30_000  # words; such stories take turns


@dataclass(frozen=True, slots=True)
class Answer:
    distribution: Distribution
    gates: NDArray[np.float32]  # a row for each layer, a column for each word


class Checker:
    def __init__(self, folder: Path) -> None:
        self.card = Card.load(folder)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # one case is too small to share; a docket uses a process a core
        options.enable_mem_pattern = False  # it plans for each length of story, and keeps every plan
        # The graph was simplified when it was exported.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        try:
            self.vocabulary = Vocabulary.load(folder / "vocabulary.txt")
            self._session = onnxruntime.InferenceSession(
                (folder / "network.onnx").read_bytes(), options, providers=["CPUExecutionProvider"]
            )
        except Exception as error:  # ONNX Runtime's errors share no narrower base
            raise SetupError("checker.bad-model", folder=str(folder)) from error
        self._charges = {name: number for number, name in enumerate(self.card.charges, 1)}
        self._turn = threading.Lock()
        self._wanted = [node.name for node in self._session.get_inputs()]

    def answer(self, words: Words, charge: str, inputs: Inputs) -> Answer:
        """One case at a time, so that no other case can affect its figures."""
        if len(words.ids) > MOST_WORDS:
            raise CptpError("checker.too-long", limit=MOST_WORDS)
        number = np.array(self._charges.get(charge, 0), dtype=np.int64)
        fields = {"ids": words.ids, "values": words.values, "charge": number, **inputs._asdict()}
        with self._turn if len(words.ids) > _LONG else nullcontext():
            outputs = self._session.run(None, {name: fields[name][None] for name in self._wanted})
        centre, spread, cuts, probation, chances, gates = (output[0] for output in outputs)
        return Answer(Distribution(centre, spread, cuts, probation, chances, int(inputs.limits.max())), gates)

    def estimate(self, answer: Answer, charge: str) -> Estimate:
        return answer.distribution.estimate(self.card.calibration.for_charge(charge))


@lru_cache(maxsize=2)
def load_checker(folder: str, /) -> Checker:
    """The model in that folder; for "", the shipped one."""
    return Checker(Path(folder) if folder else SHIPPED_MODEL)
