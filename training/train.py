"""Trains the network on labelled positions, starting from the committed weights."""

import argparse
import copy
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor
from torch.nn import functional

from batches import Batch, Positions
from examples import WEIGHTS
from grow import grown
from model import Network, Outputs
from muon import Muon
from native import NativePasses

LOSS_WEIGHTS = {"policy": 1.0, "ownership": 14.0, "score": 0.2, "win": 0.5}
MUON_RATE, ADAM_RATE = 0.007, 0.002
BATCHES_A_STEP = 10
WARM_UP_STEPS = 40
# What is saved is a running mean of the weights over about this many steps, which is less noisy.
STEPS_AVERAGED = 150
SECONDS_A_REPORT = 180
SPARED_BITS = 3


def measures(batch: Batch, points: Tensor) -> dict[str, Tensor]:
    """The losses, then two figures that are easier to read."""
    outputs = Outputs.from_points(points)
    logits = outputs.policy.masked_fill(~batch.playable, -1e4)
    scale = batch.ownership.shape[1] ** 0.5 / 2
    win = (outputs.score.detach() + batch.komi) / outputs.spread
    cross_entropy = functional.binary_cross_entropy_with_logits
    return {
        "policy": functional.cross_entropy(logits, batch.policy),
        "ownership": cross_entropy(2 * outputs.ownership, (1 + batch.ownership) / 2),
        "score": functional.huber_loss(outputs.score / scale, batch.score / scale, delta=0.5),
        "win": cross_entropy(win, batch.win),
        "top move": (logits.argmax(dim=1) == batch.policy.argmax(dim=1)).float().mean(),
        "points off": (outputs.score - batch.score).abs().mean(),
    }


def loss(batch: Batch, points: Tensor) -> Tensor:
    losses = measures(batch, points)
    return torch.stack([losses[key] * weight for key, weight in LOSS_WEIGHTS.items()]).sum()


def report(passes: NativePasses, network: Network, positions: Positions, batches: int) -> None:
    """Prints the measures on the same sample of positions each time."""
    for kind in sorted({"9x9", "19x19", "surface"} & positions.kinds()):
        rng = np.random.default_rng(0)
        with passes.step(network):
            sample = (positions.sample(rng, kind) for _ in range(batches))
            rows = [measures(batch, passes.run(batch.inputs)) for batch in sample]
        means = (f"{key} {np.mean([row[key] for row in rows]):.4f}" for key in rows[0])
        print(f"  {positions.folder.name} {kind}:", ", ".join(means), flush=True)


def load(path: Path) -> Network:
    weights = load_file(path)
    blocks = sum(name.endswith(".own.weight") for name in weights)
    network = Network(len(weights["embed.bias"]), blocks)
    network.load_state_dict(weights)
    return network


def shortened(weights: Tensor) -> Tensor:
    """16-bit floats whose last bits are zeros, so that the offline app compresses further."""
    bits = weights.half().view(torch.int16)
    return ((bits + (1 << SPARED_BITS - 1)) & (-1 << SPARED_BITS)).view(torch.half)


def save(network: Network, path: Path) -> None:
    unfinished = path.with_suffix(".partial")
    tensors = network.state_dict().items()
    save_file({name: shortened(weights) for name, weights in tensors}, unfinished)
    unfinished.replace(path)


def prepare_thread() -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)


def add_gradients(network: Network, positions: Positions, count: int, passes: NativePasses) -> None:
    rng = np.random.default_rng()
    with passes.step(network):
        for _ in range(count):
            batch = positions.sample(rng)
            outputs = Outputs.from_points(passes.run(batch.inputs, partial(loss, batch)))
            positions.pools[batch.inputs.board].note(batch, outputs.ownership.tanh())


def train(network: Network, args: argparse.Namespace) -> None:
    positions, held_out = Positions(args.data), Positions(args.data / "held-out")
    if not len(positions):
        raise SystemExit(f"no shards in {args.data}: make some with label.py")
    matrices: list[Tensor] = []
    rest: list[Tensor] = []
    for name, weights in network.named_parameters():
        is_hidden = weights.ndim == 2 and name.startswith(("blocks", "head"))
        (matrices if is_hidden else rest).append(weights)
    muon, adam = Muon(matrices), torch.optim.AdamW(rest, betas=(0.9, 0.98), fused=True)
    workers = [NativePasses() for _ in range(args.workers)]
    threads = ThreadPoolExecutor(len(workers), initializer=prepare_thread)
    share = partial(add_gradients, network, positions, max(1, BATCHES_A_STEP // len(workers)))
    reported = started = time.monotonic()
    steps, mean = 0, copy.deepcopy(network).requires_grad_(False)
    while (left := 1 - (time.monotonic() - started) / (60 * args.minutes)) > 0:
        network.zero_grad()
        list(threads.map(share, workers))
        steps += 1
        pace = args.pace * min(1, steps / WARM_UP_STEPS, left / args.cooling)
        adam.param_groups[0]["lr"] = pace * ADAM_RATE
        adam.step()
        muon.step(pace * MUON_RATE)
        for kept, latest in zip(mean.parameters(), network.parameters(), strict=True):
            kept.lerp_(latest.detach(), 1 / min(steps, STEPS_AVERAGED))
        if time.monotonic() > reported + SECONDS_A_REPORT:
            save(mean, args.out)
            positions.refresh()
            print(f"step {steps}, {len(positions)} positions")
            report(workers[0], mean, held_out, batches=40)
            reported = time.monotonic()
    save(mean, args.out)
    print(f"finished after {steps} steps on {len(positions)} positions")
    report(workers[0], mean, held_out, batches=200)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder of shards")
    parser.add_argument("--out", type=Path, required=True, help="where the weights are written")
    parser.add_argument("--start", type=Path, default=WEIGHTS, help="the weights to resume from")
    parser.add_argument("--new", type=int, nargs=2, metavar=("CHANNELS", "BLOCKS"))
    parser.add_argument("--grow", type=int, nargs=2, metavar=("CHANNELS", "BLOCKS"))
    parser.add_argument("--minutes", type=float, default=60)
    parser.add_argument("--pace", type=float, default=1, help="a factor on the learning rates")
    parser.add_argument("--cooling", type=float, default=0.7, help="the share in which they fall")
    parser.add_argument("--workers", type=int, default=1, help="the cores to use")
    args = parser.parse_args()
    prepare_thread()
    network = Network(*args.new) if args.new else load(args.start)
    train(grown(network, *args.grow) if args.grow else network, args)


if __name__ == "__main__":
    main()
