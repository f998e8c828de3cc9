"""An LSTM that is exported as one ONNX operator a layer."""

import torch
from torch import Tensor, nn


class LSTM(nn.LSTM):
    def states(self, steps: Tensor) -> Tensor:
        """From [step, window, input] to a row of states for each step of each window."""
        directions = 1 + self.bidirectional
        width = directions * self.hidden_size
        if not torch.onnx.is_in_onnx_export():
            return self(steps)[0].reshape(-1, width)
        # Left to itself, the exporter traces every step of every layer, which takes most of its time.
        length, windows, _ = steps.shape
        for layer in range(self.num_layers):
            of_input, of_state, *biases = (
                self._in_onnx_order(f"{name}_l{layer}") for name in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
            )
            by_direction = torch.onnx.ops.symbolic(
                "LSTM",
                (steps.reshape(length, windows, -1) if layer else steps, of_input, of_state, torch.cat(biases, dim=1)),
                {"direction": "bidirectional" if self.bidirectional else "forward", "hidden_size": self.hidden_size},
                dtype=steps.dtype,
                shape=(length, directions, windows, self.hidden_size),
            )
            steps = by_direction.transpose(1, 2) if self.bidirectional else by_direction
        return steps.reshape(-1, width)

    def _in_onnx_order(self, name: str) -> Tensor:
        """Each direction's parameters, with the output gate moved from last to second."""
        names = [name, f"{name}_reverse"] if self.bidirectional else [name]
        gates, units = torch.stack([getattr(self, own) for own in names]), self.hidden_size
        return torch.cat([gates[:, :units], gates[:, 3 * units :], gates[:, units : 3 * units]], dim=1)
