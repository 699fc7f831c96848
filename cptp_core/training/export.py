"""Writes trained networks as the ONNX file that the product serves."""

import warnings
from collections import defaultdict
from pathlib import Path

import onnx
import onnxruntime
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
    _fold(path)


def exported_weights(path: Path) -> list[dict[str, torch.Tensor]]:
    """Each member's weights, so that the one file serves fine-tuning too."""
    members: dict[int, dict[str, torch.Tensor]] = defaultdict(dict)
    model = onnx.load(path)
    for graph in (model.graph, *(training.algorithm for training in model.training_info)):
        for stored in graph.initializer:
            if stored.name.startswith("members."):
                _, member, name = stored.name.split(".", 2)
                members[int(member)][name] = torch.tensor(numpy_helper.to_array(stored))
    return [members[member] for member in sorted(members)]


def _fold(path: Path) -> None:
    """Simplifies the graph now, in ways that suit any machine, so that no start of the product has to."""
    model, options = onnx.load(path), onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    options.optimized_model_filepath = str(path)
    onnxruntime.InferenceSession(model.SerializeToString(), options, providers=["CPUExecutionProvider"])
    folded = onnx.load(path).graph
    kept = {stored.name for stored in folded.initializer}
    spare = model.training_info.add().algorithm.initializer  # what folding reshaped, for fine-tuning
    spare.extend(stored for stored in model.graph.initializer if stored.name not in kept)
    model.graph.CopyFrom(folded)
    onnx.save(model, path)
