"""Runs a Piper model in about a third of the memory that it would take whole.

Most of that memory is for the decoder, which turns frames into samples, and it grows with the
sentence. So the model is cut in two before the decoder, which then gets a few frames at a time.
The weights go into a file that is mapped, so the kernel can drop them when it needs the room.
Only Piper's own process imports this module.
"""

import mmap
import shutil
import zlib
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime

from tablehand.outputs.speech.phrase_cache import SPARE_DISK

DECODER_BEGINS = "/dec/conv_pre/Conv"
# In frames. The decoder looks no further than the overlap, so the seams cannot be heard.
WINDOW, OVERLAP = 60, 12
_HALVES, _WEIGHTS, _SEAL = ("encoder.onnx", "decoder.onnx"), "weights", "seal"


def is_cut(model: Path) -> bool:
    """Whether this very model has been cut, and both halves are whole."""
    try:
        return (_folder(model) / _SEAL).read_text() == _seal(model)
    except (OSError, ValueError):
        return False


def cut(model: Path) -> bool:
    """Says whether it worked. It needs no sync: after a power cut, the seal does not match."""
    folder = _folder(model)
    shutil.rmtree(folder, ignore_errors=True)
    try:
        if shutil.disk_usage(model.parent).free < model.stat().st_size + SPARE_DISK:
            return False
        folder.mkdir()
        _write_halves(model, folder)
        (folder / _SEAL).write_text(_seal(model))
    except Exception:  # another kind of model, a full disk, or no package onnx
        shutil.rmtree(folder, ignore_errors=True)
    return is_cut(model)


class Halves:
    """Takes the place of Piper's ONNX session."""

    def __init__(self, model: Path) -> None:
        options = onnxruntime.SessionOptions()
        # Each of these would keep a private copy of the weights, or of the largest sentence.
        options.enable_mem_pattern = False
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.add_session_config_entry("session.disable_prepacking", "1")
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._encoder, self._decoder = (
            onnxruntime.InferenceSession(_folder(model) / name, options, ["CPUExecutionProvider"])
            for name in _HALVES
        )

    def run(self, _: None, inputs: dict[str, Any]) -> list[Any]:
        [frames] = self._encoder.run(None, inputs)
        name, count = self._decoder.get_inputs()[0].name, frames.shape[-1]
        parts, done = [], 0
        while done < count:
            start = max(done - OVERLAP, 0)
            window = frames[..., start : start + WINDOW]
            [samples] = self._decoder.run(None, {name: np.ascontiguousarray(window)})
            end = count if start + WINDOW >= count else start + WINDOW - OVERLAP
            each = samples.shape[-1] // window.shape[-1]
            parts.append(samples[..., (done - start) * each : (end - start) * each])
            done = end
        return [np.concatenate(parts, axis=-1)]


def _folder(model: Path) -> Path:
    return model.with_suffix(".halves")


def _seal(model: Path) -> str:
    checksum, source = 0, model.stat()
    for name in (*_HALVES, _WEIGHTS):
        checksum = zlib.crc32(_mapped(_folder(model) / name), checksum)
    return f"{source.st_size} {source.st_mtime_ns} {checksum}"


def _mapped(path: Path) -> memoryview:
    with path.open("rb") as file:
        return memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))


def _write_halves(model: Path, folder: Path) -> None:
    import onnx
    from onnx.external_data_helper import convert_model_to_external_data as weights_apart
    from onnx.external_data_helper import write_external_data_tensors

    whole = onnx.ModelProto.FromString(_mapped(model))
    [seam] = (node.input[0] for node in whole.graph.node if node.name == DECODER_BEGINS)
    whole.graph.value_info.append(
        onnx.helper.make_tensor_value_info(seam, onnx.TensorProto.FLOAT, [1, None, None])
    )
    weights_apart(whole, location=_WEIGHTS)
    extractor = onnx.utils.Extractor(write_external_data_tensors(whole, str(folder)))
    ends = ([one.name for one in whole.graph.input], [seam], [whole.graph.output[0].name])
    for name, inputs, outputs in zip(_HALVES, ends, ends[1:], strict=False):
        (folder / name).write_bytes(extractor.extract_model(inputs, outputs).SerializeToString())
