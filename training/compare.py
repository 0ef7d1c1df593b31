"""Runs the committed network in PyTorch and in the engine: do they agree, and which is faster?"""

import argparse
import json
import subprocess
import time
from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor

from examples import ROOT, WEIGHTS
from model import INPUTS, Inputs, Network
from native import NativePasses
from train import load

SIDE, SECONDS = 19, 3


def random_inputs(count: int) -> Inputs:
    """About as many inputs set, and as many segments and camps, as in a middle game."""
    rng, points = np.random.default_rng(0), SIDE * SIDE
    features = rng.random((count, points, 64)) < 0.12 * (np.arange(64) < INPUTS)
    numbers = (np.arange(points) % np.array([[70], [20]])).astype(np.uint16)
    groups = rng.permuted(np.tile(numbers, (count, 1, 1)), axis=2)
    return Inputs(f"{SIDE}x{SIDE}", np.packbits(features, axis=2, bitorder="little"), groups)


def loss(outputs: Tensor) -> Tensor:
    return outputs.tanh().square().mean()


def check_agreement(network: Network, passes: NativePasses) -> None:
    inputs = random_inputs(4)
    expected = network(inputs)
    loss(expected).backward()
    gradients = [weights.grad for weights in network.parameters()]
    network.zero_grad()
    with passes.step(network):
        outputs = passes.run(inputs, loss)
    output_error = float((outputs - expected.detach()).abs().max())
    pairs = zip(network.parameters(), gradients, strict=True)
    gradient_error = max(
        float((ours.grad - theirs).norm() / theirs.norm()) for ours, theirs in pairs
    )
    print(f"Largest errors: {output_error:.1e} in outputs, {gradient_error:.1e} of a gradient")
    if not (output_error < 1e-3 and gradient_error < 1e-2):
        raise SystemExit("the engine and PyTorch disagree")


def rate(work: Callable[[], object]) -> float:
    work()
    started, calls = time.perf_counter(), 0
    while time.perf_counter() < started + SECONDS:
        work()
        calls += 1
    return calls / (time.perf_counter() - started)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ranka", default=ROOT / "target/release/ranka")
    args = parser.parse_args()
    torch.set_num_threads(1)
    network, passes = load(WEIGHTS), NativePasses(exact=True)
    check_agreement(network, passes)
    command = [args.ranka, "bench", "--json", "--threads=1", f"--seconds={SECONDS}"]
    command += ["--model", "built-in"]
    bench = json.loads(subprocess.check_output(command))
    rates = {f"Ranka, {row['name']}": row["passes_a_second"] for row in bench["kernels"]}
    one, six = random_inputs(1), random_inputs(6)
    with torch.inference_mode():
        rates["PyTorch, one position"] = rate(lambda: network(one))
        rates["PyTorch, batches of 6"] = 6 * rate(lambda: network(six))
    for name, positions in rates.items():
        print(f"{name:<24}{positions:6.0f} a second{positions * bench['flops'] / 1e9:6.1f} GFLOPS")
    with passes.step(network):
        native = 6 * rate(lambda: passes.run(six, loss))
    autograd = 6 * rate(lambda: loss(network(six)).backward())
    print(f"Forward and back: Ranka {native:.0f} a second, PyTorch {autograd:.0f}")


if __name__ == "__main__":
    main()
