"""Training and measuring the models. The only package that may import torch."""

from importlib.util import find_spec

from cptp_core.errors import CptpError


def can_train() -> bool:
    return all(map(find_spec, ("torch", "onnx")))


def require_torch() -> None:
    if not can_train():
        raise CptpError("training.needs-torch")
