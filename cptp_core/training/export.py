"""Writes trained networks as the ONNX file that the product serves."""

import warnings
from collections import defaultdict
from pathlib import Path

import onnx
import torch
from onnx import numpy_helper

from cptp_core.training.networks import Batch, Ensemble, Network

OUTPUTS = ["centre", "spread", "cuts", "probation", "chances", "gates"]


def export(members: list[Network], sample: Batch, path: Path) -> None:
    """For one case at a time, of any length."""
    with warnings.catch_warnings():
        # The tracing exporter warns that it is old, but the newer one unrolls an LSTM to a fixed length.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            Ensemble(members).eval(),
            tuple(field[:1] for field in sample),
            str(path),
            input_names=list(Batch._fields),
            output_names=OUTPUTS,
            dynamic_axes={"ids": {1: "words"}, "values": {1: "words"}, "gates": {2: "words"}},
            dynamo=False,
            do_constant_folding=False,  # keeps each weight whole and under its name
        )


def exported_weights(path: Path) -> list[dict[str, torch.Tensor]]:
    """Each member's weights, so that the one file serves fine-tuning too."""
    members: dict[str, dict[str, torch.Tensor]] = defaultdict(dict)
    for stored in onnx.load(path).graph.initializer:
        _, member, name = stored.name.split(".", 2)
        members[member][name] = torch.tensor(numpy_helper.to_array(stored))
    return list(members.values())
