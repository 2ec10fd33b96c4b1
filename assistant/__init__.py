"""Deskhand, an offline desktop assistant."""

import os

# Read once, when onnxruntime and the hub client are first imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
