"""The network's forward and backward passes in the engine's own kernels.

On a CPU they are several times as fast as PyTorch's. `crates/engine/examples/gradients.rs` is the
other end of the pipe, and `compare.py` checks the two against each other.
"""

import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock

import numpy as np
import torch
from safetensors.torch import load, save
from torch import Tensor

from examples import example
from model import Inputs, Network

ADDING = Lock()


class NativePasses:
    def __init__(self, exact: bool = False) -> None:
        command = [example("gradients"), *(["--exact"] if exact else [])]
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, pipesize=1 << 20
        )

    def send(self, message: bytes) -> None:
        assert self.process.stdin
        self.process.stdin.write(len(message).to_bytes(4, "little") + message)
        self.process.stdin.flush()

    def receive(self) -> bytes:
        assert self.process.stdout
        return self.process.stdout.read(int.from_bytes(self.process.stdout.read(4), "little"))

    @contextmanager
    def step(self, network: Network) -> Iterator[None]:
        """Adds to the network's gradients those of the batches that are run inside."""
        parameters = dict(network.named_parameters())
        self.send(save(parameters))
        yield
        self.send(b"")
        gradients = load(self.receive())
        with ADDING:
            for name, gradient in gradients.items():
                earlier = parameters[name].grad
                parameters[name].grad = gradient if earlier is None else earlier + gradient

    def run(self, inputs: Inputs, loss: Callable[[Tensor], Tensor] | None = None) -> Tensor:
        """The outputs at each point. With a loss, its gradient is added to the step's."""
        count, points, _ = inputs.bits.shape
        parts = [inputs.bits, inputs.groups.view(np.uint8)]
        records = np.hstack([part.reshape(count, -1) for part in parts])
        self.send(inputs.board.encode())
        self.send(records.tobytes())
        outputs = torch.frombuffer(bytearray(self.receive()), dtype=torch.float32)
        outputs = outputs.view(count, points, -1)
        if loss:
            loss(outputs.requires_grad_()).backward()
        self.send(outputs.grad.numpy().tobytes() if loss else b"")
        return outputs.detach()
