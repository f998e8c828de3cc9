"""An LSTM that is exported as one ONNX operator a layer."""

import torch
from torch import Tensor, nn


class LSTM(nn.LSTM):
    def states(self, steps: Tensor) -> Tensor:
        """From [step, sequence, input] to a row of states, in each direction, for each step of each sequence."""
        states = self._as_operators(steps)[0] if torch.onnx.is_in_onnx_export() else self(steps)[0]
        return states.reshape(-1, (1 + self.bidirectional) * self.hidden_size)

    def last_states(self, steps: Tensor) -> Tensor:
        """Many to one: a row for each sequence, which is read in one direction."""
        if torch.onnx.is_in_onnx_export():
            return self._as_operators(steps)[1].view(-1, self.hidden_size)
        return self(steps)[0][-1]

    def _as_operators(self, steps: Tensor) -> tuple[Tensor, Tensor]:
        """All states, and the last ones. Left to itself, the exporter takes long to trace every step of every layer."""
        (length, sequences, _), directions = steps.shape, 1 + self.bidirectional
        shape = (length, directions, sequences, self.hidden_size)
        for layer in range(self.num_layers):
            of_input, of_state, *biases = (
                self._in_onnx_order(f"{name}_l{layer}") for name in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
            )
            inputs = steps.reshape(length, sequences, -1) if layer else steps
            by_direction, last = torch.onnx.ops.symbolic_multi_out(
                "LSTM",
                (inputs, of_input, of_state, torch.cat(biases, dim=1)),
                {"direction": "bidirectional" if self.bidirectional else "forward", "hidden_size": self.hidden_size},
                dtypes=[steps.dtype] * 2,
                shapes=[shape, shape[1:]],
            )
            steps = by_direction.transpose(1, 2)
        return steps, last

    def _in_onnx_order(self, name: str) -> Tensor:
        """Each direction's parameters, with the output gate moved from last to second."""
        names = [name, f"{name}_reverse"] if self.bidirectional else [name]
        gates, units = torch.stack([getattr(self, own) for own in names]), self.hidden_size
        return torch.cat([gates[:, :units], gates[:, 3 * units :], gates[:, units : 3 * units]], dim=1)
