"""Trains the finder or the reader on generated scenes. See docs/reading.md."""

import argparse
import time
from collections import defaultdict
from itertools import compress
from pathlib import Path

import torch
from safetensors.torch import save_file
from torch import Tensor, nn

from muon import orthogonalised
from vision_model import (
    Convolution,
    Finder,
    Reader,
    finder_losses,
    for_product,
    misread,
    reader_losses,
)
from windows import Windows

REPORT_SECONDS = 90


class Optimiser:
    """Muon for the convolutions, each as one matrix, and Adam for the rest."""

    def __init__(self, network: nn.Module) -> None:
        layers = [layer for layer in network.modules() if isinstance(layer, Convolution)]
        self.kernels: list[Tensor] = [layer.convolve.weight for layer in layers]
        self.momenta = [torch.zeros_like(kernel) for kernel in self.kernels]
        rest = [p for p in network.parameters() if all(p is not k for k in self.kernels)]
        self.adam = torch.optim.Adam(rest, betas=(0.9, 0.98), fused=True)

    def step(self, rate: float) -> None:
        self.adam.param_groups[0]["lr"] = rate * 0.4
        self.adam.step()
        for kernel, average in zip(self.kernels, self.momenta, strict=True):
            average.lerp_(kernel.grad, 0.1)
            update = orthogonalised(kernel.grad.lerp(average, 0.9).reshape(1, len(kernel), -1))
            kernel.data.mul_(1 - rate * 0.03).sub_(update.view(kernel.shape), alpha=rate)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=["finder", "reader"])
    parser.add_argument("--windows", type=Path, required=True, help="a folder of *.windows files")
    parser.add_argument("--out", type=Path, required=True, help="a folder; a run there is resumed")
    parser.add_argument("--minutes", type=float, required=True, help="the rate falls to 0 in these")
    parser.add_argument("--rate", type=float, default=0.012)
    parser.add_argument("--batch", type=int, default=24)
    args = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)

    is_finder = args.network == "finder"
    network = (Finder() if is_finder else Reader()).to(memory_format=torch.channels_last)
    draw, judge = (
        (Windows.for_finder, finder_losses) if is_finder else (Windows.for_reader, reader_losses)
    )
    args.out.mkdir(parents=True, exist_ok=True)
    checkpoint = args.out / f"{args.network}.pt"
    if checkpoint.exists():
        network.load_state_dict(torch.load(checkpoint))
    optimiser = Optimiser(network)

    windows = Windows([], time.time_ns())
    start, steps, progress = time.monotonic(), 0, 0.0
    while progress < 1:
        # Files that have been written meanwhile are taken up. The last is held out.
        *paths, held_out = sorted(args.windows.glob("*.windows"))
        windows.open(paths)
        report_at = time.monotonic() + REPORT_SECONDS
        network.train()
        while time.monotonic() < report_at and progress < 1:
            batch = draw(windows, args.batch)
            out = network(batch.pictures)
            network.zero_grad()
            torch.stack(list(judge(out, batch.targets).values())).sum().backward()
            if batch.fresh:
                windows.hard.extend(compress(batch.fresh, misread(out.detach(), batch.targets)))
            steps += 1
            optimiser.step(args.rate * min(steps / 40, 1, (1 - progress) / 0.75))
            progress = (time.monotonic() - start) / 60 / args.minutes

        network.eval()
        unseen, totals = Windows([held_out], 0), defaultdict[str, float](float)
        with torch.no_grad():
            for _ in range(20):
                batch = draw(unseen, 24)
                for name, loss in judge(network(batch.pictures), batch.targets).items():
                    totals[name] += loss.item() / 20
        losses = " ".join(f"{name} {loss:.4f}" for name, loss in totals.items())
        print(f"{progress:.0%} step {steps}, {len(paths)} files: held out {losses}", flush=True)
        torch.save(network.state_dict(), checkpoint)
        halves = {name: weights.half() for name, weights in for_product(network).items()}
        save_file(halves, args.out / f"{args.network}.safetensors")


if __name__ == "__main__":
    main()
