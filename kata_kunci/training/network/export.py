"""Between torch modules and the tensors and networks of a model."""

import copy
import logging
import warnings

import numpy as np
import torch
from onnx_ir.passes.common import ClearMetadataAndDocStringPass
from torch import Tensor, nn

from kata_kunci.core.arrays import Array
from kata_kunci.features.knowledge import INT8_RANGE
from kata_kunci.model.model import Graph, Network
from kata_kunci.training.network.modules import EMBEDDING_STEP

# The axis of an input that changes from one batch to the next, where it is not the first.
_FREE_AXIS = {"word_kinds": 1}


class Unexported:
    """A module as a model's network. Exporting takes seconds, so it waits until the model is to be kept."""

    def __init__(self, module: nn.Module, sample: dict[str, Array]) -> None:
        self.module, self.sample = copy.deepcopy(module).cpu().eval(), sample

    @torch.no_grad()
    def __call__(self, inputs: dict[str, Array]) -> Array:
        return self.module(**_as_tensors(inputs)).numpy()


def exported(networks: dict[str, Network]) -> dict[str, Network]:
    return {
        name: Graph(name, _as_onnx(network)) if isinstance(network, Unexported) else network
        for name, network in networks.items()
    }


def _as_onnx(network: Unexported) -> bytes:
    axes = {name: _FREE_AXIS.get(name, 0) for name in network.sample}
    # Twice over, since an axis of length 1 would be taken for a fixed one.
    sample = {name: np.concatenate([array] * 2, axes[name]) for name, array in network.sample.items()}
    # The exporter reports on its own workings, and on each optional package that it misses.
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"), torch.no_grad():
        program = torch.onnx.export(
            network.module,
            kwargs=_as_tensors(sample),
            output_names=["scores"],
            dynamic_shapes={name: {axis: torch.export.Dim.DYNAMIC} for name, axis in axes.items()},
            opset_version=20,
            verbose=False,
        )
    assert program is not None
    # Each node notes the lines that made it, with the paths of the user's machine.
    ClearMetadataAndDocStringPass()(program.model)
    return program.model_proto.SerializeToString()


def _as_tensors(arrays: dict[str, Array]) -> dict[str, Tensor]:
    return {name: torch.from_numpy(array) for name, array in arrays.items()}


def quantised(embeddings: Tensor) -> Array:
    return (embeddings.detach() / EMBEDDING_STEP).round().clamp(-INT8_RANGE, INT8_RANGE).to(torch.int8).cpu().numpy()


def tensors_of(module: nn.Module) -> dict[str, Array]:
    return {name: tensor.cpu().numpy().copy() for name, tensor in module.state_dict().items()}


def restore(module: nn.Module, tensors: dict[str, Array]) -> None:
    module.load_state_dict({name: torch.tensor(tensor) for name, tensor in tensors.items()})
