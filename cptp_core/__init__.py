"""Review the sentences of Chinese criminal judgments."""

import os

# ONNX Runtime reports usage unless this is set before anything imports it.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
